// With TEAMPRIM_ENABLE_CHECKS, bad data in a kernel is reported and good data is not.

#include "support/support.hpp"

#include <vector>

namespace {

using namespace support;
using std::vector;

enum class Role { reduce_offsets, scan_offsets, lengths, edges, index };

/// Makes one call on the items 1, 2, 3, 4, with `data` in the given role. Returns its three results.
template <class Exec>
vector<int> results_with(Role role, const vector<int>& data) {
  const Buffer<Exec, int> items(vector{1, 2, 3, 4}), numbers(data), results(vector{0, 0, 0});
  const auto in = items.view();
  const auto given = numbers.view();
  const auto out = results.view();
  Kokkos::TeamPolicy<Exec> policy(1, is_device<Exec> ? 3 : 1);
  policy.set_scratch_size(0, Kokkos::PerTeam(static_cast<int>(tp::ScratchArray<int>::bytes(3))));
  const auto plan = tp::reserve<tp::Reduce<int>, tp::Scan<int>, tp::RunLength<int>, tp::Histogram<int, 3>>(policy);
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        const auto team = plan.team(member);
        const tp::ScratchArray<int> array(member.team_scratch(0), 3);
        if (role == Role::reduce_offsets) tp::segmented_reduce(team, in, out, given, 0);
        if (role == Role::scan_offsets) tp::segmented_inclusive_scan(team, tp::iota(3), out, given);
        if (role == Role::lengths) tp::run_length_decode(team, in, given, out);
        if (role == Role::edges) tp::histogram(team, in, out, tp::Edges(given));
        if (role == Role::index && hardware_rank(member) == 0) out(0) = array[given(0)] = 7;
      });
  return results.to_host();
}

TEAMPRIM_TEST_SUITE(Checks, Backends);

TYPED_TEST(Checks, GoodDataPasses) {
  EXPECT_EQ(results_with<TypeParam>(Role::reduce_offsets, {0, 0, 3, 4}), (vector{0, 6, 4}));
  EXPECT_EQ(results_with<TypeParam>(Role::scan_offsets, {1, 3, 3}), (vector{0, 1, 3}));
  EXPECT_EQ(results_with<TypeParam>(Role::lengths, {0, 2, 0, 1}), (vector{2, 2, 4}));
  EXPECT_EQ(results_with<TypeParam>(Role::edges, {0, 2, 4, 9}), (vector{1, 2, 1}));
  EXPECT_EQ(results_with<TypeParam>(Role::index, {2}), (vector{7, 0, 0}));
}

// An abort on a GPU ends the CUDA context, so the simulator stands in for it.
#ifdef TEAMPRIM_DETAIL_SIMULATE_CUDA

TEAMPRIM_TEST_SUITE(ChecksDeathTest, Backends);

TYPED_TEST(ChecksDeathTest, BadDataAbortsWithTheCause) {
  const auto run = results_with<TypeParam>;
  EXPECT_DEATH(run(Role::reduce_offsets, {0, 3, 2, 4}), "segmented_reduce: offsets.2. = 2 falls or leaves the input");
  EXPECT_DEATH(run(Role::reduce_offsets, {0, 1, 2, 5}), "offsets.3. = 5");
  EXPECT_DEATH(run(Role::scan_offsets, {-1, 2}), "segmented_inclusive_scan: offsets.0. = -1");
  EXPECT_DEATH(run(Role::lengths, {1, -1, 1, 1}), "run_length_decode: a length is negative");
  EXPECT_DEATH(run(Role::edges, {0, 4, 2, 9}), "histogram: the edges must rise");
  EXPECT_DEATH(run(Role::index, {3}), "ScratchArray: index 3 is outside its 3 items");
}

template <class Exec>
void scatter_by(int step) {
  using Policy = tp::TilePolicy<Exec, tp::Shape<2, 2>, tp::Exchange<int>>;
  launch(Policy::teams(Exec{}, 1), [=](const typename Policy::member_type& member) {
    const typename Policy::team_type team(member);
    auto tile = tp::make_tile(team, 3, [](int i) { return i; });
    tp::scatter(team, tile, tp::make_tile(team, 3, [=](int i) { return step * i; }));
  });
}

TYPED_TEST(ChecksDeathTest, ARankOutsideTheTileAborts) {
  scatter_by<TypeParam>(1);
  EXPECT_DEATH(scatter_by<TypeParam>(2), "a rank or position lies outside the tile");
}

#endif

}  // namespace
