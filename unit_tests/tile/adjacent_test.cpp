#include "tile/harness.hpp"

#include <limits>

namespace tile_test {
namespace {

template <class T, class Op, class Arrangement = Blocked>
struct Differences : Uses<tp::Adjacent<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto input = io.tile<T, Arrangement>(team);
    const T neighbour = io.value<T>();
    auto tile = input;
    tp::adjacent_difference(team, tile, Op{});
    io.put(tile);
    tile = input;
    tp::adjacent_difference(team, tile, Op{}, neighbour);
    io.put(tile);
    tile = input;
    tp::adjacent_difference_right(team, tile, Op{});
    io.put(tile);
    tile = input;
    tp::adjacent_difference_right(team, tile, Op{}, neighbour);
    io.put(tile);
    tile = input;
    tp::shift_right(team, tile, neighbour);
    io.put(tile);
    tile = input;
    tp::shift_left(team, tile, neighbour);
    io.put(tile);
    const int position = io.value<int>();
    io.put_value(input.size() > 0 ? tp::broadcast(team, input, position) : neighbour);
  }
};

template <class T, class Op>
Cases differences(int tile_size) {
  Cases cases;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    const auto items = random.items<T>(n);
    const T neighbour = random.item<T>();
    vector<T> before, after, left, right;
    for (int i = 0; i < n; ++i) {
      before.push_back(i > 0 ? items[i - 1] : neighbour);
      after.push_back(i + 1 < n ? items[i + 1] : neighbour);
      left.push_back(Op{}(items[i], before[i]));
      right.push_back(Op{}(items[i], after[i]));
    }
    auto left_alone = left;
    auto right_alone = right;
    if (n > 0) {
      left_alone.front() = items.front();
      right_alone.back() = items.back();
    }
    const int position = n % 2 == 0 ? n - 1 : random.below(n);
    Case& one = cases.add().in(items).in_value(neighbour).in_value(position);
    one.out("left", left_alone).out("left with a predecessor", left);
    one.out("right", right_alone).out("right with a successor", right);
    one.out("shift_right", before)
        .out("shift_left", after)
        .out_value("broadcast", n > 0 ? items[position] : neighbour);
  }
  return cases;
}

struct Rises {
  KOKKOS_FUNCTION bool operator()(float left, float right) const { return left < right; }
};

struct RisesOrThird {
  KOKKOS_FUNCTION bool operator()(float left, float right, int position) const {
    return left < right || position % 3 == 1;
  }
};

template <class Arrangement>
struct Flags : Uses<tp::Adjacent<float>, Arranging<Arrangement, float>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto tile = io.tile<float, Arrangement>(team);
    const float neighbour = io.value<float>();
    io.put(tp::head_flags(team, tile));
    io.put(tp::tail_flags(team, tile));
    io.put(tp::head_flags(team, tile, Rises{}, neighbour));
    io.put(tp::tail_flags(team, tile, RisesOrThird{}, neighbour));
    io.put(tp::head_flags(team, tile,
                          [](float a, float b, int i) { return RisesOrThird{}(a, b, i); }));
    io.put(tp::tail_flags(team, tile, [](auto a, auto b) { return a < b; }));
    auto numbers = tp::transform(team, tile, [](float x) { return x == x ? x : 0; });
    auto copy = numbers;
    tp::adjacent_difference(team, numbers);
    tp::adjacent_difference_right(team, copy);
    io.put(numbers);
    io.put(copy);
  }
};

void add_flags(Cases& cases, const char* name, vector<float> items, float neighbour) {
  const int n = size_of(items);
  vector<bool> heads, tails, led, followed, indexed, rising;
  for (int i = 0; i < n; ++i) {
    const float before = i > 0 ? items[i - 1] : neighbour;
    const float after = i + 1 < n ? items[i + 1] : neighbour;
    heads.push_back(i == 0 || before != items[i]);
    tails.push_back(i + 1 == n || items[i] != after);
    led.push_back(before < items[i]);
    followed.push_back(RisesOrThird{}(items[i], after, i + 1));
    indexed.push_back(i == 0 || RisesOrThird{}(before, items[i], i));
    rising.push_back(i + 1 == n || items[i] < after);
  }
  Case& one = cases.add(name).in(items).in_value(neighbour).out("heads", heads).out("tails", tails);
  one.out("heads with a predecessor", led).out("tails with a successor", followed);
  one.out("heads by position", indexed).out("tails by a generic lambda", rising);
  for (float& x : items) x = x == x ? x : 0;
  auto steps = items;
  std::adjacent_difference(items.begin(), items.end(), steps.begin());
  one.out("minus the left one", steps);
  std::adjacent_difference(items.rbegin(), items.rend(), steps.rbegin());
  one.out("minus the right one", steps);
}

Cases flags(int tile_size) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Cases cases;
  Random random(2);
  add_flags(cases, "NaNs and zeros", {nan, nan, 0.0F, -0.0F, 1}, 0);
  for (const int n : lengths(tile_size)) {
    for (const float neighbour : {-1.0F, 10.0F})
      add_flags(cases, "random", random.runs<float>(n, 3), neighbour);
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileAdjacent, Spaces);

TYPED_TEST(TileAdjacent, DifferencesShiftsAndBroadcast) {
  check<TypeParam, Shape<96, 4>, Differences<Affine, Compose>>(differences<Affine, Compose>);
}

TYPED_TEST(TileAdjacent, HeadAndTailFlags) {
  check<TypeParam, Shape<48, 3>, Flags<Blocked>>(flags);
}

TEAMPRIM_TEST_SUITE(TileAdjacentItems, Backends);

TYPED_TEST(TileAdjacentItems, OddItemsAndArrangements) {
  check<TypeParam, Shape<40, 1>, Differences<Big, AddWords>>(differences<Big, AddWords>);
  check<TypeParam, Shape<9, 2, 8>, Differences<Tiny, AddWords, WarpStriped>>(
      differences<Tiny, AddWords>);
  check<TypeParam, Shape<160, 2>, Flags<Striped>>(flags);
}

TEST(TileAdjacentShapes, OnTheDevice) {
  check<Device, Shape<1, 3>, Differences<Affine, Compose>>(differences<Affine, Compose>);
  check<Device, Shape<1024, 1>, Differences<Affine, Compose>>(differences<Affine, Compose>);
#ifdef TEAMPRIM_TEST_SYCL
  // So many narrow warps pass their edges through scratch in slices.
  check<Device, Shape<832, 1>, Differences<Big, AddWords>>(differences<Big, AddWords>);
#endif
}

}  // namespace
}  // namespace tile_test
