#include "tile/keys.hpp"

namespace tile_test {
namespace {

template <class Key, class Order = tp::Less, class Arrangement = Blocked, class Tag = tp::Sort<Key>>
struct Sort : Uses<Tag, Arranging<Arrangement, Key>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<Key, Arrangement>(team);
    if constexpr (std::is_same_v<Order, tp::Less>) {
      tp::sort(team, tile);
    } else {
      tp::sort(team, tile, Order{});
    }
    io.put(tile);
  }
};

template <class Key, class Order = tp::Less>
Cases sorted(int tile_size) {
  Cases cases;
  for (const auto& set : key_sets<Key>(tile_size)) {
    cases.add(set.name).in(set.keys).out("keys",
                                         permuted(set.keys, sorted_order(set.keys, Order{})));
  }
  return cases;
}

template <class Key>
struct SortBits : Uses<tp::Sort<Key>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<Key>(team);
    const int* const range = io.array<int>();
    tp::sort(team, tile, tp::Bits{range[0], range[1]});
    io.put(tile);
  }
};

template <class Key>
Cases bit_ranges(int tile_size) {
  constexpr int width = 8 * sizeof(Key);
  Cases cases;
  const auto add = [&](const vector<Key>& keys, int begin, int end) {
    const auto field = [&](int i) -> std::uint64_t {
      // A signed key's encoding has its sign bit flipped.
      const std::uint64_t bits = static_cast<std::uint64_t>(keys[i]) ^
                                 (std::uint64_t{std::is_signed_v<Key>} << (width - 1));
      return begin == end ? 0 : bits << (64 - end) >> (64 - end + begin);
    };
    const auto order =
        stable_order(size_of(keys), [&](int a, int b) { return field(a) < field(b); });
    cases.add().in(keys).in(vector<int>{begin, end}).out("keys", permuted(keys, order));
  };
  Random random(2);
  add({3, 1, 2}, 0, 0);
  add({3, 1, 2}, width, width);
  for (const int n : lengths(tile_size)) {
    const int begin = random.below(width);
    add(random.with_extremes<Key>(n), begin, begin + 1 + random.below(width - begin));
  }
  for (const int begin : {0, 1, width / 2, width - 1}) {
    add(random.with_extremes<Key>(tile_size - 1), begin, width);
    add(clusters<Key>(random, tile_size, 40), begin / 2, width - 1);
    add(random.items<Key>(tile_size), begin, begin + 1);
  }
  return cases;
}

struct SortBelow : Uses<tp::Sort<int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<int>(team);
    tp::sort(team, tile, tp::Below{io.value<int>()});
    io.put(tile);
  }
};

Cases bounded(int tile_size) {
  Cases cases;
  Random random(3);
  cases.add("just above a power of two")
      .in(vector<int>{8, 0, 1})
      .in_value(9)
      .out("keys", vector<int>{0, 1, 8});
  for (const int bound : {1, 2, 256, 257, 1 << 24, std::numeric_limits<int>::max()}) {
    auto keys = random.between<int>(tile_size - bound % 3, 0, bound - 1);
    keys[0] = bound - 1;
    cases.add().in(keys).in_value(bound).out("keys",
                                             permuted(keys, sorted_order(keys, tp::Less{})));
  }
  return cases;
}

// Real keys lie in [1000, 2000).
struct Watchful : Uses<tp::Sort<int>, tp::TopK<int>, tp::Merge<int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    int misused = 0;
    const auto less = [&](int a, int b) {
      misused |= a / 1000 != 1 || b / 1000 != 1 ? 1 : 0;
      return a < b;
    };
    auto all = io.tile<int>(team);
    auto best = all;
    tp::sort(team, all, less);
    tp::top_k(team, best, 3, less);
    tp::merge(team, all, best, less);
    io.put(all);
    io.put_value(misused);
  }
};

Cases thousands(int tile_size) {
  Cases cases;
  Random random(4);
  for (const int n : lengths(tile_size)) {
    auto keys = random.between<int>(n, 1000, 1999);
    Case& one = cases.add().in(keys);
    const auto order = sorted_order(keys, tp::Less{});
    for (int i = 0; i < std::min(3, n); ++i) keys.push_back(int{keys[order[i]]});
    keys = permuted(keys, sorted_order(keys, tp::Less{}));
    keys.resize(std::min(size_of(keys), tile_size));
    one.out("keys", keys).out_value("the comparator saw padding", 0);
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileSort, Spaces);

TYPED_TEST(TileSort, Integers) { check<TypeParam, Shape<128, 16>, Sort<int>>(sorted<int>); }

TYPED_TEST(TileSort, Floats) { check<TypeParam, Shape<96, 4>, Sort<float>>(sorted<float>); }

TEAMPRIM_TEST_SUITE(TileSortKeys, Backends);

TYPED_TEST(TileSortKeys, Descending) {
  check<TypeParam, Shape<48, 3>, Sort<int, tp::Greater, Striped, tp::Sort<int, double>>>(
      sorted<int, tp::Greater>);
  check<TypeParam, Shape<160, 2>, Sort<double, tp::Greater>>(sorted<double, tp::Greater>);
}

TYPED_TEST(TileSortKeys, NarrowAndWide) {
  check<TypeParam, Shape<224, 1>, Sort<signed char>>(sorted<signed char>);
  check<TypeParam, Shape<64, 5>, Sort<std::int64_t>>(sorted<std::int64_t>);
}

TYPED_TEST(TileSortKeys, ByAComparator) {
  check<TypeParam, Shape<80, 3>, Sort<Affine, ByShift, WarpStriped>>(sorted<Affine, ByShift>);
}

TYPED_TEST(TileSortKeys, ComparatorSeesNoPadding) {
  check<TypeParam, Shape<48, 4>, Watchful>(thousands);
}

TYPED_TEST(TileSortKeys, ByBits) {
  check<TypeParam, Shape<64, 2>, SortBits<int>>(bit_ranges<int>);
  check<TypeParam, Shape<40, 3>, SortBits<std::uint64_t>>(bit_ranges<std::uint64_t>);
}

TYPED_TEST(TileSortKeys, BelowABound) { check<TypeParam, Shape<32, 8>, SortBelow>(bounded); }

TEST(TileSortShapes, OnTheDevice) {
  check<Device, Shape<1, 7>, Sort<int>>(sorted<int>);
  check<Device, Shape<7, 2>, Sort<int>>(sorted<int>);
  check<Device, Shape<25, 6, 4>, Sort<int>>(sorted<int>);
  check<Device, Shape<3, 65>, Sort<int>>(sorted<int>);
  check<Device, Shape<1024, 2>, Sort<unsigned>>(sorted<unsigned>);
}

TEST(TileSortShapes, LargerThanScratch) { check<Device, Shape<1000, 13>, Sort<int>>(sorted<int>); }

}  // namespace
}  // namespace tile_test
