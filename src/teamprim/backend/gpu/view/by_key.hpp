// Reduce by key: a segmented scan, with the prefixes of prefixes.hpp over each tile's number of
// heads and the total of its last run.
#pragma once

#include <teamprim/backend/common/row_scratch.hpp>
#include <teamprim/backend/gpu/view/runs.hpp>

namespace teamprim::detail::gpu {

// What is left to know of a tile whose heads lie in scratch. Only the first thread has `opens`.
template <class T>
struct StagedRuns {
  Segment<T> own;
  int number;
  bool opens;  // whether its first key starts a run
};

template <class Key, class T, class Values, Gpu For = target_gpu>
struct RunPairs {
  static constexpr int bytes = size_v<Key> + size_v<T>;
  static constexpr Tiling tiling =
      fit_tiling(For, tuning::run_pairs<bytes, is_span_v<Values>>, bytes);
  static constexpr int items = tiling.items;
  static constexpr int tile = tiling.threads * items;
  static constexpr int few = has_team_progress ? tuning::held_runs<bytes> : 0;
  // The kept scratch: the look-back's, then a StagedRuns, then its `few` pairs.
  static constexpr int held_at =
      round_up<int>(Prefixes<LongSegment<T>>::kept_bytes, Arena::alignment);
  static constexpr int pairs_at =
      held_at + (few > 0 ? round_up<int>(size_v<StagedRuns<T>>, Arena::alignment) : 0);
  using Body =
      TeamBody<tiling.threads, larger(tile* bytes, per_warp_bytes<Segment<T>>(tiling.threads)),
               pairs_at + few * bytes, tiling.teams>;
};

// Loads a blocked tile, and returns this thread's heads as bits.
template <class G, class Keys, class Values, class Key, class T, int I>
TEAMPRIM_DETAIL_FN unsigned load_runs(const G& g, const Keys& keys, const Values& values,
                                      bool opens, Items<Key, I>& own_keys, Items<T, I>& x) {
  load_converted(g, keys, own_keys);
  load_converted(g, values, x);
  unsigned heads = 0;
  each_with_neighbour<Side::Left>(
      g, own_keys, keys.size(),
      [&](int i, int /*at*/, const Key& left) {
        heads |= detail::is_equal(left, own_keys[i]) ? 0U : 1U << i;
      },
      [&](int /*slot*/) { heads |= opens ? 1U : 0U; });
  return heads;
}

template <class Keys, class Values, class Op, class Totals>
struct RunTotalsBody : RunPairs<ItemOf<Keys>, decltype(ItemOf<Totals>::value), Values>::Body {
  using T = decltype(ItemOf<Totals>::value);
  using Shape = RunPairs<ItemOf<Keys>, T, Values>;
  Keys keys;
  Values values;
  Op op;
  Totals totals;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = Index64{team} * Shape::tile;
    Items<ItemOf<Keys>, Shape::items> own_keys;
    Items<T, Shape::items> x;
    const unsigned heads =
        load_runs(g, keys.window(first, Shape::tile), values.window(first, Shape::tile),
                  g.rank() == 0 && StartsRun<const Keys&>{keys}(first), own_keys, x);
    const Segment<T> own = last_run_of_tile(g, x, heads, Shape::tile, op);
    if (g.rank() == 0) totals[team] = {own.value, own.heads};
  }
};

