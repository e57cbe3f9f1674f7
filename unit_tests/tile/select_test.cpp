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
      Case& one = cases.add().in(items).in_value(bound).out_value("kept", size_of(kept)).out("keep_if", kept);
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
    items.erase(std::remove_if(items.begin(), items.end(), [](float x) { return x == 5 || !(x > 2); }), items.end());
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

TEAMPRIM_TEST_SUITE(TileSelect, Spaces);

TYPED_TEST(TileSelect, IsStable) { check<TypeParam, Shape<128, 8>, Selections<int>>(random_items<int>); }

TYPED_TEST(TileSelect, FloatRunsAndShrunkTiles) { check<TypeParam, Shape<48, 3>, UniqueThenKeep>(float_runs); }

TEAMPRIM_TEST_SUITE(TileSelectItems, Backends);

TYPED_TEST(TileSelectItems, OddItemsAndArrangements) {
  check<TypeParam, Shape<96, 3>, Selections<Tiny, Striped>>(random_items<Tiny>);
  check<TypeParam, Shape<130, 1>, Selections<Big>>(random_items<Big>);
}

TEST(TileSelectShapes, OnTheDevice) {
  check<Device, Shape<1, 5>, Selections<int>>(random_items<int>);
  check<Device, Shape<10, 2, 16>, Selections<Affine, WarpStriped>>(random_items<Affine>);
  check<Device, Shape<1024, 7>, Selections<std::int64_t>>(random_items<std::int64_t>);
}

}  // namespace
}  // namespace tile_test
