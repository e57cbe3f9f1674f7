// What runs and segments share: a scan of a blocked tile that starts anew at its heads. And reduce_by_key.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/cuda/adjacent.hpp>
#include <teamprim/backend/cuda/load_store.hpp>
#include <teamprim/backend/cuda/view/chain.hpp>

namespace teamprim::detail::cuda {

template <class T, class G, class In, int I>
TEAMPRIM_DETAIL_FN void load_converted(const G& g, const In& in, Items<T, I>& x) {
  Items<ItemOf<In>, I> items;
  if constexpr (is_span_v<In>) {
    load_items<Access::Vectorize>(g, in, items);
  } else {
    load_direct<Blocked>(g, in, items);
  }
  fill_items<Blocked>(g, x, in.size(), [&](int i, int /*at*/) { return static_cast<T>(items[i]); });
}

struct HeadCounts {
  Index64 earlier;  // in the tiles before
  int before;       // in this tile's threads before
  int own;          // in this tile
};

// Calls f(slot, is head, fold before the item, fold with it), where bit i of `heads` marks slot i; f may overwrite the
// slot. link(the tile's total) returns the fold of all before the tile. The tile is not empty, and if nothing is before
// it, it starts with a head, whose fold before is junk.
template <class G, class T, int I, class Op, class Link, class F>
TEAMPRIM_DETAIL_FN HeadCounts scan_runs_of_tile(const G& g, const Items<T, I>& x, unsigned heads, int count,
                                                const Op& op, const Link& link, const F& f) {
  const auto step = [&](int i, const T& before) {
    return (heads >> i & 1U) != 0 ? x[i] : static_cast<T>(op(before, x[i]));
  };
  Items<Segment<T>, 1> own;
  own[0] = {x[0], count_ones(heads)};
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    if (i > 0) own[0].value = step(i, own[0].value);
  });

  const Segmented<Op> join{op};
  using Local = Fold<Segment<T>, Segmented<Op>>;
  HeadCounts counts{};
  const Local total = scan_chunks<ScanKind::Exclusive, 1, true>(
      g, own, 1, ceil_div(count, I), join, Local{}, 1, [&](const Segment<T>& all) {
        const Fold<LongSegment<T>, Segmented<Op>> before = link(LongSegment<T>{all.value, all.heads});
        counts.earlier = before.started() ? before.value().heads : 0;
        return Local(Segment<T>{before.started() ? before.value().value : all.value, 0});
      });
  counts.before = own[0].heads;
  counts.own = total.value().heads;

  T fold = own[0].value;
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const T before = fold;
    fold = step(i, before);
    f(i, (heads >> i & 1U) != 0, before, fold);
  });
  return counts;
}

template <int ItemBytes, class T, int KeptBytes = 0>
struct RunTileBody
    : TeamBody<tuning::run_threads<ItemBytes>,
               larger(tuning::run_threads<ItemBytes>* tuning::run_items<ItemBytes>* ItemBytes, 32 * size_v<Segment<T>>),
               round_up(Chain<LongSegment<T>>::kept_bytes + 0, 16) + KeptBytes> {
  static constexpr int items = tuning::run_items<ItemBytes>;
  static constexpr int tile = tuning::run_threads<ItemBytes> * items;
  static constexpr int chain_bytes = round_up(Chain<LongSegment<T>>::kept_bytes + 0, 16);
};

template <class T, class Keys, class Values, class KeysOut, class ValuesOut, class Op, class Total>
struct ReduceRunsBody : RunTileBody<larger(size_v<T>, size_v<ItemOf<Keys>>), T> {
  using Base = RunTileBody<larger(size_v<T>, size_v<ItemOf<Keys>>), T>;
  using Base::items;
  using Key = ItemOf<Keys>;
  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Op op;
  Total total;
  Chain<LongSegment<T>> chain;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, keys, team, Base::tile);
    prefetch_ahead(g, values, team, Base::tile);
    char* const kept = Base::template kept<char>(g);
    const int number = chain.ticket(g, kept);
    const Index64 first = Index64{number} * Base::tile;
    const int count = count_from(first, keys.size(), Base::tile);
    Items<Key, items> own_keys;
    Items<T, items> x;
    load_converted(g, keys.window(first, count), own_keys);
    load_converted(g, values.window(first, count), x);
    const bool opens = g.rank() == 0 && StartsRun<const Keys&>{keys}(first);

    unsigned heads = 0;
    each_with_neighbour<Side::Left>(
        g, own_keys, count, [&](int i, int /*at*/, const Key& left) { heads |= left == own_keys[i] ? 0U : 1U << i; },
        [&](int /*slot*/) { heads |= opens ? 1U : 0U; });
    // A head takes the total of the run before it.

    T last = x[0];
    const HeadCounts counts = scan_runs_of_tile(
        g, x, heads, count, op,
        [&](const LongSegment<T>& all) { return chain.before(g, kept, number, all, Segmented<Op>{op}, {}); },
        [&](int i, bool /*head*/, const T& before, const T& upto) {
          x[i] = before;
          last = upto;
        });
    write_heads(g, own_keys, heads, counts, keys_out, counts.earlier);
    write_heads(g, x, heads, counts, values_out, counts.earlier - 1);
    if (number == teams - 1 && g.rank() == (count - 1) / items) {
      const Index64 runs = counts.earlier + counts.own;
      if (runs <= values_out.size()) values_out.put(runs - 1, last);
      total.put(0, runs);
    }
  }

  // Compacts in scratch first, so that neighbouring threads write neighbouring items.
  template <class G, class Item, int I, class Out>
  TEAMPRIM_DETAIL_FN static void write_heads(const G& g, const Items<Item, I>& x, unsigned heads,
                                             const HeadCounts& counts, const Out& out, Index64 first) {
    Item* const staged = g.template scratch<Item>();
    int place = counts.before;
    each_slot<I>([&](int i) {
      if ((heads >> i & 1U) != 0) staged[place++] = x[i];
    });
    g.sync();
    const int skipped = first < 0 ? 1 : 0;
    const auto target = out.window(first + skipped, count_from(first + skipped, out.size(), counts.own - skipped));
    for (int i = g.rank(); i < target.size(); i += g.size()) target.put(i, staged[i + skipped]);
    g.sync();
  }
};

// Writes each run's first key and its fold, as far as they fit, and the number of runs. There is at least one key.
template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op, class Total>
void reduce_runs_view(Runner<Exec>& run, const Keys& keys, const Values& values, const KeysOut& keys_out,
                      const ValuesOut& values_out, const Op& op, const Total& total) {
  using Body = ReduceRunsBody<T, Keys, Values, KeysOut, ValuesOut, Op, Total>;
  const Index64 tiles = tiles_for(keys.size(), Body::tile);
  run.teams("runs", tiles, Body{{}, keys, values, keys_out, values_out, op, total, Chain<LongSegment<T>>(run, tiles)});
}

}  // namespace teamprim::detail::cuda
