// For the cases that both programs share: the execution space of the program that is being
// compiled.

#pragma once

#ifdef PERF_ON_GPU
#include "harness/views.hpp"
#else
#include "host/exec.hpp"
#endif

namespace perf {

#ifdef PERF_ON_GPU
using Exec = Kokkos::DefaultExecutionSpace;
constexpr bool on_gpu = true;
#else
constexpr bool on_gpu = false;
#endif

// These calls wait for the device and allocate, which a GPU's own clock would leave out.
constexpr Clock whole_call = on_gpu ? Clock::wall : Clock::work;

}  // namespace perf
