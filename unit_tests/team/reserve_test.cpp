// What reserve and reserve_lanes ask of a policy.

#include "team/harness.hpp"

#include <cstdint>
#include <limits>
#include <stdexcept>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(Reserve, Spaces);

using Pairs = Uses<tp::Sort<std::int64_t, double>, tp::TopK<int>>;
using Streaming = Uses<tp::Scan<double>, tp::Reduce<double>, tp::Select<Big>, tp::RunLength<int>>;

TYPED_TEST(Reserve, ManyShortRowsNarrowAnAutoTeam) {
  const auto team_size = [](auto tag, int rows, auto team, int longest) {
    Kokkos::TeamPolicy<TypeParam> policy(rows, team);
    tp::reserve<decltype(tag)>(policy, longest);
    return policy.team_size();
  };
  const tp::Sort<int> sort;
  const tp::Scan<int> scan;
  const int usual = team_size(sort, 10, Kokkos::AUTO, 256);
  const bool narrows = is_device<TypeParam> && usual < 0;
  const int warp = narrows ? tp::detail::gpu::widest_warp : usual;
  const int small = narrows ? 64 : usual;
  EXPECT_EQ(team_size(sort, 5000, Kokkos::AUTO, 256), warp);
  EXPECT_EQ(team_size(sort, 5000, Kokkos::AUTO, 257), small);
  EXPECT_EQ(team_size(sort, 5000, Kokkos::AUTO, 1025), usual);
  EXPECT_EQ(team_size(sort, 5000, 1, 256), 1);
  EXPECT_EQ(team_size(scan, 5000, Kokkos::AUTO, 0), usual);
  EXPECT_EQ(team_size(scan, 5000, Kokkos::AUTO, 256), warp);
  EXPECT_EQ(team_size(scan, 5000, Kokkos::AUTO, 4096), small);
  EXPECT_EQ(team_size(scan, 5000, Kokkos::AUTO, 4097), usual);
}

TYPED_TEST(Reserve, AnAutoTeamIsNotMadeLargerThanItsBoundsOrScratchAllow) {
  const auto stays_auto = [](auto policy) {
    const int before = policy.team_size();
    tp::reserve<tp::Scan<int>>(policy, 1000);
    return policy.team_size() == before;
  };
  Kokkos::TeamPolicy<TypeParam> crowded(5000, Kokkos::AUTO);
  crowded.set_scratch_size(0, Kokkos::PerThread(2048));
  if (is_device<TypeParam> && tp::detail::gpu::auto_fills_team)
    GTEST_SKIP() << "SYCL settles every AUTO";
  EXPECT_TRUE(stays_auto(crowded));
  EXPECT_TRUE(
      stays_auto(Kokkos::TeamPolicy<TypeParam, Kokkos::LaunchBounds<32>>(5000, Kokkos::AUTO)));
}

TYPED_TEST(Reserve, AddsToWhatThePolicyAsksFor) {
  static_assert(std::is_trivially_copyable_v<Pairs::Plan<TypeParam>>);
  for (const bool lanes : {false, true}) {
    auto policy = policy_of<TypeParam>(10, {1, 4});
    policy.set_scratch_size(0, Kokkos::PerTeam(800), Kokkos::PerThread(16));
    policy.set_scratch_size(1, Kokkos::PerTeam(8000), Kokkos::PerThread(160));
    const auto plan = Pairs::reserve(policy, lanes, 5000, std::numeric_limits<std::size_t>::max());
    EXPECT_GE(plan.scratch_bytes(0) + plan.scratch_bytes(1), 5000U * 16);
    EXPECT_EQ(policy.scratch_size(0, 1), 816 + plan.scratch_bytes(0));
    EXPECT_EQ(policy.scratch_size(1, 1), 8160 + plan.scratch_bytes(1));
    EXPECT_EQ(policy.league_size(), 10);
    EXPECT_EQ(policy.team_size(), 1);
  }
}

TYPED_TEST(Reserve, ScanReduceAndSelectNeedNothingThatGrowsWithTheRow) {
  for (const Shape shape : shapes_of(space_of<TypeParam>(), Sweep::all)) {
    for (const bool lanes : {false, true}) {
      auto policy = policy_of<TypeParam>(1000, shape);
      auto other = policy;
      const auto none = Streaming::reserve(policy, lanes, 0, tp::level1_limit);
      const auto huge = Streaming::reserve(other, lanes, 1000000000, tp::level1_limit);
      for (const int level : {0, 1})
        EXPECT_EQ(huge.scratch_bytes(level), none.scratch_bytes(level));
      EXPECT_LT(huge.scratch_bytes(0) + huge.scratch_bytes(1), 8192U);
    }
  }
}

