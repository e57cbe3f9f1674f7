#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewSortByKey, Spaces);
TEAMPRIM_TEST_SUITE(ViewSortByKeyKinds, Backends);

template <class Exec, class Key, class Value, class... Order>
void sort_pairs(Trial<Exec>& t, const vector<Key>& items, const vector<Value>& payload,
                const vector<int>& order, const Order&... by) {
  const auto keys = t.in_out(items, permuted(items, order));
  const auto values = t.in_out(payload, permuted(payload, order));
  t.run([&](auto& s) { tp::sort_by_key(s, keys, values, by...); });
}

template <class Exec>
void sort_floats(Trial<Exec>& t, const vector<float>& items, int spare_values = 0) {
  sort_pairs(t, items, positions(size_of(items) + spare_values), sorted_order(rising(items)));
}

TYPED_TEST(ViewSortByKey, FloatsAreStableAndKeepTheirBits) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Trial<TypeParam> t;
  sort_pairs(t, vector{0.0F, -0.0F, 0.0F}, positions(3), {0, 1, 2});
  sort_pairs(t, vector{2.0F, -nan, 1.0F, nan}, positions(4), {2, 0, 1, 3});
  sort_pairs(t, vector{nan, 1.0F, std::numeric_limits<float>::infinity()}, positions(3), {1, 2, 0});
  t.sort_lengths(
      [&](int n, int turn) { sort_floats(t, keys_for<float>(t.random, n, turn), turn % 3); });
}

TYPED_TEST(ViewSortByKey, LargeInputsNeedOneMoreCopy) {
  Trial<TypeParam> t;
  t.within(1.1 * t.large_for_sorts() * (sizeof(float) + sizeof(int)));
  sort_floats(t, Random(2).with_extremes<float>(t.large_for_sorts()));
}

TYPED_TEST(ViewSortByKey, LargeInputsOfEqualKeysStayInOrder) {
  Trial<TypeParam> t;
  const int n = t.on_gpu() ? 10000000 : t.medium();
  sort_pairs(t, vector(n, 7.0F), positions(n), positions(n));
}

TYPED_TEST(ViewSortByKey, RefusesShortAndOverlappingValues) {
  Trial<TypeParam> t;
  const auto keys = t.in(vector{3.0F, 2.0F, 1.0F});
  const auto values = t.in(positions(2));
  const decltype(values) same_memory(static_cast<int*>(static_cast<void*>(keys.data())), 3);
  t.refuses("sort_by_key", [&](auto& s) { tp::sort_by_key(s, keys, values); });
  t.refuses("sort_by_key", [&](auto& s) { tp::sort_by_key(s, keys, same_memory); });
}

template <class Exec>
void sort_wide_keys(Trial<Exec>& t, const vector<int64_t>& items) {
  const auto order = sorted_order(reversed(rising(items)));
  const auto payload = Random(3).items<Tiny>(size_of(items));
  const auto keys = t.in_out(items, permuted(items, order));
  const auto values = t.in_out(payload, permuted(payload, order), Stride{2});
  t.run([&](auto& s) { tp::sort_by_key(s, keys, values, tp::Greater{}); });
}

TYPED_TEST(ViewSortByKeyKinds, WideKeysDescendingWithStridedValuesOfThreeBytes) {
  Trial<TypeParam> t;
  sort_wide_keys(t, {3, std::numeric_limits<int64_t>::min(), 5});
  t.few_lengths([&](int n, int turn) { sort_wide_keys(t, keys_for<int64_t>(t.random, n, turn)); });
}

TYPED_TEST(ViewSortByKeyKinds, KeysThatPackTwoNumbers) {
  Trial<TypeParam> t;
  for (int turn = 0; turn < 24; ++turn)
    sort_wide_keys(t, t.random.two_halves(2 + t.random.of_any_size(4500)));
}

// One field of bits varies, with or without the lowest two. The others hold a constant.
TYPED_TEST(ViewSortByKeyKinds, KeysThatAgreeInMostBits) {
  Trial<TypeParam> t;
  for (const int n : {128, 129, 2048}) {
    for (const int width : {1, 7, 11, 12, 16}) {
      for (const std::uint64_t low_bits : {0U, 3U}) {
        const int shift = t.random.below(65 - width);
        const std::uint64_t varying = ((std::uint64_t{1} << width) - 1) << shift | low_bits;
        const std::uint64_t constant = t.random.bits();
        vector<int64_t> items(n);
        for (int64_t& item : items)
          item = static_cast<int64_t>(constant ^ (t.random.bits() & varying));
        sort_wide_keys(t, items);
      }
    }
  }
}

// Only a GPU gets through enough 64-bit keys for all eight radix passes.
TYPED_TEST(ViewSortByKeyKinds, LargeInputsOfWideKeys) {
  Trial<TypeParam> t;
  const int n = t.on_gpu() ? t.large() : t.medium();
  t.within(1.1 * n * (sizeof(int64_t) + sizeof(Tiny)));
  sort_wide_keys(t, Random(5).with_extremes<int64_t>(n));
}

TYPED_TEST(ViewSortByKeyKinds, BoolKeysWithValuesOf400Bytes) {
  Trial<TypeParam> t;
  sort_pairs(t, vector{true, false, true}, Random(4).items<Big>(3), {1, 0, 2});
  for (const int n : {129, 3001, 65600}) {
    const auto items = Random(n).items<bool>(n);
    if (n > 65536) t.within(1.1 * n * (1 + sizeof(Big)));
    sort_pairs(t, items, Random(n).items<Big>(n), sorted_order(rising(items)));
  }
}

template <class Exec>
void sort_by_comparator(Trial<Exec>& t, int n) {
  const auto items = Random(n).items<Affine>(n);
  sort_pairs(t, items, positions(n), sorted_order(ranks_by(items, ByShift::rank)), ByShift{});
}

TYPED_TEST(ViewSortByKeyKinds, AComparatorIsStable) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int) { sort_by_comparator(t, n); });
  for (const int n : {65536, 131073}) sort_by_comparator(t, n);
}

TYPED_TEST(ViewSortByKeyKinds, LargeInputsWithAComparatorNeedOneMoreCopy) {
  Trial<TypeParam> t;
  t.within(1.1 * t.large() * (sizeof(Affine) + sizeof(int)));
  sort_by_comparator(t, t.large());
}

}  // namespace
}  // namespace view_test
