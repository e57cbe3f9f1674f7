// The GPU as the harness's machine.

#pragma once

#include <cuda_runtime.h>

#include <memory>

#include "harness/machine.hpp"

namespace perf {

// Kokkos's default stream, which every contender uses.
cudaStream_t stream();

// Throws MachineLost.
void check_cuda(cudaError_t status);

std::unique_ptr<Machine> make_gpu(const std::string& libraries);

template <class Kernel>
Resources kernel_resources(Kernel* kernel, int scratch_bytes) {
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, kernel));
  return {attributes.numRegs, static_cast<int>(attributes.localSizeBytes), scratch_bytes};
}

}  // namespace perf
