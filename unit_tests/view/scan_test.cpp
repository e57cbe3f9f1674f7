#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewScan, Spaces);
TEAMPRIM_TEST_SUITE(ViewScanKinds, Backends);

template <class Exec>
void exclusive_sum(Trial<Exec>& t, const vector<int>& items, int turn) {
  const auto all = folds(items, 100);
  const auto sums = slice(all, 0, size_of(items));
  const bool in_place = turn % 2 == 1;
  const auto in = in_place ? t.in_out(items, sums) : t.in(items);
  const auto out = in_place ? in : t.out(sums, turn % 3);
  if (turn % 4 == 3) return t.run([&](auto& s) { tp::exclusive_scan(s, in, out, 100); });
  const auto total = t.result(all.back());
  t.run([&](auto& s) { tp::exclusive_scan(s, in, out, 100, tp::into(total)); });
}

TYPED_TEST(ViewScan, ExclusiveSumApartAndInPlace) {
  Trial<TypeParam> t;
  exclusive_sum(t, {4, 5}, 0);
  t.each_length(
      [&](int n, int turn) { exclusive_sum(t, Random(n).between<int>(n, -999, 999), turn); });
}

TYPED_TEST(ViewScan, LargeInputsNeedLittleMemory) {
  Trial<TypeParam> t;
  for (const int turn : {0, 1}) {
    t.within(0.02 * t.large() * sizeof(int));
    exclusive_sum(t, Random(2).between<int>(t.large(), -999, 999), turn);
  }
}

TYPED_TEST(ViewScan, CountsToOffsets) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const auto items = Random(n).between<int>(n, 0, 50);
    const auto sums = folds(items, 0);
    const bool in_place = turn % 4 < 2;
    const auto offsets = in_place ? t.in_out(items, sums) : t.out(sums, turn % 3);
    const auto counts = in_place ? part(offsets, 0, n) : t.in(items);
    t.run(sums.back(), [&](auto& s, auto... into) {
      return tp::counts_to_offsets(s, counts, offsets, into...);
    });
  });
}

TYPED_TEST(ViewScanKinds, OperandsKeepTheirOrderOnStridedViews) {
  Trial<TypeParam> t;
  const auto compose = [&](const vector<Affine>& items, const vector<Affine>& expected,
                           bool in_place) {
    const auto in = in_place ? t.in_out(items, expected, Stride{3}) : t.in(items, Stride{3});
    const auto out = in_place ? in : t.out(expected, 0, Stride{2});
    t.run([&](auto& s) { tp::inclusive_scan(s, in, out, Compose{}); });
  };
  compose({{2, 1}, {3, 0}, {1, 5}}, {{2, 1}, {6, 3}, {6, 8}}, false);
  t.each_length([&](int n, int turn) {
    const auto items = Random(n).items<Affine>(n);
    compose(items, slice(folds(items, Affine(1, 0), Compose{}), 1, n + 1), turn % 2 == 0);
  });
}

TYPED_TEST(ViewScanKinds, OperatorGeneratorAndSinkSeeRealItemsOnly) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = Random(n).between<int>(n, 0, 2);
    const auto all = folds(items, turn % 3, [](int a, int b) { return (a + b) % 3; });
    const auto in = t.lazy(items);
    const auto out = t.sink(slice(all, 1, n + 1), turn % 2);
    const ModuloThree op{t.misused()};
    const auto total = t.result(all[n]);
    t.run([&](auto& s) { tp::inclusive_scan(s, in, out, op, turn % 3, tp::into(total)); });
  });
}

TYPED_TEST(ViewScanKinds, OperandsAreAlwaysNeighbours) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int) {
    vector<Interval<int>> items, expected;
    for (int i = 1; i <= n; ++i) {
      items.push_back({i, i + 1, 0});
      expected.push_back({0, i + 1, i});
    }
    const auto in = t.in(items);
    const auto out = t.out(expected);
    const JoinIntervals op{t.misused()};
    t.run([&](auto& s) { tp::inclusive_scan(s, in, out, op, Interval<int>{0, 1, 0}); });
  });
}

