#include "tile/harness.hpp"

#include <climits>

namespace tile_test {
namespace {

// All six changes of arrangement.
template <class T>
struct Exchanges : Uses<tp::Exchange<T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto striped = tp::exchange<Striped>(team, io.tile<T>(team));
    const auto warp_striped = tp::exchange<WarpStriped>(team, striped);
    const auto blocked = tp::exchange<Blocked>(team, warp_striped);
    static_assert(std::is_same_v<typename decltype(striped)::arrangement, Striped>);
    static_assert(std::is_same_v<typename decltype(warp_striped)::arrangement, WarpStriped>);
    static_assert(std::is_same_v<typename decltype(blocked)::arrangement, Blocked>);
    io.put(striped);
    io.put(warp_striped);
    io.put(tp::exchange<Blocked>(
        team, tp::exchange<Striped>(team, tp::exchange<WarpStriped>(team, blocked))));
  }
};

template <class T>
Cases unchanged(int tile_size) {
  Cases cases;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    const auto items = random.items<T>(n);
    cases.add()
        .in(items)
        .out("striped", items)
        .out("warp-striped", items)
        .out("the other way round", items);
  }
  return cases;
}

template <class T, class Arrangement = Blocked, class RankArrangement = Blocked>
struct Permutations
    : Uses<tp::Exchange<T>, Arranging<Arrangement, T>, Arranging<RankArrangement, int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<T, Arrangement>(team);
    tp::scatter(team, tile, io.tile<int, RankArrangement>(team));
    io.put(tile);
    tp::gather(team, tile, io.tile<int, RankArrangement>(team));
    io.put(tile);
  }
};

template <class T>
Cases random_ranks(int tile_size) {
  Cases cases;
  Random random(2);
  for (const int n : lengths(tile_size)) {
    // Gathering repeats items, and makes the tile shorter or longer.
    for (const int gathered : {random.below(n + 1), n == 0 ? 0 : tile_size}) {
      const auto scattered = random.items<T>(n);
      const auto ranks = random.permutation(n);
      const auto sources = random.between<int>(gathered, 0, n - 1);
      Case& one = cases.add().in(permuted(scattered, ranks)).in(ranks).in(sources);
      one.out("scatter", scattered).out("gather", permuted(scattered, sources));
    }
  }
  return cases;
}

template <class T, class Arrangement = Blocked>
struct Shifts : Uses<tp::Exchange<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto shifted = io.tile<T, Arrangement>(team);
    auto rotated = shifted;
    const int distance = io.value<int>();
    tp::shift(team, shifted, distance, io.value<T>());
    tp::rotate(team, rotated, distance);
    io.put(shifted);
    io.put(rotated);
    const T fill = io.value<T>();
    io.put_value(rotated.size() > 0 ? tp::broadcast(team, rotated, rotated.size() / 2) : fill);
  }
};

template <class T>
Cases distances(int tile_size) {
  Cases cases;
  Random random(3);
  for (const int n : lengths(tile_size)) {
    const auto items = random.items<T>(n);
    const T fill = random.item<T>();
    for (const int distance :
         {0, 1, -1, random.below(n + 1), -random.below(n + 1), n, -2 * n - 3, INT_MAX, INT_MIN}) {
      auto shifted = items;
      auto rotated = items;
      for (int i = 0; i < n; ++i) {
        const long long from = static_cast<long long>(i) - distance;
        shifted[i] = from >= 0 && from < n ? items[from] : fill;
        rotated[i] = items[(from % n + n) % n];
      }
      Case& one = cases.add().in(items).in_value(distance).in_value(fill).in_value(fill);
      one.out("shift", shifted)
          .out("rotate", rotated)
          .out_value("broadcast", n > 0 ? rotated[n / 2] : fill);
    }
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileExchange, Spaces);

TYPED_TEST(TileExchange, KeepsTheSequence) {
  check<TypeParam, Shape<128, 8>, Exchanges<int>>(unchanged<int>);
}

TYPED_TEST(TileExchange, ScattersAndGathers) {
  check<TypeParam, Shape<96, 4>, Permutations<int>>(random_ranks<int>);
}

TYPED_TEST(TileExchange, ShiftsAndRotates) {
  check<TypeParam, Shape<48, 3>, Shifts<Affine>>(distances<Affine>);
}

TEAMPRIM_TEST_SUITE(TileExchangeItems, Backends);

TYPED_TEST(TileExchangeItems, OddItemsAndMixedArrangements) {
  check<TypeParam, Shape<48, 3>, Permutations<Tiny, WarpStriped, Striped>>(random_ranks<Tiny>);
  check<TypeParam, Shape<64, 2>, Permutations<Big, Striped>>(random_ranks<Big>);
  check<TypeParam, Shape<5, 2, 8>, Shifts<Aligned, Striped>>(distances<Aligned>);
}

TEST(TileExchangeShapes, OnTheDevice) {
  check<Device, Shape<1, 5>, Exchanges<short>>(unchanged<short>);
  check<Device, Shape<48, 3>, Exchanges<Triple>>(unchanged<Triple>);
  check<Device, Shape<21, 6, 4>, Exchanges<std::uint8_t>>(unchanged<std::uint8_t>);
  check<Device, Shape<224, 2>, Exchanges<double>>(unchanged<double>);
}

TEST(TileExchangeShapes, TilesLargerThanScratchGoInSlices) {
  check<Device, Shape<1024, 7>, Exchanges<double>>(unchanged<double>);
  check<Device, Shape<1000, 7>, Permutations<double>>(random_ranks<double>);
}

}  // namespace
}  // namespace tile_test
