// Slips in the team and lanes scopes.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

enum class RowRole {
  reduce_offsets,
  scan_offsets,
  lengths,
  edges,
  counts,
  weights,
  copied,
  scanned,
  init,
  run,
  queries,
  room_in_place
};

/// Makes one call on 300 ones, with `data` in the given role and bytes for its output. Returns the
/// first three of those.
template <class Exec>
vector<int> row_results(RowRole role, const vector<int64_t>& data) {
  Arrays<Exec> a;
  const auto ones = a.of(vector<int64_t>(300, 1));
  const auto given = a.of(data);
  const auto all = a.template zeros<std::uint8_t>(300);
  const auto three = Kokkos::subview(all, std::make_pair(0, 3));
  const auto few = Kokkos::subview(ones, std::make_pair(0, static_cast<int>(data.size())));
  Kokkos::TeamPolicy<Exec> policy(1, is_device<Exec> ? 35 : std::min(2, Exec().concurrency()));
  const auto plan =
      tp::reserve<tp::Reduce<std::uint8_t>, tp::Scan<std::uint8_t>, tp::RunLength<int64_t>,
                  tp::Select<int64_t>, tp::Histogram<std::uint8_t, 3>>(policy);
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        const auto team = plan.team(member);
        const auto first = [&](int64_t count) {
          return Kokkos::subview(ones, Kokkos::make_pair(int64_t{0}, count));
        };
        const auto any = [](int64_t /*item*/) { return true; };
        if (role == RowRole::reduce_offsets) tp::segmented_reduce(team, ones, three, given, 0);
        if (role == RowRole::scan_offsets) tp::segmented_inclusive_scan(team, ones, all, given);
        if (role == RowRole::lengths) (void)tp::run_length_decode(team, few, given, three);
        if (role == RowRole::edges) tp::histogram(team, few, three, tp::Edges(given));
        if (role == RowRole::counts) tp::counts_to_offsets(team, given, all);
        if (role == RowRole::weights) tp::histogram(team, few, three, tp::EvenBins(0, 3), given);
        if (role == RowRole::copied) (void)tp::copy_if(team, given, three, any);
        if (role == RowRole::scanned) tp::inclusive_scan(team, given, all, tp::Max{});
        if (role == RowRole::init) tp::exclusive_scan(team, ones, all, given(0));
        if (role == RowRole::run) (void)tp::run_length_encode(team, first(given(0)), given, three);
        if (role == RowRole::queries) tp::upper_bound(team, first(given(0)), few, three);
        if (role == RowRole::room_in_place) (void)tp::copy_if(team, ones, first(given(0)), any);
      });
  const auto results = items_of(three);
  return {results.begin(), results.end()};
}

TEAMPRIM_TEST_SUITE(TeamSlipsDeathTest, Backends);

TYPED_TEST(TeamSlipsDeathTest, GoodDataUpToTheLimitPasses) {
  const auto run = row_results<TypeParam>;
  EXPECT_EQ(run(RowRole::reduce_offsets, {0, 0, 45, 300}), (vector{0, 45, 255}));
  EXPECT_EQ(run(RowRole::scan_offsets, {1, 3, 3}), (vector{0, 1, 2}));
  EXPECT_EQ(run(RowRole::lengths, {0, 2, 0}), (vector{1, 1, 0}));
  EXPECT_EQ(run(RowRole::edges, {0, 1, 1, 9}), (vector{0, 0, 4}));
  EXPECT_EQ(run(RowRole::counts, {200, 55}), (vector{0, 200, 255}));
  EXPECT_EQ(run(RowRole::weights, {300, -45}), (vector{0, 255, 0}));
  EXPECT_EQ(run(RowRole::copied, {255, 0, 1, 999}), (vector{255, 0, 1}));
  EXPECT_EQ(run(RowRole::scanned, {1, 255, 0}), (vector{1, 255, 255}));
  EXPECT_EQ(run(RowRole::init, {254}), (vector{254, 255, 0}));
  EXPECT_EQ(run(RowRole::run, {255}), (vector{255, 0, 0}));
  EXPECT_EQ(run(RowRole::queries, {255}), (vector{255, 0, 0}));
}

TYPED_TEST(TeamSlipsDeathTest, BadDataStops) {
  const auto run = row_results<TypeParam>;
  EXPECT_STOPS("segmented_reduce: offsets.2. = 2 is below the one before it",
               run(RowRole::reduce_offsets, {0, 3, 2, 4}));
  EXPECT_STOPS("segmented_inclusive_scan: offsets.1. = 301 lies outside",
               run(RowRole::scan_offsets, {0, 301}));
  EXPECT_STOPS("run_length_decode: lengths has the negative entry -1",
               run(RowRole::lengths, {1, -1, 1, 1}));
  EXPECT_STOPS("run_length_decode: lengths add up to more",
               run(RowRole::lengths, vector(4, int64_t{1} << 62)));
  EXPECT_STOPS("histogram: the Edges must rise, but edge 1 is above edge 2",
               run(RowRole::edges, {0, 4, 2, 9}));
  EXPECT_STOPS("counts_to_offsets: counts has the negative entry -3",
               run(RowRole::counts, {5, -3}));
  EXPECT_STOPS(
      "copy_if: in place, `out` has room for 2 items but needs as many as its input has, 300",
      run(RowRole::room_in_place, {2}));
}

TYPED_TEST(TeamSlipsDeathTest, NumbersThatDoNotFitStop) {
  const auto run = row_results<TypeParam>;
  EXPECT_STOPS("counts_to_offsets: counts add up to more than the 255",
               run(RowRole::counts, {200, 56}));
  EXPECT_STOPS("histogram: the integer 256 in `counts` does not fit",
               run(RowRole::weights, {200, 56}));
  EXPECT_STOPS("copy_if: the integer -1 in `in` does not fit", run(RowRole::copied, {-1}));
  EXPECT_STOPS("inclusive_scan: the integer 256 in `in` does not fit",
               run(RowRole::scanned, {1, 256}));
  EXPECT_STOPS("exclusive_scan: the integer 256 in `init` does not fit", run(RowRole::init, {256}));
  EXPECT_STOPS("run_length_encode: the integer 300 in `lengths` does not fit",
               run(RowRole::run, {300}));
  EXPECT_STOPS("upper_bound: the items of `out` end at 255 but must hold 256",
               run(RowRole::queries, {256}));
}

template <class Exec>
vector<float> heavy_then_light() {
  Arrays<Exec> a;
  const auto counts = a.template zeros<float>(1);
  Kokkos::TeamPolicy<Exec> policy(1, 1);
  const auto plan = tp::reserve<tp::Histogram<float, 1>>(policy);
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        tp::histogram(plan.team(member), tp::iota(401), counts, tp::EvenBins(0, 401),
                      tp::generate(401, [](int i) { return i == 0 ? 0x1p25F : 1.0F; }));
      });
  return items_of(counts);
}

TYPED_TEST(TeamSlipsDeathTest, FloatWeightsAreTalliedInDouble) {
  EXPECT_EQ(heavy_then_light<TypeParam>(), vector{0x1p25F + 400});
}

}  // namespace
}  // namespace slips_test