TYPED_TEST(ViewScanKinds, AccumulatesInTheOutputType) {
  Trial<TypeParam> t;
  const auto widen = [&](const vector<std::uint8_t>& items) {
    const auto in = t.in(items);
    const auto out = t.out(slice(folds(items, int64_t{0}), 1, size_of(items) + 1));
    t.run([&](auto& s) { tp::inclusive_scan(s, in, out); });
  };
  widen({200, 100});
  t.few_lengths([&](int n, int) { widen(Random(n).items<std::uint8_t>(n)); });
}

TYPED_TEST(ViewScanKinds, FromALiteralZeroBetweenTheColumnsOfAMatrix) {
  Trial<TypeParam> t;
  const int n = 9001;
  vector<int64_t> before, after;
  for (int64_t i = 0; i < n; ++i) {
    before.insert(before.end(), {int64_t{1} << 33, -1});
    after.insert(after.end(), {int64_t{1} << 33, i << 33});
  }
  using Matrix = Kokkos::View<int64_t**, Kokkos::LayoutRight, typename TypeParam::memory_space>;
  const Matrix matrix(t.in_out(before, after).data(), n, 2);
  t.run([&](auto& s) {
    tp::exclusive_scan(s, Kokkos::subview(matrix, Kokkos::ALL, 0),
                       Kokkos::subview(matrix, Kokkos::ALL, 1), 0);
  });
}

TYPED_TEST(ViewScanKinds, ItemsOf400Bytes) {
  Trial<TypeParam> t;
  const auto items = Random(3).items<Big>(1100);
  auto sums = items;
  std::partial_sum(items.begin(), items.end(), sums.begin(), AddWords{});
  const auto view = t.in_out(items, sums);
  t.run([&](auto& s) { tp::inclusive_scan(s, view, view, AddWords{}); });
}

TYPED_TEST(ViewScanKinds, FloatSumsAreRightAndKeepNegativeZeros) {
  Trial<TypeParam> t;
  const int n = t.medium();
  for (const auto& items : {Random(4).between<double>(n, -99, 99), vector(n, -0.0)}) {
    const auto view = t.in_out(items, slice(folds(items, -0.0), 1, n + 1));
    t.run([&](auto& s) { tp::inclusive_scan(s, view, view); });
  }
}

TYPED_TEST(ViewScanKinds, MaxKeepsTheFirstNanAndTheLeftOfATie) {
  Trial<TypeParam> t;
  for (const int first : {130, 5000, 9001}) {
    for (const float winner : {std::numeric_limits<float>::quiet_NaN(), 0.0F}) {
      vector<float> items(20000, -1);
      auto expected = items;
      std::fill(items.begin() + first, items.end(), winner);
      std::fill(expected.begin() + first, expected.end(), items[first] = -winner);
      const auto view = t.in_out(items, expected);
      t.run([&](auto& s) { tp::inclusive_scan(s, view, view, tp::Max{}); });
    }
  }
}

TYPED_TEST(ViewScanKinds, LargeFloatSumsAreRepeatable) {
  Trial<TypeParam> t;
  const auto items = Random(5).items<double>(t.repeated_length());
  const auto in = t.in(items);
  const auto out = t.open(items);
  t.repeat([&](auto& s) { tp::inclusive_scan(s, in, out); });
}

TYPED_TEST(ViewScan, RefusesShortAndOverlappingOutputs) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  t.refuses("exclusive_scan", [&](auto& s) { tp::exclusive_scan(s, a, part(b, 0, 9), 0); });
  t.refuses("exclusive_scan",
            [&](auto& s) { tp::exclusive_scan(s, part(a, 0, 9), part(a, 1, 10), 0); });
  t.refuses("exclusive_scan", [&](auto& s) { tp::exclusive_scan(s, part(a, 1, 10), a, 0); });
  t.refuses("counts_to_offsets", [&](auto& s) { tp::counts_to_offsets(s, a, b); });
}

}  // namespace
}  // namespace view_test