// A tile compacts its heads' keys, and the totals of the runs that they close, in scratch. Only the
// first of those totals depends on the tiles before, so all else is done by the time that it has to
// wait for them. With few heads it does not wait at all: the team sets them aside, and writes them
// after its next tile.
template <class T, class Keys, class Values, class KeysOut, class ValuesOut, class Op, class Total>
struct ReduceRunsBody : RunPairs<ItemOf<Keys>, T, Values>::Body {
  using Key = ItemOf<Keys>;
  using Shape = RunPairs<Key, T, Values>;
  template <Gpu For>
  using On = typename RunPairs<Key, T, Values, For>::Body;
  using Buffer = PairBuffer<Key, T>;
  static constexpr int items = Shape::items;
  static constexpr int tile = Shape::tile;
  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Op op;
  Total total;
  Prefixes<LongSegment<T>> prefixes;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    char* const kept = ReduceRunsBody::template kept<char>(g);
    auto* const held = ReduceRunsBody::template kept<StagedRuns<T>>(g, Shape::held_at);
    const auto held_pairs =
        Buffer::in(RowScratch::at_level0(kept + Shape::pairs_at, Shape::few * Shape::bytes));
    const auto staged = Buffer::in(RowScratch::at_level0(g.scratch(), tile * Shape::bytes));
    bool holds = false;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int number = prefixes.tile_id(g, kept, team); number < prefixes.tiles();
         number = prefixes.tile_id(g, kept, team)) {
      prefetch_ahead(g, keys, number, tile);
      prefetch_ahead(g, values, number, tile);
      const Index64 first = Index64{number} * tile;
      const int count = count_from(first, keys.size(), tile);
      const bool opens = g.rank() == 0 && StartsRun<const Keys&>{keys}(first);
      // With a constant count, full tiles lose all their guards.
      const Segment<T> own = count == tile ? stage(g, first, tile, opens, staged)
                                           : stage(g, first, count, opens, staged);
      prefixes.publish(g, number, {own.value, own.heads});

      const bool later =
          Shape::few > 0 && own.heads <= Shape::few && prefixes.may_collect_later(number);
      if (!later) finish(g, kept, {own, number, opens}, staged);
      if (!decltype(prefixes)::deals_tiles || prefixes.tiles() == 1) return;
      if (holds) {
        if (!later) g.sync();
        finish(g, kept, *held, held_pairs);
      }
      holds = later;
      if (!later) continue;
      g.sync();
      if (g.rank() == 0) *held = {own, number, opens};
      g.share(own.heads, [&](int i) {
        held_pairs.keys[i] = staged.keys[i];
        held_pairs.values[i] = staged.values[i];
      });
    }
    if (holds) finish(g, kept, *held, held_pairs);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void finish(const G& g, char* kept, const StagedRuns<T> runs,
                                 const Buffer& staged) const {
    const auto& [own, number, opens] = runs;
    const Segmented<Op> join{op};
    auto upto = prefixes.collect(g, kept, number, {own.value, own.heads}, join, {});
    if (prefixes.tiles() == 1) g.sync();
    const Index64 earlier = upto.started() ? upto.value().heads : 0;
    const auto own_keys = keys_out.window(earlier, count_from(earlier, keys_out.size(), own.heads));
    g.share(own_keys.size(), [&](int i) { own_keys.put(i, staged.keys[i]); });
    const auto own_values =
        values_out.window(earlier, count_from(earlier, values_out.size(), own.heads - 1));
    g.share(own_values.size(), [&](int i) { own_values.put(i, staged.values[i + 1]); });
    if (g.rank() != 0) return;
    if (number > 0 && own.heads > 0 && earlier <= values_out.size()) {
      values_out.put(earlier - 1, opens ? upto.value().value
                                        : static_cast<T>(op(upto.value().value, staged.values[0])));
    }
    if (number < prefixes.tiles() - 1) return;
    upto.add(join, {own.value, own.heads});
    if (upto.value().heads <= values_out.size())
      values_out.put(upto.value().heads - 1, upto.value().value);
    total.put(0, upto.value().heads);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN Segment<T> stage(const G& g, Index64 first, int count, bool opens,
                                      const Buffer& staged) const {
    Items<Key, items> own_keys;
    Items<T, items> x;
    const unsigned heads =
        load_runs(g, keys.window(first, count), values.window(first, count), opens, own_keys, x);
    const auto scanned = scan_runs_of_tile(
        g, x, heads, count, op, Unlinked{},
        [&](int i, bool /*head*/, const T& before, const T& /*upto*/) { x[i] = before; });
    int place = scanned.heads_before;
    each_slot<items>([&](int i) {
      if ((heads >> i & 1U) == 0) return;
      staged.keys[place] = own_keys[i];
      staged.values[place++] = x[i];
    });
    return scanned.all;
  }
};

// Writes each run's first key and its fold, as far as they fit, and the number of runs. There is at
// least one key. With look-back, a tile writes only once all tiles up to it have read.
template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void reduce_runs_view(Runner<Exec>& runner, const Keys& keys, const Values& values,
                      const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                      const Total& total, Placement placement) {
  using Body = ReduceRunsBody<T, Keys, Values, KeysOut, ValuesOut, Op, Total>;
  const Index64 tiles = tiles_for(keys.size(), Body::tile);
  const auto prefixes = prefixes_of(
      runner, tiles, Segmented<Op>{op}, Fold<LongSegment<T>, Segmented<Op>>{},
      [&](auto totals) {
        return RunTotalsBody<Keys, Values, Op, decltype(totals)>{{}, keys, values, op, totals};
      },
      ordering_for(placement));
  runner.teams("runs",
               prefixes.deals_tiles ? lesser<Index64>(tiles, tuning::run_pairs_teams) : tiles,
               Body{{}, keys, values, keys_out, values_out, op, total, prefixes});
}

}  // namespace teamprim::detail::gpu
