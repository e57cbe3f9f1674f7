#include "view/trial.hpp"

#include <iterator>

#include "support/tools.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewWorkspace, Spaces);

TYPED_TEST(ViewWorkspace, CopiesShareMemoryAndLimit) {
  tp::Workspace<TypeParam> first{TypeParam()};
  tp::Workspace<TypeParam> second = first;
  const tp::Workspace<TypeParam> other;
  EXPECT_EQ(first.bytes(), 0U);
  second.reserve(5000);
  EXPECT_EQ(first.bytes(), 5000U);
  EXPECT_EQ(other.bytes(), 0U);
  first.reserve(10);
  EXPECT_EQ(second.bytes(), 5000U);

  first.set_limit(6000);
  EXPECT_THROW(second.reserve(6001), std::length_error);
  second.reserve(6000);
  EXPECT_EQ(first.bytes(), 6000U);
  first.release();
  EXPECT_EQ(second.bytes(), 0U);
}

/// Calls of several kinds that feed each other, none of which waits.
template <class Exec>
class Chain {
 public:
  Chain(Trial<Exec>& t, int n) {
    const auto items = Random(n).between<int>(n, 0, 99);
    const auto order = Random(n).permutation(n);
    vector<int> odd;
    std::copy_if(items.begin(), items.end(), std::back_inserter(odd), IsOdd{});
    count_ = t.result(int64_t{size_of(odd)});
    odd.resize(items.size(), 0);
    const auto sums = slice(folds(odd, 0), 1, n + 1);
    in_ = t.in(items);
    permutation_ = t.in(order);
    odd_ = t.in_out(vector(n, 0), odd);
    sums_ = t.out(permuted(sums, order));
    greatest_ = t.result(sums.back());
  }

  template <class Scope>
  void operator()(const Scope& s) const {
    // This one needs memory on any space, so a limit stops the chain before it has written.
    tp::permute(s, permutation_, sums_);
    tp::copy_if(s, in_, odd_, IsOdd{}, tp::into(count_));
    tp::inclusive_scan(s, odd_, sums_);
    tp::permute(s, permutation_, sums_);
    tp::reduce(s, sums_, tp::Max{}, tp::into(greatest_));
  }

 private:
  Kokkos::View<int*, typename Exec::memory_space> in_, permutation_, odd_, sums_;
  Kokkos::View<int64_t, typename Exec::memory_space> count_;
  Kokkos::View<int, typename Exec::memory_space> greatest_;
};

TYPED_TEST(ViewWorkspace, OnceGrownItServesOtherCallsAndSizesWithNoAllocationOrFence) {
  Trial<TypeParam> t;
  t.run(Chain(t, t.medium()));
  const std::size_t grown = t.workspace.bytes();
  for (const int n : {9000, 1, t.medium(), 300, 20000}) {
    const Chain chain(t, n);
    {
      const Listener heard(Listener::For::fences);
      chain(t.workspace);
      EXPECT_EQ(heard.allocations, Listener::Labels{});
      EXPECT_EQ(heard.fences, Listener::Labels{});
    }
    t.check();
  }
  EXPECT_EQ(t.workspace.bytes(), grown);

  t.workspace.release();
  t.workspace.reserve(grown);
  const Chain chain(t, t.medium());
  const Listener heard(Listener::For::fences);
  chain(t.workspace);
  EXPECT_EQ(heard.allocations, Listener::Labels{});
}

TYPED_TEST(ViewWorkspace, AnInstanceAloneAllocatesWhatItNeeds) {
  Trial<TypeParam> t;
  const Chain chain(t, t.medium());
  {
    const Listener heard(Listener::For::fences);
    chain(t.instance.space);
    EXPECT_FALSE(heard.allocations.empty());
  }
  t.check();
}

TYPED_TEST(ViewWorkspace, ItSurvivesAFailedAllocation) {
  Trial<TypeParam> t;
  t.run(Chain(t, 9000));
  t.fails_to_allocate([](auto& s) { tp::Workspace<TypeParam>(s).reserve(std::size_t{1} << 50); });
  t.run(Chain(t, 9000));
}

TYPED_TEST(ViewWorkspace, ALowerLimitBindsTheMemoryAlreadyHeld) {
  Trial<TypeParam> t;
  t.workspace.reserve(1 << 20);
  t.workspace.set_limit(1000);
  EXPECT_LE(t.workspace.bytes(), 1000U);
}

// On a GPU the two streams' kernels overlap.
TYPED_TEST(ViewWorkspace, LargeCallsOnTwoInstancesSideBySide) {
  Trial<TypeParam> left, right;
  const int n = left.on_gpu() ? left.large() : left.medium();
  const Chain first(left, n), second(right, n - 1234);
  for (int round = 0; round < (left.on_gpu() ? 50 : 2); ++round) {
    first(left.workspace);
    second(right.workspace);
  }
  left.check();
  right.check();
}

/// A class that is copied into its own kernels, as LAMMPS's styles are.
template <class Exec>
struct Style {
  void step() {
    launch(Kokkos::TeamPolicy<Exec>(workspace.space(), 5, 1), *this);
    tp::permute(workspace, order, items);
  }
  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Exec>::member_type& member) const {
    const Style copy = *this;
    copy.items(member.league_rank()) += member.league_rank();
  }

  tp::Workspace<Exec> workspace;
  Kokkos::View<int*, typename Exec::memory_space> order, items;
};

TYPED_TEST(ViewWorkspace, AClassThatHoldsOneCanBeCopiedIntoKernels) {
  Trial<TypeParam> t;
  Style<TypeParam> style{t.workspace, t.in(vector{4, 3, 2, 1, 0}),
                         t.in_out(vector{0, 10, 20, 30, 40}, vector{4, 14, 24, 34, 44})};
  style.step();
  const std::size_t grown = style.workspace.bytes();
  style.step();
  t.check();
  EXPECT_GT(grown, 0U);
  EXPECT_EQ(t.workspace.bytes(), grown);
}

}  // namespace
}  // namespace view_test
