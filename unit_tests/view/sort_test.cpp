#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewSort, Spaces);
TEAMPRIM_TEST_SUITE(ViewSortKinds, Backends);

template <class Exec>
void sort_ints(Trial<Exec>& t, const vector<int>& items) {
  auto sorted = items;
  std::sort(sorted.begin(), sorted.end());
  const auto keys = t.in_out(items, sorted);
  t.run([&](auto& s) { tp::sort(s, keys); });
}

TYPED_TEST(ViewSort, Integers) {
  Trial<TypeParam> t;
  t.sort_lengths([&](int n, int turn) { sort_ints(t, keys_for<int>(t.random, n, turn)); });
}

TYPED_TEST(ViewSort, LargeInputsNeedOneMoreCopy) {
  Trial<TypeParam> t;
  t.within(1.1 * t.large_for_sorts() * sizeof(int));
  sort_ints(t, Random(2).items<int>(t.large_for_sorts()));
}

// The host skips the work for sorted keys, which its threads check a stretch each.
TYPED_TEST(ViewSortKinds, KeysThatFallOnlyOnce) {
  Trial<TypeParam> t;
  for (const int n : {13, 200, 144000}) {
    for (const int fall : {1, n / 4, n / 3, n / 2, n - 1}) {
      auto items = positions(n);
      std::rotate(items.begin(), items.end() - fall, items.end());
      sort_ints(t, items);
    }
  }
}

TYPED_TEST(ViewSortKinds, SharesAWorkspaceWithOtherCalls) {
  Trial<TypeParam> t;
  for (const int n : {t.medium(), 9000, 700, t.medium() - 500}) {
    const auto items = Random(n).between<int>(n, -9999, 9999);
    const auto sorted = permuted(items, sorted_order(rising(items)));
    const auto keys = t.in_out(items, sorted);
    const auto before = t.out(slice(folds(items, 0), 1, n + 1));
    const auto after = t.out(slice(folds(sorted, 0), 1, n + 1));
    tp::inclusive_scan(t.workspace, keys, before);
    tp::sort(t.workspace, keys);
    tp::inclusive_scan(t.workspace, keys, after);
    t.check();
  }
}

// No machine has the memory for this many keys, so the call must fail before it touches the few
// that exist.
TYPED_TEST(ViewSort, AFailedAllocationLosesNothing) {
  Trial<TypeParam> t;
  sort_ints(t, Random(3).items<int>(20000));
  const auto keys = t.in(vector{3, 1, 2});
  const decltype(keys) endless(keys.data(), std::size_t{1} << (is_device<TypeParam> ? 41 : 46));
  t.fails_to_allocate([&](auto& s) { tp::sort(s, endless); });
  sort_ints(t, Random(4).items<int>(21000));
}

TYPED_TEST(ViewSortKinds, StridedDoublesDescendingKeepTheirBits) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = keys_for<double>(t.random, n, turn % 3 == 2 ? turn : 0);
    const auto keys = t.in_out(items, permuted(items, sorted_order(reversed(rising(items)))),
                               Stride{1 + turn % 2});
    t.run([&](auto& s) { tp::sort(s, keys, tp::Greater{}); });
  });
}

// Only a GPU gets through enough 64-bit keys for all eight radix passes.
TYPED_TEST(ViewSortKinds, LargeInputsOfDoubles) {
  Trial<TypeParam> t;
  const auto items = Random(5).with_extremes<double>(t.on_gpu() ? t.large() : t.medium());
  const auto keys =
      t.in_out(items, permuted(items, sorted_order(reversed(rising(items)))), Stride{1});
  t.within(1.1 * size_of(items) * sizeof(double));
  t.run([&](auto& s) { tp::sort(s, keys, tp::Greater{}); });
}

TYPED_TEST(ViewSortKinds, Bytes) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = keys_for<signed char>(t.random, n, turn);
    const auto keys = t.in_out(items, permuted(items, sorted_order(rising(items))));
    t.run([&](auto& s) { tp::sort(s, keys); });
  });
}

TYPED_TEST(ViewSortKinds, BitRangesAreStable) {
  Trial<TypeParam> t;
  const auto by_bits = [&](const vector<std::uint64_t>& items, tp::Bits bits) {
    const auto field = [bits](std::uint64_t key) {
      return bits.end == bits.begin ? 0 : key << (64 - bits.end) >> (64 - bits.end + bits.begin);
    };
    const auto keys = t.in_out(items, permuted(items, sorted_order(ranks_by(items, field))));
    t.run([&](auto& s) { tp::sort(s, keys, bits); });
  };
  by_bits({3, 1, 2}, {0, 0});
  for (const tp::Bits bits : {tp::Bits{32, 64}, {64, 64}, {5, 9}, {3, 20}, {55, 64}}) {
    for (const int n : {300, t.medium()}) by_bits(Random(n).items<std::uint64_t>(n), bits);
  }

  const auto keys = t.in(vector<std::uint64_t>{3, 1, 2});
  for (const tp::Bits bits : {tp::Bits{-1, 4}, {5, 4}, {0, 65}}) {
    t.refuses("sort", [&](auto& s) { tp::sort(s, keys, bits); });
  }
}

TYPED_TEST(ViewSortKinds, KeysBelowABound) {
  Trial<TypeParam> t;
  const auto below = [&](const vector<short>& items, int bound) {
    const auto keys = t.in_out(items, permuted(items, sorted_order(rising(items))));
    t.run([&](auto& s) { tp::sort(s, keys, tp::Below{bound}); });
  };
  below({8, 0, 1}, 9);
  for (const int bound : {1, 257, 9, 256, 32768, 100000}) {
    for (const int n : {500, t.medium()})
      below(Random(n).between<short>(n, 0, std::min(bound, 32768) - 1), bound);
  }
}

}  // namespace
}  // namespace view_test
