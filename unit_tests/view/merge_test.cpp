#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewMerge, Spaces);
TEAMPRIM_TEST_SUITE(ViewMergeKinds, Backends);

vector<float> sorted_floats(Random& random, int count, int turn) {
  const auto keys = keys_for<float>(random, count, turn);
  return permuted(keys, sorted_order(rising(keys)));
}

vector<Affine> sorted_maps(Random& random, int count) {
  const auto keys = random.items<Affine>(count);
  return permuted(keys, sorted_order(ranks_by(keys, ByShift::rank)));
}

/// How many of n items the first input has: by turns half, all, few, most and none.
int share(int n, int turn) {
  const int choices[] = {n / 2, n, n / 100, n - n / 7, 0};
  return choices[turn % 5];
}

template <class T, class Order>
vector<T> merged(const vector<T>& a, const vector<T>& b, const Order& order) {
  vector<T> all(a.size() + b.size(), junk<T>());
  std::merge(a.begin(), a.end(), b.begin(), b.end(), all.begin(), order);
  return all;
}

template <class Exec>
void merge_floats(Trial<Exec>& t, int n, int turn) {
  const auto left = sorted_floats(t.random, share(n, turn), turn);
  const auto right = sorted_floats(t.random, n - size_of(left), turn % 2 * turn);
  const auto a = t.in(left);
  const auto b = t.in(right);
  const auto out = t.out(merged(left, right, NanLast{}), turn % 2);
  t.run([&](auto& s) { tp::merge(s, a, b, out); });
}

TYPED_TEST(ViewMerge, FloatsWithZerosAndNansAreStable) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) { merge_floats(t, n, turn); });
}

TYPED_TEST(ViewMergeKinds, LargeInputs) {
  Trial<TypeParam> t;
  merge_floats(t, t.large(), 0);
}

TYPED_TEST(ViewMergeKinds, InputsThatAlternateInAPatternOrOnlyBeginSo) {
  Trial<TypeParam> t;
  for (const int regular : {0, 100, 1000}) {
    vector<float> left, right;
    for (int i = 0; i < 1000; ++i) {
      const bool goes_left = i < regular ? i % 3 == 0 : t.random.below(2) == 0;
      (goes_left ? left : right).push_back(static_cast<float>(i));
    }
    const auto a = t.in(left);
    const auto b = t.in(right);
    const auto out = t.out(merged(left, right, NanLast{}));
    t.run([&](auto& s) { tp::merge(s, a, b, out); });
  }
}

TYPED_TEST(ViewMergeKinds, AComparatorWithAGeneratorAStridedViewAndASink) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto left = sorted_maps(t.random, share(n, turn));
    const auto right = sorted_maps(t.random, n - size_of(left));
    const auto a = t.lazy(left);
    const auto b = t.in(right, Stride{2});
    const auto out = t.sink(merged(left, right, ByShift{}), turn % 2);
    t.run([&](auto& s) { tp::merge(s, a, b, out, ByShift{}); });
  });
}

template <class T, class Order>
vector<int> bounds(const vector<T>& sorted, const vector<T>& queries, bool upper,
                   const Order& order) {
  vector<int> places;
  for (const T& query : queries) {
    const auto range = std::equal_range(sorted.begin(), sorted.end(), query, order);
    places.push_back(static_cast<int>((upper ? range.second : range.first) - sorted.begin()));
  }
  return places;
}

TYPED_TEST(ViewMerge, LowerAndUpperBounds) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = sorted_floats(t.random, n, turn);
    const auto wanted = keys_for<float>(t.random, turn == 1 ? 0 : 3000 + turn, turn);
    const auto sorted = t.in(items);
    const auto queries = t.in(wanted);
    const auto lower = t.out(bounds(items, wanted, false, NanLast{}), turn % 2);
    const auto upper = t.out(bounds(items, wanted, true, NanLast{}));
    t.run([&](auto& s) {
      tp::lower_bound(s, sorted, queries, lower);
      tp::upper_bound(s, sorted, queries, upper);
    });
  });
}

TYPED_TEST(ViewMergeKinds, BoundsByAComparatorFromGeneratorsToASink) {
  Trial<TypeParam> t;
  const auto items = sorted_maps(t.random, 700);
  const auto wanted = Random(2).items<Affine>(5000);
  const auto sorted = t.lazy(items);
  const auto queries = t.lazy(wanted);
  const auto out = t.sink(bounds(items, wanted, true, ByShift{}));
  t.run([&](auto& s) { tp::upper_bound(s, sorted, queries, out, ByShift{}); });
}

TYPED_TEST(ViewMerge, RefusesShortAndOverlappingOutputs) {
  Trial<TypeParam> t;
  const auto x = t.in(vector(10, 1.0F));
  const auto y = t.in(vector(19, 2.0F));
  const auto places = t.in(positions(9));
  t.refuses("merge", [&](auto& s) { tp::merge(s, x, x, y); });
  t.refuses("merge", [&](auto& s) { tp::merge(s, part(y, 0, 5), x, y); });
  t.refuses("merge", [&](auto& s) { tp::merge(s, x, part(y, 10, 15), y); });
  t.refuses("lower_bound", [&](auto& s) { tp::lower_bound(s, y, x, places); });
  t.refuses("upper_bound", [&](auto& s) { tp::upper_bound(s, y, x, places); });
}

TYPED_TEST(ViewMergeKinds, ValuesGoWithTheirKeys) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const int left = turn % 5 == 0 ? 0 : t.random.below(n + 1);
    auto keys = Random(n).between<int>(n, 0, turn % 2 == 0 ? 5 : n);
    std::sort(keys.begin(), keys.begin() + left);
    std::sort(keys.begin() + left, keys.end());
    const auto values = Random(turn).items<Triple>(n);
    const auto order = sorted_order(rising(keys));
    const auto a = t.in(slice(keys, 0, left));
    const auto a_values = t.in(slice(values, 0, left), Stride{2});
    const auto b = t.in(slice(keys, left, n));
    const auto b_values = t.lazy(slice(values, left, n));
    const auto out = t.out(permuted(keys, order), turn % 2);
    const auto out_values = t.out(permuted(values, order));
    if (n > 0) {
      t.refuses("merge_by_key", [&](auto& s) {
        tp::merge_by_key(s, a, a_values, b, b_values, out, part(out_values, 1, n));
      });
    }
    t.run([&](auto& s) { tp::merge_by_key(s, a, a_values, b, b_values, out, out_values); });
  });
}

}  // namespace
}  // namespace view_test
