#include "tile/harness.hpp"

#include <limits>

#include "tile/fold.hpp"

namespace tile_test {
namespace {

// Inclusive, inclusive from an init, and exclusive. Sum stands for the forms that leave out the
// operator.
template <class T, class Op, class Arrangement = Blocked>
struct Scans : Uses<tp::Scan<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto input = io.tile<T, Arrangement>(team);
    const T init = io.value<T>();
    auto tile = input;
    if constexpr (std::is_same_v<Op, tp::Sum>) {
      tp::inclusive_scan(team, tile);
    } else {
      tp::inclusive_scan(team, tile, Op{});
    }
    io.put(tile);
    tile = input;
    io.put_value(tp::inclusive_scan(team, tile, Op{}, init));
    io.put(tile);
    tile = input;
    if constexpr (std::is_same_v<Op, tp::Sum>) {
      io.put_value(tp::exclusive_scan(team, tile, init));
    } else {
      io.put_value(tp::exclusive_scan(team, tile, init, Op{}));
    }
    io.put(tile);
  }
};

template <class T, class Op>
void add_scans(Cases& cases, const char* name, const vector<T>& items, const T& init) {
  vector<T> plain = items;
  vector<T> inclusive = items;
  vector<T> exclusive = items;
  std::partial_sum(items.begin(), items.end(), plain.begin(), Op{});
  T total = init;
  for (std::size_t i = 0; i < items.size(); ++i) {
    exclusive[i] = total;
    inclusive[i] = total = static_cast<T>(Op{}(total, items[i]));
  }
  Case& one = cases.add(name).in(items).in_value(init).out("inclusive", plain);
  one.out_value("inclusive total", total).out("inclusive from init", inclusive);
  one.out_value("exclusive total", total).out("exclusive", exclusive);
}

template <class T, class Op>
Cases random_scans(int tile_size) {
  Cases cases;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    const auto items = summable<T>(random, n);
    add_scans<T, Op>(cases, "random", items, summable<T>(random, 1)[0]);
  }
  return cases;
}

Cases composed_scans(int tile_size) {
  Cases cases = random_scans<Affine, Compose>(tile_size);
  add_scans<Affine, Compose>(cases, "operand order", {{2, 1}, {3, 0}, {1, 5}}, {1, 0});
  return cases;
}

Cases maxima(int tile_size) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Cases cases;
  Random random(2);
  add_scans<float, tp::Max>(cases, "NaN", {1, nan, 2, -nan}, 0);
  for (const int n : lengths(tile_size)) {
    auto items = random.between<float>(n, -3, 0);
    for (float& x : items) x = x == 0 && random.below(2) == 0 ? -0.0F : x;
    for (int i = 0; i < 2 && n > 0; ++i)
      items[n / 2 + random.below(n - n / 2)] = i == 0 ? nan : -nan;
    add_scans<float, tp::Max>(cases, "zeros, then NaNs", items, -2);
  }
  return cases;
}

// The init is a plain int, and the items come from a narrower tile.
struct Widened : Uses<tp::Scan<std::int64_t>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<std::int64_t>(team);
    io.put_value(tp::exclusive_scan(team, tile, io.value<int>()));
    io.put(tile);
    auto wide = tp::transform(team, io.tile<std::uint8_t>(team),
                              [](std::uint8_t x) { return std::int64_t{x}; });
    tp::inclusive_scan(team, wide);
    io.put(wide);
  }
};

Cases wide_totals(int) {
  using Longs = vector<std::int64_t>;
  const std::int64_t large = std::int64_t{1} << 33;
  const vector<std::uint8_t> narrow{200, 100};
  Cases cases;
  Case& wide = cases.add("narrow init").in(Longs{large, 1}).in_value(0).in(narrow);
  wide.out_value("total", large + 1)
      .out("exclusive", Longs{0, large})
      .out("widened", Longs{200, 300});
  Case& total = cases.add("total").in(Longs{4, 5}).in_value(100).in(narrow);
  total.out_value("total", std::int64_t{109})
      .out("exclusive", Longs{100, 104})
      .out("widened", Longs{200, 300});
  return cases;
}

struct LookUp : Uses<tp::Scan<int>, tp::Reduce<int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    int misused = 0;
    const ModuloThree op{&misused};
    const auto input = io.tile<int>(team);
    const auto heads = io.tile<bool>(team);
    auto tile = input;
    tp::inclusive_scan(team, tile, op);
    io.put(tile);
    io.put_value(tp::reduce(team, input, 0, op));
    tile = input;
    io.put_value(tp::exclusive_scan(team, tile, 0, op));
    tile = input;
    tp::segmented_inclusive_scan(team, tile, heads, op);
    io.put(tile);
    tile = input;
    tp::segmented_exclusive_scan(team, tile, heads, 0, op);
    io.put_value(misused);
  }
};

Cases residues(int tile_size) {
  const auto op = [](int a, int b) { return (a + b) % 3; };
  Cases cases;
  Random random(3);
  for (const int n : lengths(tile_size)) {
    const auto items = n == 7 ? vector<int>{1, 2, 2} : random.between<int>(n, 0, 2);
    const auto heads = random_heads<bool>(random, size_of(items), 20);
    const int total = std::accumulate(items.begin(), items.end(), 0, op);
    Case& one = cases.add().in(items).in(heads).out(
        "scan", scan_segments(items, vector<bool>(items.size()), op));
    one.out_value("reduction", total)
        .out_value("total", total)
        .out("segments", scan_segments(items, heads, op));
    one.out_value("the operator saw padding", 0);
  }
  return cases;
}

