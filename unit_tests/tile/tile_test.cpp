// The policy and the tile themselves: making, walking and transforming tiles, and a thread's own
// items.

#include "tile/harness.hpp"

namespace tile_test {
namespace {

template <class Arrangement>
struct Walks : Uses<Arranging<Arrangement, int>, Arranging<Arrangement, Affine>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const int count = io.count();
    auto numbers = io.tile<int, Arrangement>(team);
    int strays = 0;
    numbers.for_each([&](int i, int& x) {
      strays += i < 0 || i >= count ? 1 : 0;
      x += 1000 * i;
    });
    auto maps = tp::transform(team, numbers, [&](int x) {
      strays += x % 1000 != 1 && x % 1000 != 2 ? 1 : 0;
      return Affine(7, static_cast<std::uint32_t>(x));
    });
    static_assert(std::is_same_v<typename decltype(maps)::arrangement, Arrangement>);
    auto doubled = tp::make_tile(team, count, [&](int i) {
      strays += i < 0 || i >= count ? 1 : 0;
      return 2 * i;
    });
    tp::for_each(team, maps, doubled, [](int i, Affine& map, int& x) {
      map.scale += static_cast<std::uint32_t>(x + i);
      x = static_cast<int>(map.shift);
    });
    io.put(maps);
    io.put(doubled);
    io.put_value(strays);
    io.put_value(decltype(maps){}.size());
  }
};

Cases walks(int tile_size) {
  Cases cases;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    auto numbers = random.between<int>(n, 1, 2);
    Case& one = cases.add().in(numbers);
    vector<Affine> maps;
    for (int i = 0; i < n; ++i) {
      numbers[i] += 1000 * i;
      maps.emplace_back(7 + 3 * i, numbers[i]);
    }
    one.out("first tile", maps).out("second tile", numbers);
    one.out_value("calls on padding", 0).out_value("size of a new tile", 0);
  }
  return cases;
}

// As code ported from CUB: a thread's items are a plain array.
template <class Exec, class TileShape>
struct OwnItems : Uses<tp::Scan<int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    constexpr int per_thread = Policy<Exec, TileShape>::items_per_thread;
    const int first = hardware_rank(team.member()) * per_thread;
    const int count = io.count();
    const int* const in = io.array<int>();
    int own[per_thread];
    for (int i = 0; i < per_thread; ++i) own[i] = first + i < count ? in[first + i] : -1;
    io.put(tp::make_tile(team, own));
    auto tile = tp::make_tile(team, own, count);
    tp::inclusive_scan(team, tile);
    tile.copy_to(own);
    int* const out = io.destination<int>(count);
    for (int i = 0; i < per_thread && first + i < count; ++i) out[first + i] = own[i];
  }
};

Cases padded(int tile_size) {
  Cases cases;
  Random random(2);
  for (const int n : lengths(tile_size)) {
    auto items = random.between<int>(n, 0, 99);
    Case& one = cases.add().in(items);
    vector<int> sums(n);
    std::partial_sum(items.begin(), items.end(), sums.begin());
    items.resize(tile_size, -1);
    one.out("whole arrays", items).out("scanned", sums);
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(Tile, Spaces);

TYPED_TEST(Tile, FunctorsSeeEachRealItemOnce) {
  check<TypeParam, Shape<48, 3>, Walks<Blocked>>(walks);
  check<TypeParam, Shape<10, 2, 8>, Walks<WarpStriped>>(walks);
}

TYPED_TEST(Tile, AThreadsItemsAsAnArray) {
  using Block = Shape<20, 3, 4>;
  check<TypeParam, Block, OwnItems<TypeParam, Block>>(padded);
}

TYPED_TEST(Tile, PolicyDescribesTheLaunch) {
  using Policy = tp::TilePolicy<TypeParam, Shape<12, 5, 8>, tp::Scan<int>, tp::Exchange<double>>;
  static_assert(tp::is_supported_v<TypeParam> && Policy::tile_size == 480);
  static_assert(Policy::template tile_type<int>::capacity == 480);
  static_assert(Policy::items_per_thread == (is_device<TypeParam> ? 5 : 480));
  for (const auto& [items, teams] : {std::pair{0, 0}, {1, 1}, {480, 1}, {481, 2}}) {
    EXPECT_EQ(Policy::over(TypeParam{}, items).league_size(), teams);
  }
  EXPECT_EQ(Policy::over(TypeParam{}, std::int64_t{480} << 24).league_size(), 1 << 24);
  const auto policy = Policy::teams(TypeParam{}, 9, 200);
  EXPECT_EQ(policy.league_size(), 9);
  EXPECT_EQ(policy.team_size(), is_device<TypeParam> ? 12 : 1);
  EXPECT_GE(policy.scratch_size(0), Policy::teams(TypeParam{}, 9).scratch_size(0) + 200);
}

template <class... Tags>
constexpr std::size_t scratch_of = tp::TilePolicy<Device, Shape<128, 8>, Tags...>::scratch_bytes;

TEST(TilePolicy, PrimitivesShareTheLargestScratch) {
  EXPECT_LT(scratch_of<tp::Scan<int>>, scratch_of<tp::Sort<int>>);
  EXPECT_EQ((scratch_of<tp::Scan<int>, tp::Sort<int>, tp::Select<int>>),
            std::max(scratch_of<tp::Sort<int>>, scratch_of<tp::Select<int>>));
}

}  // namespace
}  // namespace tile_test
