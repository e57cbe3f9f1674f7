// Misuse in a kernel aborts with the cause and the remedy.

#include "team/harness.hpp"

// An abort on a GPU ends the CUDA context, so the simulator stands in for it.
#ifdef TEAMPRIM_TEST_SIMULATOR

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamDeathTest, Backends);

template <class Exec>
void misuse_plan(int mistake) {
  using Tags = Uses<tp::TopK<int>>;
  auto policy = policy_of<Exec>(1, {1, 1});
  const bool lanes = mistake == 1 || mistake == 4;
  const auto plan =
      mistake == 2 ? Tags::Plan<Exec>() : Tags::reserve(policy, lanes, 5, tp::level1_limit);
  int index = 0;
  launch(policy, [&](const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
    if (mistake == 0 || mistake == 4) {
      tp::top_k(plan.lanes(member), tp::iota(6), Row<int>(&index, 1));
    } else {
      tp::top_k(plan.team(member), tp::iota(mistake == 3 ? 1234 : 5), Row<int>(&index, 1));
    }
  });
}

TYPED_TEST(TeamDeathTest, TheWrongPlanOrTooLongARowAborts) {
  misuse_plan<TypeParam>(-1);
  int mistake = 0;
  for (const char* message :
       {"plan.lanes.. needs a plan from reserve_lanes", "plan.team.. needs a plan from reserve",
        "plan.team.. needs a plan from reserve",
        "top_k: a row of 1234 items is longer than the 5 reserved; pass a larger .longest. to",
        "a row of 6 items is longer than the 5 reserved; .* reserve_lanes"}) {
    EXPECT_DEATH(misuse_plan<TypeParam>(mistake), message);
    ++mistake;
  }
}

TEST(TeamLaunchDeathTest, AnotherPolicyAborts) {
  auto policy = policy_of<Simt>(1, {64, 1});
  const auto plan = tp::reserve<tp::Scan<int>>(policy);
  const auto body = [&](const simt::Member& member) { plan.team(member); };
  launch(policy, body);
  EXPECT_DEATH(launch(policy_of<Simt>(1, {64, 2}), body),
               "larger teams than the plan was reserved for");
  EXPECT_DEATH(launch(policy_of<Simt>(1, {64, 1}), body),
               "too little scratch. Launch with the policy from");
}

// The checks of arguments are the same for every back end.
void misuse_arguments(int mistake) {
  auto policy = policy_of<Host>(1, {1, 1});
  const auto plan =
      tp::reserve<tp::Sort<int, int>, tp::Scan<int>, tp::Select<int>, tp::Adjacent<int>,
                  tp::Merge<int, int>, tp::Histogram<int, 4>, tp::RunLength<int>, tp::TopK<int, 2>,
                  tp::ByKey<int, int>, tp::Reduce<int>>(policy, 6);
  int numbers[16] = {};
  const Row<int> six(&numbers[0], 6), shifted(&numbers[1], 6), seven(&numbers[8], 7),
      two(&numbers[8], 2);
  const Row<int, Kokkos::LayoutStride> even(&numbers[0], Kokkos::LayoutStride(6, 2));
  const auto all = [](int) { return true; };
  launch(policy, [&](const Kokkos::TeamPolicy<Host>::member_type& member) {
    const auto team = plan.team(member);
    if (mistake == 0) tp::sort(team, seven);
    if (mistake <= 4)
      tp::sort_by_key(team, mistake == 1 ? seven : six,
                      mistake == 2   ? two
                      : mistake == 3 ? six
                                     : seven);
    if (mistake == 4) tp::argsort(team, seven, seven);
    if (mistake == 5 || mistake == 6) tp::inclusive_scan(team, six, mistake == 5 ? shifted : two);
    if (mistake == 7) tp::inclusive_scan(team, six, even);
    if (mistake == 8) tp::counts_to_offsets(team, six, six);
    if (mistake == 9) (void)tp::copy_if(team, shifted, six, all);
    if (mistake == 10) (void)tp::partition_copy(team, six, two, seven, all);
    if (mistake == 11) tp::adjacent_difference(team, six, six);
    if (mistake == 12) tp::merge(team, two, two, seven);
    if (mistake == 13) tp::histogram(team, two, six, tp::EvenBins(0, 6));
    if (mistake == 14) (void)tp::run_length_encode(team, six, six, seven);
    if (mistake == 15) (void)tp::run_length_decode(team, six, two, seven);
    if (mistake == 16) (void)tp::copy_if(team, tp::iota(-3), six, all);
    if (mistake == 17) tp::top_k(team, seven, six);
    if (mistake == 18) tp::top_k_copy(team, tp::iota(9), two, six);
    if (mistake == 19) tp::merge_by_key(team, two, two, two, two, six, shifted);
    if (mistake == 20) (void)tp::unique_by_key_copy(team, seven, tp::iota(7), two, six);
    if (mistake == 21) (void)tp::reduce_by_key(team, six, seven, Row<int>(), six);
    if (mistake == 22)
      tp::for_each_in_segments(team, tp::generate(2, [](int i) { return -i; }),
                               [](int, int, int) {});
    if (mistake == 23) (void)tp::reduce(team, tp::iota(0), [](int a, int b) { return a + b; });
  });
}

TEST(TeamArgumentsDeathTest, BadArgumentsAbortWithTheCause) {
  misuse_arguments(-1);
  int mistake = 0;
  for (const char* message :
       {"::sort: a row of 7 items is longer than the 6 reserved; pass a larger .longest.",
        "sort_by_key: a row of 7 items is longer than the 6",
        "sort_by_key: `values` has room for 2 items where 6",
        "sort_by_key: `values` overlaps",
        "argsort: a row of 7 items is longer than the 6",
        "inclusive_scan: `out` overlaps its input; it must start where that does",
        "inclusive_scan: `out` has room for 2 items where 6",
        "inclusive_scan: .* with the same stride",
        "counts_to_offsets: `offsets` has room for 6 items where 7",
        "copy_if: `out` overlaps",
        "partition_copy: `yes` overlaps",
        "adjacent_difference: `out` overlaps",
        "merge: `out` overlaps",
        "histogram: 6 bins are more than the tag's MaxBins of 4; raise it",
        "run_length_encode: `values` overlaps",
        "run_length_decode: `lengths` has 2 items where 6",
        "copy_if: `in` has a length of -3, outside",
        "top_k: k = 6 is more than the tag's MaxK of 2; raise it",
        "top_k_copy: `keys_out` has room for 2 items where 6",
        "merge_by_key: `out_values` overlaps",
        "unique_by_key_copy: in place, `keys_out` has room for 2 items",
        "reduce_by_key: `values_out` overlaps another",
        "for_each_in_segments: offsets.1. = -1 is below the one before it",
        "reduce: the input is empty, and the operator has no identity"}) {
    EXPECT_DEATH(misuse_arguments(mistake), message);
    ++mistake;
  }
}

}  // namespace
}  // namespace team_test

#endif
