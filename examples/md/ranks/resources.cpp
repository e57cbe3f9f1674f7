#include "ranks/resources.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <thread>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace md {

void claim_resources(const Ranks& ranks, const std::vector<std::string>& kokkos_options) {
  if (ranks.local_size() == 1) return;
  [[maybe_unused]] const auto chosen = [&](const char* word,
                                           std::initializer_list<const char*> variables) {
    return std::any_of(variables.begin(), variables.end(),
                       [](const char* name) { return std::getenv(name); }) ||
           std::any_of(
               kokkos_options.begin(), kokkos_options.end(),
               [&](const std::string& option) { return option.find(word) != std::string::npos; });
  };
#ifdef KOKKOS_ENABLE_CUDA
  int devices = 0;
  if (!chosen("device",
              {"KOKKOS_DEVICE_ID", "KOKKOS_MAP_DEVICE_ID_BY", "KOKKOS_VISIBLE_DEVICES"}) &&
      cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0) {
    setenv("KOKKOS_DEVICE_ID", std::to_string(ranks.local_rank() % devices).c_str(), /*replace=*/0);
  }
#endif
#ifdef KOKKOS_ENABLE_OPENMP
  if (!chosen("threads", {"KOKKOS_NUM_THREADS", "OMP_NUM_THREADS"})) {
    const int share = static_cast<int>(std::thread::hardware_concurrency()) / ranks.local_size();
    setenv("KOKKOS_NUM_THREADS", std::to_string(std::clamp(share, 1, omp_get_num_procs())).c_str(),
           /*replace=*/0);
  }
#endif
}

}  // namespace md
