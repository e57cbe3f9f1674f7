#include "gpu/cases.hpp"
#include "gpu/device.hpp"
#include "harness/views.hpp"

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const auto gpu = perf::make_gpu(perf::kokkos_version());
  std::vector<perf::Case> cases = perf::gpu_cases();
  for (const perf::Case& view_case : perf::gpu_view_cases()) cases.push_back(view_case);
  return perf::run_suite(argc, argv, *gpu, cases, {"G items/s", 1e9});
}
