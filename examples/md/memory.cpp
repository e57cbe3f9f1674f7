#include "memory.hpp"

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <limits>
#include <stdexcept>

#include "input/configuration.hpp"
#include "input/words.hpp"

namespace md {
namespace {

constexpr double unknown = std::numeric_limits<double>::infinity();

// The number that follows the word `key` in a file, or with no key the one that opens it.
double number_in(const char* file, const std::string& key = "") {
  std::ifstream in(file);
  std::string word;
  while (word != key && in >> word) {
  }
  return in >> word ? to_real(word).value_or(unknown) : unknown;
}

}  // namespace

double free_memory(Kokkos::HostSpace /*space*/) {
  // The last two are a container's limit, in either version of control groups.
  return std::min({1024.0 * number_in("/proc/meminfo", "MemAvailable:"),
                   number_in("/sys/fs/cgroup/memory.max"),
                   number_in("/sys/fs/cgroup/memory/memory.limit_in_bytes")});
}

#ifdef KOKKOS_ENABLE_CUDA
double free_memory(const Kokkos::CudaSpace& /*space*/) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  return cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess ? static_cast<double>(free_bytes)
                                                                  : unknown;
}

double free_memory(const Kokkos::CudaUVMSpace& /*space*/) {
  return free_memory(Kokkos::CudaSpace{}) + free_memory(Kokkos::HostSpace{});
}
#elif defined(KOKKOS_ENABLE_HIP)
double free_memory(const Kokkos::HIPSpace& /*space*/) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  return hipMemGetInfo(&free_bytes, &total_bytes) == hipSuccess ? static_cast<double>(free_bytes)
                                                                : unknown;
}
#elif defined(KOKKOS_ENABLE_SYCL)
// SYCL tells only the whole.
double free_memory(const Kokkos::SYCLDeviceUSMSpace& /*space*/) {
  const sycl::device device = Kokkos::SYCL().sycl_queue().get_device();
  return static_cast<double>(device.get_info<sycl::info::device::global_mem_size>());
}
#endif

void require_bytes(double bytes, double free_bytes, const std::string& things) {
  if (bytes <= free_bytes) return;
  throw std::runtime_error(things + " need about " + format_real(bytes / 1e9, 3) +
                           " GB of memory, and " + format_real(free_bytes / 1e9, 3) +
                           " GB are free; lower --replicate or --cutoff");
}

void require_countable(std::int64_t atoms) {
  if (atoms <= max_atoms) return;
  throw std::runtime_error(std::to_string(atoms) +
                           " atoms and ghosts on one rank are more than the limit of " +
                           std::to_string(max_atoms) + "; use more ranks");
}

}  // namespace md
