// The warps that the kernels get, and what the scopes do about them.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

namespace gpu = tp::detail::gpu;
using Teams = Kokkos::TeamPolicy<Device>;

// A kernel with shuffles, barriers and checks, as the library's own are.
struct NoteWidth {
  tp::Plan<Device, tp::Reduce<int>> plan;
  int* widths;

  KOKKOS_FUNCTION void operator()(const Teams::member_type& member) const {
    const auto team = plan.team(member);
    const int voters = gpu::count_ones(team.group.votes(true));
    const int widest = tp::reduce_value(team, voters, tp::Max{});
    if (member.team_rank() > 0) return;
    widths[0] = gpu::warp_width();
    widths[1] = widest;
  }
};

TEST(Warps, HaveTheWidthThatTheEnvironmentNames) {
  const Array<int> widths(2);
  Teams policy(1, 128);
  const auto plan = tp::reserve<tp::Reduce<int>>(policy);
  launch(policy, NoteWidth{plan, widths.data()});
  const vector<int> seen = widths.to_host();
  EXPECT_EQ(seen[0], seen[1]);
  EXPECT_GE(seen[0], gpu::narrowest_warp);
  EXPECT_LE(seen[0], gpu::widest_warp);
  if (asked_warp_width() > 0) {
    EXPECT_EQ(seen[0], asked_warp_width());
  }
}

TEST(Warps, LanesAreNoPartOfAWarpWithoutPartialCollectives) {
  for (const int asked : {1, 4, gpu::widest_warp / 2, gpu::widest_warp}) {
    Teams policy(1, 2, asked);
    const int granted = policy.impl_vector_length();
    (void)tp::reserve<tp::Scan<int>>(policy);
    EXPECT_EQ(policy.impl_vector_length(), granted);
    (void)tp::reserve_lanes<tp::Scan<int>>(policy);
    const bool kept = gpu::has_partial_collectives || granted == Teams::vector_length_max();
    EXPECT_EQ(policy.impl_vector_length(), kept ? granted : 1) << asked;
    EXPECT_EQ(policy.team_size(), 2);
  }
}

}  // namespace
}  // namespace kernel_test
