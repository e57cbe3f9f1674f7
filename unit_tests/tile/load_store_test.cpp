// Every Access method, at every alignment and length. pipeline_test.cpp has the sources other than
// pointers.

#include "tile/harness.hpp"

namespace tile_test {
namespace {

using tp::Access;

constexpr int margin = 20;  // items around the stored ones, which must stay untouched

template <Access Method>
using Loaded =
    std::conditional_t<Method == Access::Striped, Striped,
                       std::conditional_t<Method == Access::WarpStriped, WarpStriped, Blocked>>;

template <class T, Access Method>
struct Copy : Uses<tp::Load<T, Method>, tp::Store<T, Method>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const T* const in = io.array<T>();
    const int* const place = io.array<int>();
    const auto tile = tp::load(team, in, place[0], place[1]);
    using Arrangement = typename decltype(tile)::arrangement;
    static_assert(Method == Access::Auto || std::is_same_v<Arrangement, Loaded<Method>>);
    tp::store(team, io.destination<T>(place[1] + margin), place[2], tile);
    io.put(tile);
  }
};

// Each method also stores the arrangements that it does not load.
template <class T, Access Method>
struct StoreAny : Uses<tp::Exchange<T>, tp::Store<T, Method>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const T* const in = io.array<T>();
    const int* const place = io.array<int>();
    const auto blocked = tp::make_tile(team, place[1], [&](int i) { return in[place[0] + i]; });
    using Other = std::conditional_t<std::is_same_v<Loaded<Method>, Blocked>, Striped, Blocked>;
    tp::store(team, io.destination<T>(place[1] + margin), place[2],
              tp::exchange<Other>(team, blocked));
    tp::store(team, io.destination<T>(place[1]), 0, tp::exchange<WarpStriped>(team, blocked));
  }
};

template <class T>
Cases placements(int tile_size) {
  Cases cases;
  Random random(1);
  const auto add = [&](int from, int count, int to) {
    const auto in = random.items<T>(from + count);
    vector<T> out(count + margin, junk<T>());
    std::copy(in.begin() + from, in.end(), out.begin() + to);
    Case& one = cases.add().in(in).in(vector<int>{from, count, to});
    one.out("stored", out).out("loaded", vector<T>(in.begin() + from, in.end()));
  };
  for (const int n : lengths(tile_size)) add(0, n, 0);
  add(1, std::min(8, tile_size), 0);
  for (const int offset : {1, 2, 3, 4, 8}) {
    add(offset, tile_size, 16 - offset);
    if (tile_size <= 2048) add(offset + 2, random.below(tile_size), offset);
  }
  return cases;
}

// The tag names the tile's type for the first store, and the output's for the second.
struct Converting : Uses<tp::Store<short, Access::Transpose>, tp::Store<std::int64_t>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto shorts = io.tile<short>(team);
    tp::store(team, io.destination<float>(shorts.size()), 0, shorts);
    const auto ints = tp::transform(team, shorts, [](short x) { return int{x}; });
    tp::store(team, io.destination<std::int64_t>(ints.size()), 0, ints);
  }
};

Cases conversions(int tile_size) {
  Cases cases;
  Random random(2);
  for (const int n : lengths(tile_size)) {
    const auto items = random.items<short>(n);
    Case& one = cases.add().in(items).out("floats", vector<float>(items.begin(), items.end()));
    one.out("wide integers", vector<std::int64_t>(items.begin(), items.end()));
  }
  return cases;
}

// for_each and a Direct load wait for nobody, so only the load's two barriers keep these writes and
// its reads apart.
struct BetweenWrites : Uses<tp::Load<int, Access::Direct>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto given = io.tile<int>(team);
    const int count = given.size();
    int* const memory = io.destination<int>(count);
    given.for_each([&](int at, int item) { memory[count - 1 - at] = item; });
    const auto loaded = tp::load(team, memory, 0, count);
    loaded.for_each([&](int at, int item) { memory[count - 1 - at] = ~item; });
    io.put(loaded);
  }
};

