// teamprim inside a user's kernel: beside its scratch, between its loops, and within
// parallel_reduce.

#include "team/harness.hpp"

#include <iterator>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamScratch, Spaces);

constexpr int row_length = 150;
constexpr int own_words = 3;  // an odd count, so that what follows is badly aligned

template <class Exec>
using ScratchRow = Kokkos::View<int*, typename Exec::scratch_memory_space, Kokkos::MemoryUnmanaged>;

/// Some of the user's scratch at each level, per team and per thread, which holds numbers no other
/// place does.
template <class Exec>
struct OwnScratch {
  static std::size_t bytes() { return ScratchRow<Exec>::shmem_size(own_words); }

  template <class Member>
  KOKKOS_FUNCTION OwnScratch(const Member& member, int mark)
      : rows{ScratchRow<Exec>(member.team_scratch(0), own_words),
             ScratchRow<Exec>(member.team_scratch(1), own_words),
             ScratchRow<Exec>(member.thread_scratch(0), own_words),
             ScratchRow<Exec>(member.thread_scratch(1), own_words)},
        base(mark),
        thread(member.team_rank()) {
    for (int i = 0; i < 4 * own_words; ++i) {
      const bool writes = i % 4 < 2 ? hardware_rank(member) == 0 : lane(member).rank == 0;
      if (writes) rows[i % 4](i / 4) = word(i);
    }
  }

  KOKKOS_FUNCTION int word(int i) const { return base + i + (i % 4 < 2 ? 0 : 100 * thread); }
  KOKKOS_FUNCTION bool intact() const {
    bool all = true;
    for (int i = 0; i < 4 * own_words; ++i) all = all && rows[i % 4](i / 4) == word(i);
    return all;
  }

  ScratchRow<Exec> rows[4];
  int base;
  int thread;
};

/// Fills a scratch row, selects from it, sorts and scans it, and reads it back, with no barrier of
/// its own.
template <class Exec, bool Lanes>
struct Pipeline {
  using Tags = Uses<tp::Select<int>, tp::Sort<int>, tp::Scan<int>>;
  using Member = typename Kokkos::TeamPolicy<Exec>::member_type;

  typename Tags::template Plan<Exec> plan;
  Kokkos::View<int*, typename Exec::memory_space> in, out, damaged;

  KOKKOS_FUNCTION auto scope(const Member& member) const {
    if constexpr (Lanes) {
      return plan.lanes(member);
    } else {
      return plan.team(member);
    }
  }

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const OwnScratch<Exec> before(member, 1000000);
    const auto s = scope(member);
    const OwnScratch<Exec> after(member, 2000000);
    const ScratchRow<Exec> row(Lanes ? member.thread_scratch(1) : member.team_scratch(0),
                               row_length);
    const int rank = Lanes ? lane(member).rank : hardware_rank(member);
    const int step = Lanes ? lane(member).count : hardware_size(member);
    // With lanes, the team's last two threads take a row each.
    const int which = Lanes ? member.team_size() - 1 - member.team_rank() : 0;
    if (which < 2) {
      for (int i = rank; i < row_length; i += step) row(row_length - 1 - i) = in(i);
      const int count = tp::copy_if(s, row, row, [](int x) { return x % 5 != 0; });
      const auto kept = Kokkos::subview(row, Kokkos::make_pair(0, count));
      tp::sort(s, kept);
      tp::inclusive_scan(s, kept, kept);
      const int first = (2 * member.league_rank() + which) * row_length;
      for (int i = rank; i < count; i += step) out(first + count - 1 - i) = row(count - 1 - i);
    }
    member.team_barrier();
    if (!before.intact() || !after.intact()) damaged(0) = 1;
  }
};

vector<int> pipeline_results(const vector<int>& in, int rows_per_team) {
  vector<int> kept;
  std::copy_if(in.begin(), in.end(), std::back_inserter(kept), [](int x) { return x % 5 != 0; });
  std::sort(kept.begin(), kept.end());
  std::partial_sum(kept.begin(), kept.end(), kept.begin());
  vector<int> all(std::size_t{4} * row_length, junk<int>());
  for (int first = 0; first < 4 * row_length; first += 2 / rows_per_team * row_length) {
    std::copy(kept.begin(), kept.end(), all.begin() + first);
  }
  return all;
}