// The fewest level-1 areas that Kokkos allocates for a large league.
std::size_t resident_areas(const Space& space, Shape shape, bool lanes) {
  if (!space.device) return static_cast<std::size_t>(space.concurrency);
  const int threads = lanes                     ? shape.vector
                      : shape.team == automatic ? 128
                                                : shape.team * shape.vector;
  return static_cast<std::size_t>(space.concurrency / threads);
}

TYPED_TEST(Reserve, ARowOfAMillionStaysWithinTheLimits) {
  const Space space = space_of<TypeParam>();
  for (const Shape shape : shapes_of(space, Sweep::all)) {
    for (const bool lanes : {false, true}) {
      SCOPED_TRACE(testing::Message()
                   << "lanes " << lanes << ", " << shape.team << " x " << shape.vector);
      auto policy = policy_of<TypeParam>(1000000, shape);
      auto other = policy;
      const auto plan = Pairs::reserve(policy, lanes, 1000000, tp::level1_limit);
      EXPECT_LE(plan.scratch_bytes(1) * resident_areas(space, shape, lanes), tp::level1_limit);
      EXPECT_LE(policy.scratch_size(0, std::max(shape.team, 1)),
                static_cast<std::size_t>(level0_bytes(space.device)));
      EXPECT_LE(policy.scratch_size(1, std::max(shape.team, 1)), std::size_t{20} << 20);
      EXPECT_LT(Pairs::reserve(other, lanes, 1000000, 0).scratch_bytes(1), 1024U);
    }
  }
}

TEST(ReserveOnDevice, ShortRowsNeedNoLevel1) {
  auto teams = policy_of<Device>(100000, {128, 1});
  EXPECT_EQ((tp::reserve<tp::Sort<int, int>, tp::Scan<double>>(teams, 2048).scratch_bytes(1)), 0U);
  auto lanes = policy_of<Device>(100000, {automatic, 8});
  EXPECT_EQ(tp::reserve_lanes<tp::Sort<int>>(lanes, 128).scratch_bytes(1), 0U);
}

TEST(ReserveOnDevice, MovesToLevel1WhenLevel0IsFull) {
  auto policy = policy_of<Device>(10, {128, 1});
  policy.set_scratch_size(0, Kokkos::PerTeam(level0_bytes(true)));
  const auto plan = tp::reserve<tp::Scan<double>>(policy);
  EXPECT_EQ(plan.scratch_bytes(0), 0U);
  EXPECT_GT(plan.scratch_bytes(1), 0U);
}

template <class Length>
std::string refusal_of(bool lanes, Length longest) {
  auto policy = policy_of<Host>(1, {1, 1});
  try {
    lanes ? tp::reserve_lanes<tp::Sort<int>>(policy, longest)
          : tp::reserve<tp::Sort<int>>(policy, longest);
  } catch (const std::invalid_argument& error) {
    EXPECT_EQ(policy.scratch_size(0, 1) + policy.scratch_size(1, 1), 0U);
    return error.what();
  }
  return "";
}

TEST(ReserveMisuse, ImpossibleLengthsAreRefusedAndLeaveThePolicyAlone) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "reserve: the longest row, -1,", refusal_of(false, -1));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "reserve_lanes: the longest row, -7,",
                      refusal_of(true, short{-7}));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "4294967301",
                      refusal_of(false, (std::size_t{1} << 32) + 5));
  EXPECT_EQ(refusal_of(false, std::size_t{2000000000}), "");
}

/// As in an application: the plan is a member, set when the policy is known.
template <class Exec>
class RowTotals {
 public:
  using Member = typename Kokkos::TeamPolicy<Exec>::member_type;

  void compute(int* totals, int rows) {
    Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<256>> policy(rows, Kokkos::AUTO, 4);
    plan_ = tp::reserve<tp::Reduce<int>>(policy);
    totals_ = totals;
    launch(policy, *this);
  }

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const typename decltype(plan_)::team_type team = plan_.team(member);
    const int total = tp::reduce(team, tp::iota(1000 * member.league_rank()));
    if (hardware_rank(member) == 0) totals_[member.league_rank()] = total;
  }

 private:
  tp::Plan<Exec, tp::Reduce<int>> plan_;
  int* totals_ = nullptr;
};

TYPED_TEST(Reserve, APlanCanBeAClassMember) {
  const Buffer<TypeParam, int> totals(3);
  RowTotals<TypeParam>().compute(totals.data(), 3);
  EXPECT_EQ(totals.to_host(), (vector{0, 499500, 1999000}));
}

}  // namespace
}  // namespace team_test
