#include "tile/keys.hpp"

namespace tile_test {
namespace {

template <class Key, class Value, class Order = tp::Less, class KeyArrangement = Blocked,
          class ValueArrangement = Blocked>
struct SortPairs : Uses<tp::Sort<Key, Value>, Arranging<KeyArrangement, Key>,
                        Arranging<ValueArrangement, Value>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto keys = io.tile<Key, KeyArrangement>(team);
    auto values = io.tile<Value, ValueArrangement>(team);
    if constexpr (std::is_same_v<Order, tp::Less>) {
      tp::sort_by_key(team, keys, values);
    } else {
      tp::sort_by_key(team, keys, values, Order{});
    }
    io.put(keys);
    io.put(values);
  }
};

template <class Key, class Value, class Order = tp::Less>
Cases pairs(int tile_size) {
  Cases cases;
  Random random(1);
  for (const auto& set : key_sets<Key>(tile_size)) {
    const auto values = random.items<Value>(size_of(set.keys));
    const auto order = sorted_order(set.keys, Order{});
    Case& one = cases.add(set.name).in(set.keys).in(values);
    one.out("keys", permuted(set.keys, order)).out("values", permuted(values, order));
  }
  return cases;
}

template <class Exec, class TileShape, class Key, class Value, class Order = tp::Less,
          class... Arrangements>
void check_pairs() {
  check<Exec, TileShape, SortPairs<Key, Value, Order, Arrangements...>>(pairs<Key, Value, Order>);
}

TEAMPRIM_TEST_SUITE(TileSortByKey, Spaces);

TYPED_TEST(TileSortByKey, IsStable) { check_pairs<TypeParam, Shape<128, 8>, int, int>(); }

TYPED_TEST(TileSortByKey, FloatsDescending) {
  check_pairs<TypeParam, Shape<48, 3>, float, Affine, tp::Greater>();
}

TEAMPRIM_TEST_SUITE(TileSortByKeyItems, Backends);

TYPED_TEST(TileSortByKeyItems, BoolKeys) { check_pairs<TypeParam, Shape<96, 1>, bool, Tiny>(); }

TYPED_TEST(TileSortByKeyItems, WideKeysInMixedArrangements) {
  check_pairs<TypeParam, Shape<20, 2, 8>, std::uint64_t, short, tp::Less, Striped, WarpStriped>();
}

TYPED_TEST(TileSortByKeyItems, ValuesLargerThanScratch) {
  check_pairs<TypeParam, Shape<130, 1>, short, Big>();
}

TYPED_TEST(TileSortByKeyItems, ByAComparator) {
  check_pairs<TypeParam, Shape<224, 3>, int, int, ByResidue>();
}

TEST(TileSortByKeyShapes, OnTheDevice) {
  check_pairs<Device, Shape<1, 5>, double, int>();
  check_pairs<Device, Shape<1024, 1>, int, int>();
}

TEST(TileSortByKeyShapes, KeysLargerThanScratch) {
  check_pairs<Device, Shape<900, 7>, double, int>();
  check_pairs<Device, Shape<770, 7>, std::int64_t, int, ByResidue>();
}

}  // namespace
}  // namespace tile_test
