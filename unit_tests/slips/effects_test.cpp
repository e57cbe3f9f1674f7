// Predicates with effects, and a workspace that two threads share.

#include <thread>

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(Effects, Backends);

// True the first time that it meets an item's slot, of which there is one for each two items.
struct Claims {
  int* slots;
  int* calls;
  KOKKOS_FUNCTION bool operator()(int item) const {
    Kokkos::atomic_fetch_add(calls + item, 1);
    return Kokkos::atomic_compare_exchange(slots + item / 2, 0, 1) == 0;
  }
};

template <class Exec>
struct Claiming {
  explicit Claiming(int length)
      : items(arrays.of(counting(length))),
        out(arrays.of(vector(length, -1))),
        rest(arrays.of(vector(length, -1))),
        count(arrays.template zeros<int>(1)),
        calls(arrays.template zeros<int>(length)),
        claims{arrays.template zeros<int>(length).data(), calls.data()} {}

  template <class View>
  void expect_one_of_each_two(const View& kept, int64_t found) const {
    const int length = items.extent_int(0);
    EXPECT_EQ(items_of(calls), vector(length, 1));
    ASSERT_EQ(found, (length + 1) / 2);
    auto slots = items_of(kept);
    slots.resize(static_cast<std::size_t>(found));
    for (int& item : slots) item = item < 0 ? item : item / 2;
    EXPECT_EQ(slots, counting(static_cast<int>(found)));
  }

  Arrays<Exec> arrays;
  const typename Arrays<Exec>::template View<int> items, out, rest, count, calls;
  const Claims claims;
};

TYPED_TEST(Effects, AViewCallAsksItsPredicateOnceForEachItem) {
  for (const int length : {5, 9001, 70001}) {
    const Claiming<TypeParam> apart(length), in_place(length), both(length);
    apart.expect_one_of_each_two(apart.out,
                                 tp::copy_if(TypeParam(), apart.items, apart.out, apart.claims));
    in_place.expect_one_of_each_two(
        in_place.items, tp::copy_if(TypeParam(), in_place.items, in_place.items, in_place.claims));
    both.expect_one_of_each_two(
        both.out, tp::partition_copy(TypeParam(), both.items, both.out, both.rest, both.claims));
  }
}

template <class Exec>
void claim_in_a_team(int length, int threads, bool partitions) {
  const Claiming<Exec> c(length);
  Kokkos::TeamPolicy<Exec> policy(1, threads, is_device<Exec> ? 4 : 1);
  const auto plan = tp::reserve<tp::Select<int>>(policy);
  const auto items = c.items, out = c.out, rest = c.rest, count = c.count;
  const Claims claims = c.claims;
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        const auto team = plan.team(member);
        const int kept = partitions ? tp::partition_copy(team, items, out, rest, claims)
                                    : tp::copy_if(team, items, out, claims);
        if (hardware_rank(member) == 0) count(0) = kept;
      });
  c.expect_one_of_each_two(out, items_of(count)[0]);
}

TYPED_TEST(Effects, ATeamCallAsksItsPredicateOnceForEachItem) {
  const int threads = is_device<TypeParam> ? 13 : std::min(3, TypeParam().concurrency());
  for (const int length : {2, 1001, 30001}) {
    for (const bool partitions : {false, true})
      claim_in_a_team<TypeParam>(length, threads, partitions);
  }
}

template <class Exec>
void sort_from_two_threads() {
  struct Holder {
    tp::Workspace<Exec> workspace;
  };
  const Holder first;
  int wrong[2] = {};
  const auto work = [&](const Holder own, int thread) {
    Random random(thread);
    for (int turn = 1; turn <= 40; ++turn) {
      // Growing lengths make the workspace move.
      const Buffer<Exec, int> keys(random.permutation(500 * turn));
      tp::sort(own.workspace, keys.view());
      wrong[thread] += keys.to_host() != counting(500 * turn) ? 1 : 0;
    }
  };
  std::thread other(work, first, 1);
  work(first, 0);
  other.join();
  EXPECT_EQ(wrong[0] + wrong[1], 0);
}

TEST(SharedWorkspace, CallsFromTwoThreadsTakeTurns) {
#ifndef TEAMPRIM_TEST_SIMULATOR
  sort_from_two_threads<Device>();
#endif
#ifdef KOKKOS_ENABLE_SERIAL
  sort_from_two_threads<Kokkos::Serial>();
#else
  sort_from_two_threads<Host>();
#endif
}

}  // namespace
}  // namespace slips_test

// A program's own function keeps its unqualified calls, though they pass one of the library's
// types.
namespace program {
namespace {

template <class... Arguments>
int copy_flagged(const Arguments&... /*arguments*/) {
  return -7;
}

TEST(NewNames, CaptureNoUnqualifiedCall) {
  const Kokkos::View<int*, Kokkos::HostSpace> view;
  EXPECT_EQ(copy_flagged(tp::Workspace<support::Host>(), view, view, view), -7);
}

}  // namespace
}  // namespace program
