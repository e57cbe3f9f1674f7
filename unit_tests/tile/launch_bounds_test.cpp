// MinBlocks is a wish: on each GPU it is cut to a bound that Kokkos accepts.

#include "support/support.hpp"

#include "support/stops.hpp"

#if defined(TEAMPRIM_TEST_SIMULATOR) && defined(TEAMPRIM_TEST_CUDA)

namespace launch_bounds_test {
namespace {

using namespace support;
using simt::Gpu;
using Bounds = std::vector<int>;

template <class Policy, Gpu For>
int checked_bound() {
  constexpr simt::LaunchShape shape = tp::detail::TileTraits<Policy>::template shape_on<For>;
  EXPECT_NO_THROW(simt::check_shape("policy", For, shape));
  return shape.min_teams;
}

// On the V100, T4, A100, A40, L40S, H100 and an unknown GPU.
template <class TileShape, class... Tags>
Bounds bounds() {
  using Policy = tp::TilePolicy<Simt, TileShape, Tags...>;
  launch(Policy::teams(Simt{}, 1), [](const simt::Member&) {});
  return {checked_bound<Policy, Gpu::v100>(), checked_bound<Policy, Gpu::t4>(),
          checked_bound<Policy, Gpu::a100>(), checked_bound<Policy, Gpu::a40>(),
          checked_bound<Policy, Gpu::l40s>(), checked_bound<Policy, Gpu::h100>(),
          checked_bound<Policy, Gpu::other>()};
}

TEST(MinBlocks, IsKeptWhereItFits) {
  EXPECT_EQ((bounds<tp::Shape<128, 4>, tp::Scan<int>>()), Bounds(7, 0));
  EXPECT_EQ((bounds<tp::Shape<128, 4>, tp::Scan<int>, tp::MinBlocks<8>>()), Bounds(7, 8));
}

TEST(MinBlocks, IsCutToTheTeamsOfAMultiprocessor) {
  EXPECT_EQ((bounds<tp::Shape<32, 4>, tp::Scan<int>, tp::MinBlocks<32>>()),
            (Bounds{32, 16, 32, 16, 24, 32, 16}));
  EXPECT_EQ((bounds<tp::Shape<32, 4>, tp::MinBlocks<1000>>()),
            (Bounds{32, 16, 32, 16, 24, 32, 16}));
}

TEST(MinBlocks, IsCutToItsThreads) {
  EXPECT_EQ((bounds<tp::Shape<256, 4>, tp::Scan<int>, tp::MinBlocks<32>>()),
            (Bounds{8, 4, 8, 6, 6, 8, 4}));
  EXPECT_EQ((bounds<tp::Shape<32, 4, 8>, tp::Scan<int>, tp::MinBlocks<32>>()),
            (Bounds{8, 4, 8, 6, 6, 8, 4}));
  EXPECT_EQ((bounds<tp::Shape<1024, 1>, tp::MinBlocks<2>>()), (Bounds{2, 1, 2, 1, 1, 2, 1}));
  // A partial warp takes the room of a whole one.
  EXPECT_EQ((bounds<tp::Shape<100, 4>, tp::MinBlocks<32>>()), (Bounds{16, 8, 16, 12, 12, 16, 8}));
}

// A team takes 16 KiB, and a little over 2 KiB that Kokkos and CUDA keep.
TEST(MinBlocks, IsCutToItsScratch) {
  const Bounds expected{5, 3, 9, 5, 5, 12, 3};
  EXPECT_EQ((bounds<tp::Shape<128, 16>, tp::Exchange<double>, tp::MinBlocks<32>>()), expected);
  EXPECT_EQ((bounds<tp::Shape<128, 16>, tp::MinBlocks<32, 16 * 1024>>()), expected);
}

TEST(MinBlocks, LeavesRoomForTheOwnBytesThatItNames) {
  using Policy = tp::TilePolicy<Simt, tp::Shape<128, 4>, tp::Scan<int>, tp::MinBlocks<32, 20000>>;
  EXPECT_EQ(launch_sum(Policy::teams(Simt{}, 3, 20000),
                       [](const simt::Member&, long long& sum) { ++sum; }),
            3 * 128);
}

TEST(MinBlocks, RefusesJustTheOwnBytesThatKokkosWould) {
  if (tp::detail::gpu::target_gpu == Gpu::other)
    GTEST_SKIP() << "an unknown GPU's room is left to Kokkos";
  using Policy = tp::TilePolicy<Simt, tp::Shape<128, 4>, tp::Scan<int>, tp::MinBlocks<8>>;
  const std::size_t most =
      simt::imitated_gpu.scratch_bytes / 8 - 8 * (128 + 2) - Policy::scratch_bytes;
  const auto nothing = [](const simt::Member&) {};
  auto policy = Policy::teams(Simt{}, 1, most);
  EXPECT_NO_THROW(launch(policy, nothing));
  policy.set_scratch_size(0, Kokkos::PerTeam(static_cast<int>(policy.scratch_size(0)) + 1));
  EXPECT_THROWS(std::runtime_error, "second launch bound", launch(policy, nothing));

  const std::string cause =
      ": 8 teams with own_bytes = " + std::to_string(most + 1) + " do not fit";
  EXPECT_THROWS(std::invalid_argument, "TilePolicy::teams" + cause,
                Policy::teams(Simt{}, 1, most + 1));
  EXPECT_THROWS(std::invalid_argument, "TilePolicy::over" + cause,
                Policy::over(Simt{}, 1, most + 1));
}

}  // namespace
}  // namespace launch_bounds_test

#endif
