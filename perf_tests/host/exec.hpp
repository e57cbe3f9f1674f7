// The execution space of the host benchmarks. Without Serial, Kokkos is started with one thread
// unless OMP_NUM_THREADS is set.

#pragma once

#include "harness/views.hpp"

namespace perf {

#ifdef KOKKOS_ENABLE_SERIAL
using Exec = Kokkos::Serial;
constexpr bool has_serial = true;
#else
using Exec = Kokkos::DefaultHostExecutionSpace;
constexpr bool has_serial = false;
#endif

// How the names of the whole-View cases begin.
constexpr const char* one_core_prefix = "view/";
constexpr const char* openmp_prefix = "view/openmp_";

// The second half of the output buffer, as words.
KOKKOS_INLINE_FUNCTION Array<Exec, Word> second_out(const Job& job) {
  return Array<Exec, Word>(job.out + job.items, job.items);
}

}  // namespace perf