template <class T, class Op, class Flag, class Arrangement = Blocked,
          class FlagArrangement = Blocked>
struct SegmentedScans
    : Uses<tp::Scan<T>, Arranging<Arrangement, T>, Arranging<FlagArrangement, Flag>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto inclusive = io.tile<T, Arrangement>(team);
    auto exclusive = inclusive;
    const auto heads = io.tile<Flag, FlagArrangement>(team);
    if constexpr (std::is_same_v<Op, tp::Sum>) {
      tp::segmented_inclusive_scan(team, inclusive, heads);
      tp::segmented_exclusive_scan(team, exclusive, heads, io.value<T>());
    } else {
      tp::segmented_inclusive_scan(team, inclusive, heads, Op{});
      tp::segmented_exclusive_scan(team, exclusive, heads, io.value<T>(), Op{});
    }
    io.put(inclusive);
    io.put(exclusive);
  }
};

template <class T, class Op, class Flag>
Cases segment_scans(int tile_size) {
  Cases cases;
  Random random(4);
  for (const int n : lengths(tile_size)) {
    for (const int spacing : {0, 1, 3, 100}) {
      const auto items = summable<T>(random, n);
      const auto heads = random_heads<Flag>(random, n, spacing);
      const T init = summable<T>(random, 1)[0];
      vector<T> exclusive(items.size(), init);
      for (int i = 1; i < n; ++i)
        exclusive[i] = heads[i] ? init : Op{}(exclusive[i - 1], items[i - 1]);
      Case& one = cases.add().in(items).in(heads).in_value(init);
      one.out("inclusive", scan_segments(items, heads, Op{})).out("exclusive", exclusive);
    }
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileScan, Spaces);

TYPED_TEST(TileScan, Sums) {
  check<TypeParam, Shape<128, 16>, Scans<int, tp::Sum>>(random_scans<int, tp::Sum>);
}

#ifndef TEAMPRIM_DETAIL_GPU_COMPILER
// A processor with AVX2 never takes this path through the public calls.
TEST(TileScanWithoutAvx2, MatchesTheStandardLibrary) {
  const vector<unsigned> items = Random(9).items<unsigned>(100);
  vector<unsigned> expected(items.size());
  vector<unsigned> actual = items;
  std::inclusive_scan(items.begin(), items.end(), expected.begin(), std::plus<>(), 7U);
  EXPECT_EQ((tp::detail::host::scan_by_fours<false, true>(actual.data(), actual.data(), 100, 7)),
            expected.back());
  EXPECT_EQ(actual, expected);
  std::exclusive_scan(items.begin(), items.end(), expected.begin(), 7U);
  tp::detail::host::scan_by_fours<true, true>(items.data(), actual.data(), 100, 7);
  EXPECT_EQ(actual, expected);
}
#endif

TYPED_TEST(TileScan, KeepsOperandOrder) {
  check<TypeParam, Shape<96, 5>, Scans<Affine, Compose>>(composed_scans);
}

TYPED_TEST(TileScan, Segments) {
  check<TypeParam, Shape<80, 4>, SegmentedScans<Affine, Compose, bool>>(
      segment_scans<Affine, Compose, bool>);
}

TEAMPRIM_TEST_SUITE(TileScanItems, Backends);

TYPED_TEST(TileScanItems, MaximaOverNansAndZeros) {
  check<TypeParam, Shape<160, 3>, Scans<float, tp::Max>>(maxima);
}

TYPED_TEST(TileScanItems, DoesNotNarrow) { check<TypeParam, Shape<32, 2>, Widened>(wide_totals); }

TYPED_TEST(TileScanItems, OperatorSeesNoPadding) {
  check<TypeParam, Shape<112, 3>, LookUp>(residues);
}

TYPED_TEST(TileScanItems, SmallAndLarge) {
  check<TypeParam, Shape<224, 1>, Scans<std::uint8_t, tp::Sum>>(
      random_scans<std::uint8_t, tp::Sum>);
  check<TypeParam, Shape<40, 1>, Scans<Big, AddWords>>(random_scans<Big, AddWords>);
}

#ifdef TEAMPRIM_TEST_SYCL
TEST(TileScanSlices, TheTotalsOfManyNarrowWarpsTakeTurnsInScratch) {
  check<Device, Shape<832, 1>, Scans<Big, AddWords>>(random_scans<Big, AddWords>);
}
#endif

TYPED_TEST(TileScanItems, OtherArrangements) {
  check<TypeParam, Shape<48, 3>, Scans<Affine, Compose, Striped>>(composed_scans);
  check<TypeParam, Shape<48, 3>, SegmentedScans<int, tp::Sum, int, WarpStriped, Striped>>(
      segment_scans<int, tp::Sum, int>);
}

TEST(TileScanShapes, OnTheDevice) {
  check<Device, Shape<1, 7>, Scans<Affine, Compose>>(composed_scans);
  check<Device, Shape<1024, 2>, Scans<Affine, Compose>>(composed_scans);
  check<Device, Shape<9, 3, 8>, Scans<double, tp::Sum, WarpStriped>>(random_scans<double, tp::Sum>);
  check<Device, Shape<1000, 1>, SegmentedScans<int, tp::Sum, int>>(
      segment_scans<int, tp::Sum, int>);
}

}  // namespace
}  // namespace tile_test
