#include "tile/keys.hpp"

namespace tile_test {
namespace {

template <class Key, class Order = tp::Less, class Arrangement = Blocked>
struct Merge : Uses<tp::Merge<Key>, Arranging<Arrangement, Key>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto a = io.tile<Key, Arrangement>(team);
    auto b = io.tile<Key>(team);
    if constexpr (std::is_same_v<Order, tp::Less>) {
      tp::merge(team, a, b);
    } else {
      tp::merge(team, a, b, Order{});
    }
    io.put(a);
    io.put(b);
  }
};

template <class Key, class Value, class Order = tp::Less, class Arrangement = Blocked>
struct MergePairs : Uses<tp::Merge<Key, Value>, Arranging<Arrangement, Value>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto a = io.tile<Key>(team);
    auto b = io.tile<Key>(team);
    auto a_values = io.tile<Value, Arrangement>(team);
    auto b_values = io.tile<Value>(team);
    if constexpr (std::is_same_v<Order, tp::Less>) {
      tp::merge_by_key(team, a, a_values, b, b_values);
    } else {
      tp::merge_by_key(team, a, a_values, b, b_values, Order{});
    }
    io.put(a);
    io.put(b);
    io.put(a_values);
    io.put(b_values);
  }
};

template <class T>
void add_merged(Case& one, const vector<T>& both, int in_a, const vector<int>& order,
                int tile_size) {
  const auto merged = permuted(both, order);
  const auto cut = merged.begin() + std::min(tile_size, size_of(merged));
  one.in(vector<T>(both.begin(), both.begin() + in_a))
      .in(vector<T>(both.begin() + in_a, both.end()));
  one.out("a", vector<T>(merged.begin(), cut)).out("b", vector<T>(cut, merged.end()));
}

template <class Key, class Order = tp::Less, class Value = void>
Cases sorted_pairs(int tile_size) {
  Cases cases;
  Random random(1);
  const auto add = [&](const char* name, const vector<Key>& a, const vector<Key>& b) {
    auto both = permuted(a, sorted_order(a, Order{}));
    for (const int i : sorted_order(b, Order{})) both.push_back(b[i]);
    const auto order = sorted_order(both, Order{});
    Case& one = cases.add(name);
    add_merged(one, both, size_of(a), order, tile_size);
    if constexpr (!std::is_void_v<Value>)
      add_merged(one, random.items<Value>(size_of(both)), size_of(a), order, tile_size);
  };
  for (const int n : lengths(tile_size)) {
    for (const int m : {0, random.below(tile_size), tile_size}) {
      if (tile_size > 2048 && m == 0) continue;
      const auto a = random.with_extremes<Key>(n);
      add("with extremes", a, random.with_extremes<Key>(m));
    }
  }
  const vector<Key> low(tile_size, Key(1));
  const vector<Key> high(tile_size, Key(2));
  add("all equal", low, low);
  add("apart", low, high);
  add("apart", high, low);
  return cases;
}

TEAMPRIM_TEST_SUITE(TileMerge, Spaces);

TYPED_TEST(TileMerge, Floats) {
  check<TypeParam, Shape<128, 4>, Merge<float>>(sorted_pairs<float>);
}

TYPED_TEST(TileMerge, PairsAreStable) {
  check<TypeParam, Shape<48, 3>, MergePairs<int, Affine, tp::Greater>>(
      sorted_pairs<int, tp::Greater, Affine>);
}

TEAMPRIM_TEST_SUITE(TileMergeItems, Backends);

TYPED_TEST(TileMergeItems, OddItemsAndMixedArrangements) {
  check<TypeParam, Shape<12, 2, 8>, Merge<int, ByResidue, WarpStriped>>(
      sorted_pairs<int, ByResidue>);
  check<TypeParam, Shape<70, 1>, MergePairs<short, Big, tp::Less, Striped>>(
      sorted_pairs<short, tp::Less, Big>);
}

TEST(TileMergeShapes, OnTheDevice) {
  check<Device, Shape<1, 3>, Merge<int>>(sorted_pairs<int>);
  check<Device, Shape<1024, 2>, Merge<int>>(sorted_pairs<int>);
}

}  // namespace
}  // namespace tile_test
