// The reference's examples that run in a kernel. scripts/snippets.py copies the marked parts there.

#include "docs/reference.hpp"

namespace reference {

REFERENCE_TILE_EXAMPLE(KeepIf) {
  // [keep_if]
  auto tile = tile_of(team, {3, 3, -1, 4});
  expect(tp::partition(team, tile, [](int x) { return x < 0; }), 1);
  expect(tp::unique(team, tile), 3);
  expect(tp::keep_if(team, tile, [](int x) { return x > 0; }), 2);
  expect(tile, {3, 4});
  // [keep_if]
}

REFERENCE_TILE_EXAMPLE(StoreFlagged) {
  // [store_flagged]
  expect(tp::store_flagged(team, out, 0, tile_of(team, {3, 1, 4}), tile_of(team, {1, 0, 1})), 2);
  expect(out(1), 4);
  // [store_flagged]
}

REFERENCE_TILE_EXAMPLE(RadixRank) {
  // [radix_rank]
  expect(tp::radix_rank<2>(team, tile_of(team, {6, 1, 2}), 0), {1, 0, 2});
  // [radix_rank]
}

REFERENCE_TILE_EXAMPLE(AdjacentDifference) {
  // [adjacent_difference]
  auto tile = tile_of(team, {1, 4, 9});
  tp::adjacent_difference(team, tile);
  expect(tile, {1, 3, 5});
  tp::adjacent_difference_right(team, tile);
  expect(tile, {-2, -2, 5});
  // [adjacent_difference]
}

REFERENCE_TILE_EXAMPLE(HeadFlags) {
  // [head_flags]
  expect(tp::head_flags(team, tile_of(team, {7, 7, 5})), {1, 0, 1});
  expect(tp::tail_flags(team, tile_of(team, {7, 7, 5})), {0, 1, 1});
  // [head_flags]
}

REFERENCE_TILE_EXAMPLE(ShiftRight) {
  // [shift_right]
  auto tile = tile_of(team, {1, 2, 3});
  tp::shift_right(team, tile, 0);
  expect(tile, {0, 1, 2});
  tp::shift_left(team, tile, 9);
  expect(tile, {1, 2, 9});
  // [shift_right]
}

REFERENCE_TILE_EXAMPLE(Broadcast) {
  // [broadcast]
  expect(tp::broadcast(team, tile_of(team, {4, 5, 6}), 1), 5);
  // [broadcast]
}

REFERENCE_TILE_EXAMPLE(Shift) {
  // [shift]
  auto tile = tile_of(team, {1, 2, 3, 4});
  tp::rotate(team, tile, 1);
  tp::shift(team, tile, -2, 0);
  expect(tile, {2, 3, 0, 0});
  // [shift]
}

REFERENCE_TILE_EXAMPLE(Exchange) {
  // [exchange]
  expect(tp::exchange<tp::Striped>(team, tile_of(team, {1, 2, 3})), {1, 2, 3});
  // [exchange]
}

REFERENCE_TILE_EXAMPLE(Tile) {
  // [Tile]
  auto tile = tile_of(team, {5, 5, 5});
  tile.for_each([](int at, int& item) { item += at; });
  expect(tile, {5, 6, 7});
  // [Tile]
}

REFERENCE_TILE_EXAMPLE(Blocked) {
  // [Blocked]
  const Tiles::tile_type<int, tp::Striped> empty;
  expect(empty.size(), 0);
  // [Blocked]
}

REFERENCE_TILE_EXAMPLE(Load) {
  // [load]
  tp::store(team, out, tile_of(team, {4, 5, 6}));
  expect(tp::load(team, out, 1, 2), {5, 6});
  // [load]
}

REFERENCE_TILE_EXAMPLE(MakeTile) {
  // [make_tile]
  auto a = tp::make_tile(team, 3, [](int at) { return at; });
  auto b = tp::transform(team, a, [](int item) { return 10 * item; });
  tp::for_each(team, a, b, [](int /*at*/, int& x, int y) { x += y; });
  expect(a, {0, 11, 22});
  // [make_tile]
}

REFERENCE_TEAM_EXAMPLE(ReduceValue) {
  // [reduce_value]
  expect(tp::reduce_value(s, 1), member.team_size());
  // [reduce_value]
}

REFERENCE_TEAM_EXAMPLE(InclusiveScanValue) {
  // [inclusive_scan_value]
  const tp::Scanned<int> slots = tp::exclusive_scan_value(s, 2, 0);
  expect(slots.prefix, 2 * member.team_rank());
  expect(tp::inclusive_scan_value(s, 2).total, slots.total);
  // [inclusive_scan_value]
}

REFERENCE_TEAM_EXAMPLE(ScratchArray) {
  // [ScratchArray]
  const tp::ScratchArray<int> marks(member.team_scratch(0), 8);
  expect(marks.size(), 8);
  // [ScratchArray]
}

}  // namespace reference
