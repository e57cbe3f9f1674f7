// Whole-View sorts and merges under orders that are not strict.

#include <array>
#include <tuple>

#include "slips/orders.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewOrdersDeathTest, Backends);
TEAMPRIM_TEST_SUITE(ViewPairs, Backends);

enum class Call { sort, segmented_sort, merge, top_k, segmented_top_k };

template <class Exec>
vector<int> view_ids(Call call, int count, Fault fault, int seed) {
  const Exec s;
  Random random(seed);
  Arrays<Exec> a;
  const FaultyOrder order = faulty_order(a, random, fault);
  auto items = distances(random, count, fault);
  const int cut = random.below(count);
  if (call == Call::merge && fault != Fault::nans) {
    const auto less = [](const Distance& x, const Distance& y) { return x.value < y.value; };
    std::sort(items.begin(), items.begin() + cut, less);
    std::sort(items.begin() + cut, items.end(), less);
  }
  const auto keys = a.of(items);
  if (call == Call::sort) tp::sort(s, keys, order);
  if (call == Call::segmented_sort)
    tp::segmented_sort(s, keys, a.of(vector{0, cut / 99, cut / 9, cut, count}), order);
  if (call == Call::merge) {
    const auto out = a.template zeros<Distance>(count);
    tp::merge(s, Kokkos::subview(keys, std::make_pair(0, cut)),
              Kokkos::subview(keys, std::make_pair(cut, count)), out, order);
    return ids_of(items_of(out));
  }
  if (call == Call::segmented_top_k) {
    const auto slots = a.of(vector(2 * 9, -1));
    const Kokkos::View<int**, typename Exec::memory_space> table(slots.data(), 2, 9);
    tp::segmented_top_k(s, keys, a.of(vector{0, 700, count}), table, order);
    return items_of(slots);
  }
  if (call != Call::top_k) return ids_of(items_of(keys));
  const auto indices = a.of(vector(1 + random.of_any_size(count / 5), -1));
  tp::top_k(s, keys, indices, order);
  return items_of(indices);
}

// On a GPU, the lengths take one tile, a ranking of tiles, and merge passes. On the host the last
// has several threads.
template <class Exec>
void try_each_fault(Call call, std::initializer_list<int> counts) {
  int seed = 0;
  for (const int count : counts) {
    for (const Fault fault : faults) {
      SCOPED_TRACE(std::to_string(count) + " items, fault " +
                   std::to_string(static_cast<int>(fault)));
      expect_kept_or_stopped(count, [&] { return view_ids<Exec>(call, count, fault, seed); });
      ++seed;
    }
  }
}

TYPED_TEST(ViewOrdersDeathTest, Sort) {
  try_each_fault<TypeParam>(Call::sort, {400, 1500, is_device<TypeParam> ? 8300 : 40000});
}
TYPED_TEST(ViewOrdersDeathTest, SegmentedSort) {
  try_each_fault<TypeParam>(Call::segmented_sort, {3000});
}
TYPED_TEST(ViewOrdersDeathTest, Merge) { try_each_fault<TypeParam>(Call::merge, {700, 20000}); }
TYPED_TEST(ViewOrdersDeathTest, TopK) { try_each_fault<TypeParam>(Call::top_k, {3000}); }
TYPED_TEST(ViewOrdersDeathTest, SegmentedTopK) {
  try_each_fault<TypeParam>(Call::segmented_top_k, {5000});
}

// With one wrong answer, only the check that is nearest to it can notice.
TEST(ViewSeamsDeathTest, RareWrongAnswers) {
  for (int seed = 100; seed < (on_gpu<Device> ? 104 : 130); ++seed) {
    const Call call = seed % 2 == 0 ? Call::merge : Call::sort;
    const int count = call == Call::merge ? 6000 : 600;
    expect_kept_or_stopped(count,
                           [&] { return view_ids<Device>(call, count, Fault::random, seed); });
  }
}

template <class Exec>
vector<int> merged_unsorted(int count) {
  Arrays<Exec> a;
  const auto keys = a.of(Random(count).permutation(count));
  const auto out = a.template zeros<int>(count);
  tp::merge(Exec(), Kokkos::subview(keys, std::make_pair(0, count / 3)),
            Kokkos::subview(keys, std::make_pair(count / 3, count)), out);
  return items_of(out);
}

TYPED_TEST(ViewOrdersDeathTest, MergeOfInputThatIsNotSorted) {
  for (const int count : {50, 30000})
    expect_kept_or_stopped(count, [&] { return merged_unsorted<TypeParam>(count); });
}

template <class Exec, class Pair, class Order>
void sort_pairs_with_nans(int count) {
  Random random(6);
  auto expected = distances(random, count, Fault::nans);
  vector<Pair> pairs;
  for (const Distance& key : expected) pairs.push_back({key.value, static_cast<int>(key.id)});
  std::stable_sort(expected.begin(), expected.end(), [](const Distance& a, const Distance& b) {
    return NanLast{}(a.value, b.value);
  });
  if (std::is_same_v<Order, tp::Greater>) std::reverse(expected.begin(), expected.end());
  Arrays<Exec> a;
  const auto keys = a.of(pairs);
  tp::sort(Exec(), keys, Order{});
  vector<int> ids;
  for (const Pair& pair : items_of(keys)) ids.push_back(pair.second);
  EXPECT_EQ(ids, ids_of(expected));
}

TYPED_TEST(ViewPairs, NansInsideSortAsBareOnesDo) {
  sort_pairs_with_nans<TypeParam, Kokkos::pair<double, int>, tp::Less>(on_gpu<TypeParam> ? 300000
                                                                       : is_device<TypeParam>
                                                                           ? 9000
                                                                           : 40000);
  sort_pairs_with_nans<TypeParam, Kokkos::pair<double, int>, tp::Greater>(2000);
}

#ifndef KOKKOS_ENABLE_CUDA  // the standard library's accessors are no device functions
TEST(Tuples, NansInsideAreGreatestAndEqual) {
  const double nan = std::nan("");
  const tp::Less less;
  sort_pairs_with_nans<Host, std::pair<double, int>, tp::Greater>(2000);
  EXPECT_TRUE(less(std::tuple(1, 5.0, 9), std::tuple(1, nan, 0)));
  EXPECT_TRUE(less(std::tuple(1, nan, 0), std::tuple(1, -nan, 1)));
  EXPECT_FALSE(less(std::tuple(1, nan, 1), std::tuple(1, nan, 1)));
  EXPECT_TRUE(less(std::array{-0.0, 1.0}, std::array{0.0, nan}));
  EXPECT_FALSE(less(std::pair(0, std::pair(nan, 0)), std::pair(0, std::pair(7.0, 1))));
}
#endif

}  // namespace
}  // namespace slips_test
