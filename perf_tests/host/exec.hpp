// The execution space of the host benchmarks. Without Serial, Kokkos is started with one thread.

#pragma once

#include "harness/views.hpp"

namespace perf {

#ifdef KOKKOS_ENABLE_SERIAL
using Exec = Kokkos::Serial;
#else
using Exec = Kokkos::DefaultHostExecutionSpace;
#endif

// The second half of the output buffer, as words.
KOKKOS_INLINE_FUNCTION Array<Exec, Word> second_out(const Job& job) {
  return Array<Exec, Word>(job.out + job.items, job.items);
}

}  // namespace perf
