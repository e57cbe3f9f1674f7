// Refuses work that the memory cannot hold. Linux grants most allocations and kills the program
// later, without a word.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <string>

namespace md {

// In bytes; infinite where it is not known.
double free_memory(Kokkos::HostSpace space);
#ifdef KOKKOS_ENABLE_CUDA
double free_memory(const Kokkos::CudaSpace& space);
double free_memory(const Kokkos::CudaUVMSpace& space);
#elif defined(KOKKOS_ENABLE_HIP)
double free_memory(const Kokkos::HIPSpace& space);
#elif defined(KOKKOS_ENABLE_SYCL)
double free_memory(const Kokkos::SYCLDeviceUSMSpace& space);
#endif

// Throws std::runtime_error unless `bytes` fit. `things` is what needs them, in the plural.
void require_bytes(double bytes, double free_bytes, const std::string& things);

// The same unless an int can number this many atoms and ghosts.
void require_countable(std::int64_t atoms);

template <class MemorySpace>
void require_memory(const MemorySpace& space, double bytes, const std::string& things) {
  require_bytes(bytes, free_memory(space), things);
}

}  // namespace md
