#include "tile/harness.hpp"

#include <cstring>
#include <limits>

namespace tile_test {
namespace {

// Any item's first byte decides, so the rest of it shows whether equal items kept their order.
template <class T>
KOKKOS_FUNCTION int first_byte(const T& item) {
  return *reinterpret_cast<const unsigned char*>(&item);
}

struct Under {
  int bound;
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& item) const {
    return first_byte(item) < bound;
  }
};

struct SameSide {
  Under under;
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return under(a) == under(b);
  }
};

template <class T, class Arrangement = Blocked>
struct Selections : Uses<tp::Select<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto input = io.tile<T, Arrangement>(team);
    const Under under{io.value<int>()};
    auto tile = input;
    io.put_value(tp::keep_if(team, tile, under));
    io.put(tile);
    tile = input;
    io.put_value(tp::partition(team, tile, under));
    io.put(tile);
    tile = input;
    io.put_value(tp::unique(team, tile, SameSide{under}));
    io.put(tile);
  }
};

template <class T>
Cases random_items(int tile_size) {
  Cases cases;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    for (const int bound : {0, 4, 128, 250, 256}) {
      if (tile_size > 2048 && bound != 128 && n != tile_size) continue;
      const auto items = random.items<T>(n);
      const Under under{bound};
      vector<T> kept;
      std::copy_if(items.begin(), items.end(), std::back_inserter(kept), under);
      auto parted = kept;
      std::remove_copy_if(items.begin(), items.end(), std::back_inserter(parted), under);
      auto firsts = items;
      firsts.erase(std::unique(firsts.begin(), firsts.end(), SameSide{under}), firsts.end());
      Case& one = cases.add()
                      .in(items)
                      .in_value(bound)
                      .out_value("kept", size_of(kept))
                      .out("keep_if", kept);
      one.out_value("passing", size_of(kept)).out("partition", parted);
      one.out_value("runs", size_of(firsts)).out("unique", firsts);
    }
  }
  return cases;
}

// The second call gets a tile that has shrunk, and must not see what lies behind its end.
struct UniqueThenKeep : Uses<tp::Select<float>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<float>(team);
    io.put_value(tp::unique(team, tile));
    io.put(tile);
    int misused = 0;
    tp::keep_if(team, tile, [](float x) { return x != 5; });
    tp::keep_if(team, tile, [&](float x) {
      misused += x == 5 ? 1 : 0;
      return x > 2;
    });
    io.put(tile);
    io.put_value(misused);
  }
};

Cases float_runs(int tile_size) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Cases cases;
  const auto add = [&](const char* name, vector<float> items) {
    Case& one = cases.add(name).in(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    one.out_value("runs", size_of(items)).out("unique", items);
    items.erase(
        std::remove_if(items.begin(), items.end(), [](float x) { return x == 5 || !(x > 2); }),
        items.end());
    one.out("kept", items).out_value("the predicate saw padding", 0);
  };
  add("NaN", {nan});
  add("NaNs", {nan, nan, 3, 3});
  add("zeros", {0.0F, -0.0F});
  add("zeros", {-0.0F, 0.0F});
  Random random(2);
  for (const int n : lengths(tile_size)) add("random", random.runs<float>(n, 1 + n % 9));
  return cases;
}

// Both outputs first hold the input, which shows any write beside the flagged items.
template <class T, class Arrangement = Blocked>
struct StoreFlagged : Uses<tp::Select<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto tile = io.tile<T, Arrangement>(team);
    const auto flags = tp::transform(team, tile, Under{io.value<int>()});
    const int room = io.value<int>();
    T* const all = io.destination<T>(tile.size());
    T* const some = io.destination<T>(tile.size());
    tile.for_each([&](int at, const T& item) { all[at] = some[at] = item; });
    io.put_value(tp::store_flagged(team, all, 0, tile, flags));
    io.put_value(tp::store_flagged(
        team, tp::sink<T>(room, [&](int at, const T& item) { some[at] = item; }), 2, tile, flags));
  }
};

template <class T>
Cases flagged_items(int tile_size) {
  Cases cases;
  Random random(3);
  for (const int n : lengths(tile_size)) {
    for (const auto& [bound, room] :
         {std::pair{0, n}, {100, n}, {256, n}, {200, n / 2}, {256, std::min(n, 1)}}) {
      const auto items = random.items<T>(n);
      auto all = items;
      const auto kept = static_cast<int>(
          std::copy_if(items.begin(), items.end(), all.begin(), Under{bound}) - all.begin());
      auto some = items;
      for (int at = 2; at < std::min(room, kept + 2); ++at) some[at] = all[at - 2];
      Case& one = cases.add()
                      .in(items)
                      .in_value(bound)
                      .in_value(room)
                      .out("to a pointer", all)
                      .out("to a sink", some);
      one.out_value("flagged", kept).out_value("flagged, whatever fits", kept);
    }
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileSelect, Spaces);

TYPED_TEST(TileSelect, IsStable) {
  check<TypeParam, Shape<128, 8>, Selections<int>>(random_items<int>);
}

TYPED_TEST(TileSelect, FloatRunsAndShrunkTiles) {
  check<TypeParam, Shape<48, 3>, UniqueThenKeep>(float_runs);
}

TYPED_TEST(TileSelect, StoresFlaggedItemsAsFarAsTheyFit) {
  check<TypeParam, Shape<48, 3>, StoreFlagged<int>>(flagged_items<int>);
}

TEAMPRIM_TEST_SUITE(TileSelectItems, Backends);

TYPED_TEST(TileSelectItems, OddItemsAndArrangements) {
  check<TypeParam, Shape<96, 3>, Selections<Tiny, Striped>>(random_items<Tiny>);
  check<TypeParam, Shape<130, 1>, Selections<Big>>(random_items<Big>);
}

TEST(TileSelectShapes, OnTheDevice) {
  check<Device, Shape<1, 5>, Selections<int>>(random_items<int>);
  check<Device, Shape<10, 2, 16>, Selections<Affine, WarpStriped>>(random_items<Affine>);
  check<Device, Shape<1024, 7>, Selections<std::int64_t>>(random_items<std::int64_t>);
  check<Device, Shape<32, 4>, StoreFlagged<Affine, Striped>>(flagged_items<Affine>);
  check<Device, Shape<7, 3>, StoreFlagged<Tiny, Striped>>(flagged_items<Tiny>);
  check<Device, Shape<96, 2>, StoreFlagged<int, Striped>>(flagged_items<int>);
  check<Device, Shape<130, 1>, StoreFlagged<Big>>(flagged_items<Big>);
}

}  // namespace
}  // namespace tile_test
