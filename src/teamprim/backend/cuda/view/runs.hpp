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

template <class T>
struct ScannedRuns {
  int heads_before;
  Segment<T> all;
};

// Calls f(slot, is head, fold before the item, fold with it), where bit i of `heads` marks slot i; f may overwrite the
// slot. Unlinked, the folds start at the tile's first item, and the one before that is junk. The tile is not empty.
// Returns the number of heads in the threads before, and the tile's last fold with the number of all its heads.
template <class G, class T, int I, class Op, class Link, class F>
TEAMPRIM_DETAIL_FN ScannedRuns<T> scan_runs_of_tile(const G& g, const Items<T, I>& x, unsigned heads, int count,
                                                    const Op& op, const Link& link, const F& f) {
  const unsigned restarts = heads | (std::is_same_v<Link, Unlinked> && g.rank() == 0 ? 1U : 0U);
  const auto step = [&](int i, const T& before) {
    return (restarts >> i & 1U) != 0 ? x[i] : static_cast<T>(op(before, x[i]));
  };
  Items<Segment<T>, 1> own;
  own[0] = {x[0], count_ones(heads)};
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    if (i > 0) own[0].value = step(i, own[0].value);
  });
  const auto all = scan_chunks<ScanKind::Exclusive, 1, true>(g, own, 1, ceil_div(count, I), Segmented<Op>{op},
                                                             Fold<Segment<T>, Segmented<Op>>{}, 1, link);

  T fold = own[0].value;
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const T before = fold;
    fold = step(i, before);
    f(i, (heads >> i & 1U) != 0, before, fold);
  });
  return {own[0].heads, all.value()};
}

template <class Key, class T, class Values>
struct RunPairs {
  static constexpr int bytes = size_v<Key> + size_v<T>;
  static constexpr tuning::Tiling tiling = tuning::run_pairs<bytes, is_strip_v<Values>>;
  static constexpr int items = tiling.items;
  static constexpr int tile = tiling.threads * items;
  using Body = TeamBody<tiling.threads, larger(tile* bytes, 32 * size_v<Segment<T>>), Chain<LongSegment<T>>::kept_bytes,
                        tiling.teams>;
};

// A tile compacts its heads' keys, and the totals of the runs that they close, in scratch. Only the first of those
// totals depends on the tiles before, so all else is done by the time that it has to wait for them.
template <class T, class Keys, class Values, class KeysOut, class ValuesOut, class Op, class Total>
struct ReduceRunsBody : RunPairs<ItemOf<Keys>, T, Values>::Body {
  using Key = ItemOf<Keys>;
  static constexpr int items = RunPairs<Key, T, Values>::items;
  static constexpr int tile = RunPairs<Key, T, Values>::tile;
  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Op op;
  Total total;
  Chain<LongSegment<T>> chain;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, keys, team, tile);
    prefetch_ahead(g, values, team, tile);
    char* const kept = ReduceRunsBody::template kept<char>(g);
    const int number = chain.ticket(g, kept);
    const Index64 first = Index64{number} * tile;
    const int count = count_from(first, keys.size(), tile);
    const bool opens = g.rank() == 0 && StartsRun<const Keys&>{keys}(first);
    const auto staged = PairBuffer<Key, T>::in({g.scratch(), tile * RunPairs<Key, T, Values>::bytes, true, nullptr, 0});
    // With a constant count, full tiles lose all their guards.
    const Segment<T> own = count == tile ? stage(g, first, tile, opens, staged) : stage(g, first, count, opens, staged);

    const Segmented<Op> join{op};
    auto upto = chain.before(g, kept, number, {own.value, own.heads}, join, {});
    if (teams == 1) g.sync();
    const Index64 earlier = upto.started() ? upto.value().heads : 0;
    const auto own_keys = keys_out.window(earlier, count_from(earlier, keys_out.size(), own.heads));
    g.share(own_keys.size(), [&](int i) { own_keys.put(i, staged.keys[i]); });
    const auto own_values = values_out.window(earlier, count_from(earlier, values_out.size(), own.heads - 1));
    g.share(own_values.size(), [&](int i) { own_values.put(i, staged.values[i + 1]); });
    if (g.rank() != 0) return;
    if (number > 0 && own.heads > 0 && earlier <= values_out.size()) {
      values_out.put(earlier - 1,
                     opens ? upto.value().value : static_cast<T>(op(upto.value().value, staged.values[0])));
    }
    if (number < teams - 1) return;
    upto.add(join, {own.value, own.heads});
    if (upto.value().heads <= values_out.size()) values_out.put(upto.value().heads - 1, upto.value().value);
    total.put(0, upto.value().heads);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN Segment<T> stage(const G& g, Index64 first, int count, bool opens,
                                      const PairBuffer<Key, T>& staged) const {
    Items<Key, items> own_keys;
    Items<T, items> x;
    load_converted(g, keys.window(first, count), own_keys);
    load_converted(g, values.window(first, count), x);
    unsigned heads = 0;
    each_with_neighbour<Side::Left>(
        g, own_keys, count, [&](int i, int /*at*/, const Key& left) { heads |= left == own_keys[i] ? 0U : 1U << i; },
        [&](int /*slot*/) { heads |= opens ? 1U : 0U; });
    const auto scanned =
        scan_runs_of_tile(g, x, heads, count, op, Unlinked{},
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

// Writes each run's first key and its fold, as far as they fit, and the number of runs. There is at least one key.
template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op, class Total>
void reduce_runs_view(Runner<Exec>& run, const Keys& keys, const Values& values, const KeysOut& keys_out,
                      const ValuesOut& values_out, const Op& op, const Total& total) {
  using Body = ReduceRunsBody<T, Keys, Values, KeysOut, ValuesOut, Op, Total>;
  const Index64 tiles = tiles_for(keys.size(), Body::tile);
  run.teams("runs", tiles, Body{{}, keys, values, keys_out, values_out, op, total, Chain<LongSegment<T>>(run, tiles)});
}

}  // namespace teamprim::detail::cuda
