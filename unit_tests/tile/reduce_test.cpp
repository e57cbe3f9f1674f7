#include "tile/harness.hpp"

#include <limits>

#include "tile/fold.hpp"

namespace tile_test {
namespace {

template <class T, class Op, class Arrangement = Blocked>
struct Reduce : Uses<tp::Reduce<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto tile = io.tile<T, Arrangement>(team);
    io.put_value(tp::reduce(team, tile, io.value<T>(), Op{}));
    io.put(tile);
  }
};

template <class T, class Op>
Cases random_items(int tile_size) {
  Cases cases;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    const auto items = summable<T>(random, n);
    const T init = summable<T>(random, 1)[0];
    Case& one = cases.add().in(items).in_value(init);
    one.out_value("result", std::accumulate(items.begin(), items.end(), init, Op{}))
        .out("tile", items);
  }
  return cases;
}

Cases compositions(int tile_size) {
  Cases cases = random_items<Affine, Compose>(tile_size);
  const vector<Affine> maps{{3, 0}, {1, 5}};
  cases.add("operand order")
      .in(maps)
      .in_value(Affine(2, 1))
      .out_value("result", Affine(6, 8))
      .out("tile", maps);
  return cases;
}

// Sums, products, minima and maxima without an init, one after the other on one scratch.
template <class T, class Wide>
struct BuiltIn : Uses<tp::Reduce<T>, tp::Reduce<Wide>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto tile = io.tile<T>(team);
    io.put_value(tp::reduce(team, tile));
    io.put_value(tp::reduce(team, tile, tp::Min{}));
    io.put_value(tp::reduce(team, tile, tp::Max{}));
  }
};

template <class T, class Wide>
Cases whole_numbers(int tile_size) {
  using Limits = std::numeric_limits<T>;
  Cases cases;
  const auto add = [&](const char* name, const vector<T>& items) {
    T least = Limits::max();
    T greatest = Limits::lowest();
    for (const T x : items) {
      least = std::min(least, x);
      greatest = std::max(greatest, x);
    }
    Case& one = cases.add(name).in(items).out_value(
        "sum", std::accumulate(items.begin(), items.end(), Wide(0)));
    one.out_value("min", least).out_value("max", greatest);
  };
  Random random(2);
  for (const int n : lengths(tile_size)) {
    add("random", summable<T>(random, n));
    add("ones", vector<T>(n, T(1)));
  }
  add("greatest item", {Limits::max()});
  add("least item", {Limits::lowest()});
  add("above half the range", {static_cast<T>(4000000000U)});
  add("small sum", {static_cast<T>(200), static_cast<T>(100)});
  return cases;
}

struct Extremes : Uses<tp::Reduce<float>, tp::Reduce<double>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto tile = io.tile<float>(team);
    io.put_value(tp::reduce(team, tile, tp::Min{}));
    io.put_value(tp::reduce(team, tile, tp::Max{}));
    const auto factors = io.tile<float>(team);
    io.put_value(tp::reduce(team, factors, tp::Product{}));
    io.put_value(tp::reduce(team, factors, 0x1p30));
  }
};

Cases special_floats(int tile_size) {
  const float inf = std::numeric_limits<float>::infinity();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Cases cases;
  const auto add = [&](const char* name, const vector<float>& items, float least, float greatest) {
    Case& one = cases.add(name).in(items).in(vector<float>{0.5F, 3, 5}).out_value("min", least);
    one.out_value("max", greatest)
        .out_value("product", 7.5F)
        .out_value("sum in double", 0x1p30 + 8.5);
  };
  add("empty", {}, inf, -inf);
  add("identity", {inf, inf}, inf, inf);
  add("identity", {-inf, -inf}, -inf, -inf);
  add("NaN", {1, nan, 2}, nan, nan);
  Random random(3);
  for (const int n : lengths(tile_size)) {
    if (n < 2) continue;
    auto items = random.between<float>(n, -9, 9);
    const int first = random.below(n - 1);
    items[first] = -nan;
    items[first + 1 + random.below(n - first - 1)] = nan;
    add("first NaN", items, -nan, -nan);
    items.assign(n, n % 2 == 0 ? 0.0F : -0.0F);
    items[0] = -items[0];
    add("left operand on a tie", items, items[0], items[0]);
  }
  return cases;
}

