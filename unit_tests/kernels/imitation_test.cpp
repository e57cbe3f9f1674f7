// Gives Kokkos's launch check the limits of the GPU that the program was built for, and shows that
// they hold.

#include "kernels/harness.hpp"

#include "support/simt/limits.hpp"
#include "support/stops.hpp"

namespace kernel_test {
namespace {

#ifdef TEAMPRIM_TEST_CUDA
using simt::imitated_gpu;
#endif

#if defined(KOKKOS_ENABLE_CUDA) && KOKKOS_VERSION >= 50000
// It is set up once Kokkos has read the device's properties, and before any test, in a death test's
// process too.
class SmallerGpu : public testing::Environment {
  void SetUp() override {
    cudaDeviceProp& device = Kokkos::Impl::CudaInternal::m_deviceProp;
    device.sharedMemPerMultiprocessor = std::min(
        device.sharedMemPerMultiprocessor, static_cast<std::size_t>(imitated_gpu.scratch_bytes));
    device.maxThreadsPerMultiProcessor =
        std::min(device.maxThreadsPerMultiProcessor, imitated_gpu.threads);
    device.maxBlocksPerMultiProcessor =
        std::min(device.maxBlocksPerMultiProcessor, imitated_gpu.teams);
    std::printf("Launches are checked as on the %s: %zu bytes of scratch, %d threads, %d teams\n",
                imitated_gpu.name, device.sharedMemPerMultiprocessor,
                device.maxThreadsPerMultiProcessor, device.maxBlocksPerMultiProcessor);
  }
};
[[maybe_unused]] const testing::Environment* const smaller_gpu =
    testing::AddGlobalTestEnvironment(new SmallerGpu);
#endif

template <class Policy>
struct SumTiles {
  Array<Int>::view_type items;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    auto tile = tp::load(team, items);
    tp::inclusive_scan(team, tile);
    tp::store(team, items, tile);
  }
};

template <class TileShape>
void check_min_blocks() {
  using Policy = tp::TilePolicy<Device, TileShape, tp::Load<Int>, tp::Scan<Int>, tp::Store<Int>,
                                tp::MinBlocks<32>>;
  auto expected = Random(1).items<Int>(3 * Policy::tile_size);
  const Array<Int> items(expected);
  for (auto tile = expected.begin(); tile != expected.end(); tile += Policy::tile_size) {
    std::partial_sum(tile, tile + Policy::tile_size, tile);
  }
  launch(Policy::over(Device(), items.size()), SumTiles<Policy>{items.view()});
  EXPECT_TRUE(same_bits(items.to_host(), expected));
}

TEST(Kernels, MinBlocksIsCutByTeamsByThreadsAndByScratch) {
  check_min_blocks<tp::Shape<32, 4>>();
  check_min_blocks<tp::Shape<256, 4>>();
  check_min_blocks<tp::Shape<128, 32>>();
}

#ifdef TEAMPRIM_TEST_CUDA
struct CountTeam {
  int* teams;

  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    if (member.team_rank() == 0) ++*teams;
  }
};

// On the smaller GPUs, one team more than fits would still fit an H100.
constexpr int large_scratch = 40 * 1024;
constexpr int large_teams_that_fit = imitated_gpu.scratch_bytes / large_scratch;

template <int Teams>
void launch_large_team(int* teams) {
  Kokkos::TeamPolicy<Device, Kokkos::LaunchBounds<32, Teams>> policy(1, 32);
  policy.set_scratch_size(0, Kokkos::PerTeam(large_scratch));
  launch(policy, CountTeam{teams});
}

// A refused launch never returns its slot of Kokkos's scratch pool, so it gets a process of its
// own.
TEST(KernelsDeathTest, ABoundTooLargeForTheImitatedGpuIsRefused) {
#if defined(KOKKOS_ENABLE_CUDA) && KOKKOS_VERSION < 50000
  GTEST_SKIP() << "only Kokkos 5 is given another GPU's limits";
#endif
  const Array<int> teams(vector<int>{0});
  launch_large_team<large_teams_that_fit>(teams.data());
  EXPECT_EQ(teams.to_host()[0], 1);
  EXPECT_STOPS("too large team size", launch_large_team<large_teams_that_fit + 1>(teams.data()));
}
#endif

}  // namespace
}  // namespace kernel_test
