// The calls that give positions: top_k and radix_rank.

#include "tile/keys.hpp"

namespace tile_test {
namespace {

template <class Key, class Order = tp::Less, class Arrangement = Blocked>
struct TopK : Uses<tp::TopK<Key>, Arranging<Arrangement, Key>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto keys = io.tile<Key, Arrangement>(team);
    if constexpr (std::is_same_v<Order, tp::Less>) {
      io.put(tp::top_k(team, keys, io.value<int>()));
    } else {
      io.put(tp::top_k(team, keys, io.value<int>(), Order{}));
    }
    io.put(keys);
  }
};

template <class Key, class Order = tp::Less>
Cases best(int tile_size) {
  Cases cases;
  const auto add = [&](const char* name, const vector<Key>& keys, int k) {
    auto order = sorted_order(keys, Order{});
    order.resize(std::min(k, size_of(keys)));
    cases.add(name).in(keys).in_value(k).out("positions", order).out("keys", permuted(keys, order));
  };
  add("ties", {5, 9, 5, 5}, 2);
  Random random(1);
  for (const auto& set : key_sets<Key>(tile_size)) add(set.name, set.keys, 1 + random.below(40));
  for (const int k :
       {0, 1, 31, 32, 33, 64, 129, tile_size / 2, tile_size, std::numeric_limits<int>::max()}) {
    add("random", random.items<Key>(tile_size - k % 2), k);
  }
  // A sample of every so many keys finds only the best or only the worst of these.
  for (const int period : {2, 8, 32, 128}) {
    for (const int sign : {-1, 1}) {
      vector<Key> keys;
      for (int i = 0; i < tile_size; ++i)
        keys.push_back(static_cast<Key>(sign * (i % period * 100 + random.below(99))));
      add("periodic", keys, 32);
    }
  }
  return cases;
}

template <class Key, int Width, class Order, class Arrangement = Blocked>
struct Ranks : Uses<tp::Sort<Key>, Arranging<Arrangement, Key>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto keys = io.tile<Key, Arrangement>(team);
    const int begin = io.value<int>();
    int* const offsets = io.destination<int>(1 << Width);
    io.put(tp::radix_rank<Width>(team, keys, begin, Order{}, offsets));
    if constexpr (std::is_same_v<Order, tp::Less>) io.put(tp::radix_rank<Width>(team, keys, begin));
  }
};

template <class Key, int Width, class Order>
Cases digits(int tile_size) {
  constexpr bool ascending = std::is_same_v<Order, tp::Less>;
  Cases cases;
  Random random(2);
  for (const int n : lengths(tile_size)) {
    for (const int begin :
         {0, random.below(8 * sizeof(Key) - Width), static_cast<int>(8 * sizeof(Key)) - Width}) {
      const auto keys = begin % 2 == 0 ? random.with_extremes<Key>(n) : random.runs<Key>(n, 50);
      const auto digit = [&](int i) {
        return static_cast<int>((tp::KeyTraits<Key>::encode(keys[i]) >> begin) % (1U << Width));
      };
      const auto before = [&](int a, int b) { return ascending ? a < b : b < a; };
      const auto order = stable_order(n, [&](int a, int b) { return before(digit(a), digit(b)); });
      vector<int> ranks(n);
      vector<int> offsets(1 << Width);
      for (int i = 0; i < n; ++i) {
        ranks[order[i]] = i;
        for (int d = 0; d < (1 << Width); ++d) offsets[d] += before(digit(i), d) ? 1 : 0;
      }
      Case& one =
          cases.add().in(keys).in_value(begin).out("digit offsets", offsets).out("ranks", ranks);
      if (ascending) one.out("ranks alone", ranks);
    }
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileRank, Spaces);

TYPED_TEST(TileRank, TopK) {
  check<TypeParam, Shape<128, 8>, TopK<float, tp::Greater>>(best<float, tp::Greater>);
}

TYPED_TEST(TileRank, RadixRank) {
  check<TypeParam, Shape<96, 4>, Ranks<int, 4, tp::Less>>(digits<int, 4, tp::Less>);
}

TEAMPRIM_TEST_SUITE(TileRankKeys, Backends);

TYPED_TEST(TileRankKeys, TopKInOtherOrdersAndShapes) {
  check<TypeParam, Shape<48, 5>, TopK<std::int64_t, tp::Less, Striped>>(best<std::int64_t>);
  check<TypeParam, Shape<20, 3, 8>, TopK<int, ByResidue>>(best<int, ByResidue>);
}

TYPED_TEST(TileRankKeys, OtherDigits) {
  using Wide = std::uint64_t;
  check<TypeParam, Shape<48, 3>, Ranks<Wide, 8, tp::Greater, Striped>>(
      digits<Wide, 8, tp::Greater>);
  check<TypeParam, Shape<1, 5>, Ranks<short, 1, tp::Less>>(digits<short, 1, tp::Less>);
}

TEST(TileRankShapes, OnTheDevice) {
  check<Device, Shape<1, 4>, TopK<int>>(best<int>);
  check<Device, Shape<1024, 1>, Ranks<int, 8, tp::Greater>>(digits<int, 8, tp::Greater>);
}

}  // namespace
}  // namespace tile_test
