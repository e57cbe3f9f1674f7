// Ten times the size takes not much more than ten times the work. The work is counted, not timed.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(Work, Backends);

// A key that counts how often it is read.
struct CountedKey {
  const int* keys;
  unsigned long long* reads;
  KOKKOS_FUNCTION int operator()(int i) const {
    Kokkos::atomic_fetch_add(reads, 1ULL);
    return keys[i];
  }
};

enum class Job { top_half, top_half_on_lanes, top_half_into_a_sink, argsort_into_a_sink };

template <class Exec>
double reads_for(Job job, int count, bool sorted) {
  auto items = Random(count).between<int>(count, 0, count / 4);
  if (sorted) std::sort(items.begin(), items.end());
  const int k = job == Job::argsort_into_a_sink ? count : count / 2;
  Arrays<Exec> a;
  const auto reads = a.template zeros<unsigned long long>(1);
  const auto keys = tp::generate(count, CountedKey{a.of(items).data(), reads.data()});
  const auto indices = a.template zeros<int>(k);
  const bool lanes = job == Job::top_half_on_lanes;
  Kokkos::TeamPolicy<Exec> policy(1,
                                  lanes             ? 1
                                  : is_device<Exec> ? 8
                                                    : std::min(2, Exec().concurrency()),
                                  lanes ? 4 : 1);
  // With level 0 all but full and no level 1, a pass of the search for a small k finds only a few
  // keys.
  if (is_device<Exec>) policy.set_scratch_size(0, Kokkos::PerTeam(tp::detail::level0_limit - 400));
  const auto plan = lanes ? tp::reserve_lanes<tp::TopK<int>, tp::Sort<int>>(policy, count, 0)
                          : tp::reserve<tp::TopK<int>, tp::Sort<int>>(policy, count, 0);
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        if (lanes) return tp::top_k(plan.lanes(member), keys, indices);
        const auto team = plan.team(member);
        const auto sink = tp::sink(k, [&](int at, int index) { indices(at) = index; });
        if (job == Job::top_half) tp::top_k(team, keys, indices);
        if (job == Job::top_half_into_a_sink) tp::top_k(team, keys, sink);
        if (job == Job::argsort_into_a_sink) tp::argsort(team, keys, sink);
      });
  auto expected = counting(count);
  std::stable_sort(expected.begin(), expected.end(),
                   [&](int i, int j) { return items[i] < items[j]; });
  expected.resize(static_cast<std::size_t>(k));
  EXPECT_EQ(items_of(indices), expected);
  return static_cast<double>(items_of(reads)[0]);
}

TYPED_TEST(Work, ALargeTopKOfARowIsNoWorseThanASort) {
  for (const Job job : {Job::top_half, Job::top_half_on_lanes, Job::top_half_into_a_sink,
                        Job::argsort_into_a_sink}) {
#ifdef KOKKOS_ENABLE_SYCL
    // Its kernels have no heap, so they fill a sink in passes. reads_for checks their result.
    if (on_gpu<TypeParam> && job >= Job::top_half_into_a_sink) {
      reads_for<TypeParam>(job, 900, false);
      continue;
    }
#endif
    for (const bool sorted : {false, true}) {
      SCOPED_TRACE("job " + std::to_string(static_cast<int>(job)) + (sorted ? ", sorted" : ""));
      EXPECT_LT(reads_for<TypeParam>(job, 9000, sorted),
                35 * reads_for<TypeParam>(job, 900, sorted));
    }
  }
}

// With pairs of columns compared, these would take hours: the tests' time limit is the judge.
template <class Exec, class Layout>
void reverse_few_rows_of_many_columns(bool limited) {
  constexpr int rows = 2;
  // The simulator takes as long for a team as for a thousand items.
  const int columns = is_device<Exec> && !on_gpu<Exec> ? 200 : 400000;
  using Table = Kokkos::View<int**, Layout, typename Exec::memory_space>;
  Arrays<Exec> a;
  const Table table(a.of(counting(rows * columns)).data(), rows, columns);
  const Table copy(a.template zeros<int>(rows * columns).data(), rows, columns);
  const auto reversal = a.of(vector{1, 0});
  const tp::Workspace<Exec> s;
  if (limited) s.set_limit(400);
  // Two halves of one View interleave.
  tp::permute(s, reversal, Kokkos::subview(table, Kokkos::ALL, std::make_pair(0, columns / 2)),
              Kokkos::subview(table, Kokkos::ALL, std::make_pair(columns / 2, columns)));
  EXPECT_EQ(items_of(table)[0], (std::is_same_v<Layout, Kokkos::LayoutLeft> ? 1 : columns));
  tp::gather(s, reversal, table, copy);
  EXPECT_EQ(items_of(copy), counting(rows * columns));
}

TYPED_TEST(Work, PermuteAndGatherAreLinearInTheColumns) {
  reverse_few_rows_of_many_columns<TypeParam, Kokkos::LayoutLeft>(false);
  reverse_few_rows_of_many_columns<TypeParam, Kokkos::LayoutRight>(true);
}

}  // namespace
}  // namespace slips_test