Cases mirrored(int tile_size) {
  Cases cases;
  for (const int n : lengths(tile_size)) {
    const auto items = positions(n);
    vector<int> overwritten;
    for (const int item : items) overwritten.push_back(~item);
    cases.add()
        .in(items)
        .out("memory", overwritten)
        .out("loaded", vector<int>(items.rbegin(), items.rend()));
  }
  return cases;
}

template <class Exec, class TileShape, class T, template <class, Access> class Call,
          Access... Methods>
void check_methods() {
  for (const auto& [method, run] :
       {std::pair{Methods, &check<Exec, TileShape, Call<T, Methods>>}...}) {
    SCOPED_TRACE("Access method " + std::to_string(static_cast<int>(method)));
    run(placements<T>);
  }
}

template <class Exec, class TileShape, class T, template <class, Access> class Call = Copy>
void check_all_methods() {
  check_methods<Exec, TileShape, T, Call, Access::Auto, Access::Direct, Access::Striped,
                Access::Vectorize, Access::Transpose, Access::WarpTranspose,
                Access::WarpTransposeTimesliced, Access::WarpStriped>();
}

TEAMPRIM_TEST_SUITE(TileLoadStore, Spaces);

TYPED_TEST(TileLoadStore, AllMethods) { check_all_methods<TypeParam, Shape<96, 8>, int>(); }

TEAMPRIM_TEST_SUITE(TileLoadStoreItems, Backends);

TYPED_TEST(TileLoadStoreItems, OddItems) {
  check_methods<TypeParam, Shape<48, 3>, Tiny, Copy, Access::Auto, Access::Vectorize,
                Access::WarpTranspose>();
  check_methods<TypeParam, Shape<130, 1>, Big, Copy, Access::Auto, Access::Transpose>();
}

TYPED_TEST(TileLoadStoreItems, StoresConvert) {
  check<TypeParam, Shape<48, 4>, Converting>(conversions);
}

TYPED_TEST(TileLoadStoreItems, LoadWaitsForEarlierWritesAndHoldsBackLaterOnes) {
  check<TypeParam, Shape<160, 2>, BetweenWrites>(mirrored);
}

TEST(TileLoadStoreShapes, PartialWarpInATwoDimensionalBlock) {
  check_all_methods<Device, Shape<21, 6, 4>, short>();
}

TEST(TileLoadStoreShapes, AnyArrangementIsStored) {
  check_all_methods<Device, Shape<48, 3>, double, StoreAny>();
}

TEST(TileLoadStoreShapes, OneThreadAndWidePacks) {
  check_methods<Device, Shape<1, 5>, int, Copy, Access::Auto, Access::WarpTransposeTimesliced>();
  check_methods<Device, Shape<40, 16>, std::uint8_t, Copy, Access::Auto, Access::Vectorize>();
}

TEST(TileLoadStoreShapes, BlocksOfSeveralWordsThatStartBetweenTwo) {
  check_methods<Device, Shape<40, 12>, int, Copy, Access::Vectorize>();
  check_methods<Device, Shape<40, 8>, double, Copy, Access::Vectorize>();
  check_methods<Device, Shape<40, 12>, short, Copy, Access::Vectorize>();
  check_methods<Device, Shape<40, 20>, std::uint8_t, Copy, Access::Vectorize>();
}

TEST(TileLoadStoreShapes, TilesLargerThanScratch) {
  check_methods<Device, Shape<1024, 7>, double, Copy, Access::Auto, Access::Transpose,
                Access::WarpTranspose>();
}

template <Access Method>
constexpr auto load_scratch =
    tp::TilePolicy<Device, Shape<256, 8>, tp::Load<int, Method>>::scratch_bytes;

TEST(TileLoadStoreShapes, ScratchFollowsTheMethod) {
  EXPECT_EQ(load_scratch<Access::Direct> + load_scratch<Access::Striped> +
                load_scratch<Access::Vectorize>,
            0U);
  EXPECT_EQ(load_scratch<Access::WarpStriped>, 0U);
  EXPECT_GE(load_scratch<Access::Transpose>, 256 * 8 * sizeof(int));
  EXPECT_LT(load_scratch<Access::WarpTransposeTimesliced>,
            sizeof(int) * 8 * 2 * tp::detail::gpu::widest_warp);
}

}  // namespace
}  // namespace tile_test