template <class T, class Op, class Flag, class Arrangement = Blocked>
struct Segmented : Uses<tp::Reduce<T>, tp::Select<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<T, Arrangement>(team);
    const auto heads = io.tile<Flag>(team);
    if constexpr (std::is_same_v<Op, tp::Sum>) {
      io.put_value(tp::segmented_reduce(team, tile, heads));
    } else {
      io.put_value(tp::segmented_reduce(team, tile, heads, Op{}));
    }
    io.put(tile);
  }
};

template <class T, class Op, class Flag>
Cases segments(int tile_size) {
  Cases cases;
  Random random(4);
  for (const int n : lengths(tile_size)) {
    for (const int spacing : {0, 1, 3, 100}) {
      const auto items = summable<T>(random, n);
      const auto heads = random_heads<Flag>(random, n, spacing);
      const auto totals = segment_ends(scan_segments(items, heads, Op{}), heads);
      cases.add().in(items).in(heads).out_value("count", size_of(totals)).out("totals", totals);
    }
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileReduce, Spaces);

TYPED_TEST(TileReduce, SumsMinimaAndMaxima) {
  check<TypeParam, Shape<128, 16>, BuiltIn<int, int>>(whole_numbers<int, int>);
  check<TypeParam, Shape<48, 3>, BuiltIn<std::uint8_t, int>>(whole_numbers<std::uint8_t, int>);
}

TYPED_TEST(TileReduce, KeepsOperandOrder) {
  check<TypeParam, Shape<96, 5>, Reduce<Affine, Compose>>(compositions);
}

TYPED_TEST(TileReduce, InfinitiesNansAndZeros) {
  check<TypeParam, Shape<80, 3>, Extremes>(special_floats);
}

TYPED_TEST(TileReduce, Segments) {
  check<TypeParam, Shape<96, 4>, Segmented<int, tp::Sum, bool>>(segments<int, tp::Sum, bool>);
}

TEAMPRIM_TEST_SUITE(TileReduceItems, Backends);

TYPED_TEST(TileReduceItems, OtherTypes) {
  check<TypeParam, Shape<160, 1>, BuiltIn<bool, int>>(whole_numbers<bool, int>);
  check<TypeParam, Shape<224, 2>, BuiltIn<unsigned, unsigned>>(whole_numbers<unsigned, unsigned>);
  check<TypeParam, Shape<40, 1>, Reduce<Big, AddWords>>(random_items<Big, AddWords>);
}

TYPED_TEST(TileReduceItems, OtherArrangements) {
  check<TypeParam, Shape<48, 3>, Reduce<Affine, Compose, Striped>>(compositions);
  check<TypeParam, Shape<80, 2>, Reduce<Affine, Compose, WarpStriped>>(compositions);
  check<TypeParam, Shape<48, 3>, Segmented<Affine, Compose, int, Striped>>(
      segments<Affine, Compose, int>);
}

TEST(TileReduceShapes, OnTheDevice) {
  check<Device, Shape<1, 7>, Reduce<Affine, Compose>>(compositions);
  check<Device, Shape<1024, 2>, Reduce<Affine, Compose>>(compositions);
  check<Device, Shape<9, 3, 8>, Reduce<double, tp::Sum>>(random_items<double, tp::Sum>);
  check<Device, Shape<1000, 1>, Reduce<int, tp::Sum, Striped>>(random_items<int, tp::Sum>);
}

}  // namespace
}  // namespace tile_test