template <class Exec, bool Lanes>
void check_pipeline(Shape shape, int unused_level0) {
  SCOPED_TRACE(testing::Message() << "lanes " << Lanes << ", " << shape.team << " x "
                                  << shape.vector << ", unused " << unused_level0);
  const auto numbers = Random(1).between<int>(row_length, -999, 999);
  const Buffer<Exec, int> in(numbers), out(std::size_t{4} * row_length), damaged(vector{0});
  const int own = static_cast<int>(2 * OwnScratch<Exec>::bytes());
  const int row = static_cast<int>(ScratchRow<Exec>::shmem_size(row_length));
  auto policy = policy_of<Exec>(2, shape);
  policy.set_scratch_size(0, Kokkos::PerTeam(own + row + unused_level0), Kokkos::PerThread(own));
  policy.set_scratch_size(1, Kokkos::PerTeam(own), Kokkos::PerThread(own + row));
  using Body = Pipeline<Exec, Lanes>;
  launch(policy, Body{Body::Tags::reserve(policy, Lanes, row_length, tp::level1_limit), in.view(),
                      out.view(), damaged.view()});
  EXPECT_TRUE(same_bits(out.to_host(), pipeline_results(numbers, Lanes && shape.team > 1 ? 2 : 1)));
  EXPECT_EQ(damaged.to_host()[0], 0);
}

TYPED_TEST(TeamScratch, TheUsersOwnStaysIntactAndScratchViewsAreRows) {
  const Space space = space_of<TypeParam>();
  for (Shape shape : shapes_of(space, Sweep::few)) {
    // A stress test draws any size, and this kernel's registers allow no more than 256 threads for
    // certain.
    shape.team = std::min(shape.team, 256 / shape.vector);
    const int taken =
        static_cast<int>((2 + 2 * std::max(shape.team, 16)) * OwnScratch<TypeParam>::bytes() +
                         ScratchRow<TypeParam>::shmem_size(row_length));
    for (const int unused :
         {0, level0_bytes(space.device) - taken - 1000, level0_bytes(space.device) - taken}) {
      check_pipeline<TypeParam, false>(shape, unused);
      // Which threads have a row must be known here.
      if (shape.team != automatic) check_pipeline<TypeParam, true>(shape, unused);
    }
  }
}

/// Scans ones, then twos, and counts the threads that got everything right.
template <class Exec, bool Lanes>
struct Recount {
  tp::Plan<Exec, tp::Scan<int>, tp::Select<int>> plan;

  template <class Scope>
  KOKKOS_FUNCTION static bool right(const Scope& s, int n) {
    const auto nowhere = tp::sink(n, [](int, int) {});
    bool all = true;
    for (int x = 1; x <= 2; ++x) {
      all &= tp::exclusive_scan(s, tp::generate(n, [x](int) { return x; }), nowhere, 0) == n * x;
      all &= tp::copy_if(s, tp::iota(n), nowhere, [x](int i) { return i % x == 0; }) ==
             (n + x - 1) / x;
    }
    return all;
  }

  KOKKOS_FUNCTION void operator()(const typename Kokkos::TeamPolicy<Exec>::member_type& member,
                                  long long& sum) const {
    const int n = member.league_rank() % 97;
    if constexpr (Lanes) {
      sum += right(plan.lanes(member), n + member.team_rank() % 3) ? 1 : 0;
    } else {
      sum += right(plan.team(member), n) ? 1 : 0;
    }
  }
};

template <class Exec, bool Lanes>
void check_recount(int league, Shape shape) {
  auto policy = policy_of<Exec>(league, shape);
  Recount<Exec, Lanes> body;
  body.plan = Uses<tp::Scan<int>, tp::Select<int>>::reserve(policy, Lanes, 0, tp::level1_limit);
  EXPECT_EQ(launch_sum(policy, body), static_cast<long long>(league) * shape.team)
      << "lanes " << Lanes;
}

// Above 32768 teams CUDA runs several league ranks on one scratch. The simulator always does.
TYPED_TEST(TeamScratch, IsReusedInLoopsAndInParallelReduce) {
  const Space space = space_of<TypeParam>();
  const int league = space.on_gpu || space.concurrency == 1 ? 33000 : 200;
  const Shape shape = space.device ? Shape{32, 2} : Shape{std::min(2, space.concurrency), 2};
  check_recount<TypeParam, false>(league, shape);
  check_recount<TypeParam, true>(200, shape);
}

}  // namespace
}  // namespace team_test
