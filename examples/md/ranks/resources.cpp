#include "ranks/resources.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <thread>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

#include "backends.hpp"

namespace md {
namespace {

// The GPUs that Kokkos can choose from, or 0.
int device_count() {
#if defined(KOKKOS_ENABLE_CUDA)
  int devices = 0;
  return cudaGetDeviceCount(&devices) == cudaSuccess ? devices : 0;
#elif defined(KOKKOS_ENABLE_HIP)
  int devices = 0;
  return hipGetDeviceCount(&devices) == hipSuccess ? devices : 0;
#elif defined(KOKKOS_ENABLE_SYCL)
  const auto gpus = sycl::device::get_devices(sycl::info::device_type::gpu);
  // Each driver lists the same cards.
  return static_cast<int>(std::count_if(gpus.begin(), gpus.end(), [&](const sycl::device& gpu) {
    return gpu.get_backend() == gpus.front().get_backend();
  }));
#else
  return 0;
#endif
}

}  // namespace

void claim_resources(const Ranks& ranks, const std::vector<std::string>& kokkos_options) {
  if (ranks.local_size() == 1) return;
  const auto chosen = [&](const char* word, std::initializer_list<const char*> variables) {
    return std::any_of(variables.begin(), variables.end(),
                       [](const char* name) { return std::getenv(name); }) ||
           std::any_of(
               kokkos_options.begin(), kokkos_options.end(),
               [&](const std::string& option) { return option.find(word) != std::string::npos; });
  };
  if (!chosen("device",
              {"KOKKOS_DEVICE_ID", "KOKKOS_MAP_DEVICE_ID_BY", "KOKKOS_VISIBLE_DEVICES"})) {
    if (const int devices = device_count(); devices > 0)
      setenv("KOKKOS_DEVICE_ID", std::to_string(ranks.local_rank() % devices).c_str(),
             /*replace=*/0);
  }
#ifdef MD_HAS_HOST_THREADS
  if (!chosen("threads", {"KOKKOS_NUM_THREADS", "OMP_NUM_THREADS"})) {
    int share = static_cast<int>(std::thread::hardware_concurrency()) / ranks.local_size();
#ifdef KOKKOS_ENABLE_OPENMP
    share = std::min(share, omp_get_num_procs());
#endif
    setenv("KOKKOS_NUM_THREADS", std::to_string(std::max(share, 1)).c_str(), /*replace=*/0);
  }
#endif
}

}  // namespace md
