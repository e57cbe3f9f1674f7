// Scan by key: the segmented scan, with heads found by comparing neighbouring keys.
#pragma once

#include <teamprim/backend/gpu/view/by_key.hpp>

namespace teamprim::detail::gpu {

template <class Key, class T, bool InMemory = false>
struct KeyedShape {
  static constexpr int widest = larger(size_v<Key>, size_v<T>);
  static constexpr int threads = tuning::run_threads<widest>;
  static constexpr int items = tuning::keyed_scan_items<size_v<Key>, size_v<T>>;
  static constexpr int tile = threads * items;
  using Body =
      TeamBody<threads,
               largest_of(tile* size_v<T>, per_warp_bytes<Segment<T>>(threads),
                          per_warp_bytes<Key>(threads)),
               Prefixes<Segment<T, bool>>::kept_bytes, tuning::run_teams<widest, InMemory>>;
};

template <class Keys, class In, class T, class Op>
struct KeyedTileBody : KeyedShape<ItemOf<Keys>, T, is_span_v<Keys> && is_span_v<In>>::Body {
  using Shape = KeyedShape<ItemOf<Keys>, T>;
  Keys keys;
  In in;
  Op op;
  Fold<T, Op> seed;

  // Returns this thread's heads as bits.
  template <class G>
  TEAMPRIM_DETAIL_FN unsigned load(const G& g, Index64 first, int count,
                                   Items<T, Shape::items>& x) const {
    Items<ItemOf<Keys>, Shape::items> own_keys;
    const unsigned heads =
        load_runs(g, keys.window(first, count), in.window(first, count),
                  g.rank() == 0 && StartsRun<const Keys&>{keys}(first), own_keys, x);
    seed_heads(x, heads, op, seed);
    return heads;
  }
};

template <class Keys, class In, class T, class Op, class Totals>
struct KeyedTotalsBody : KeyedTileBody<Keys, In, T, Op> {
  using Shape = KeyedShape<ItemOf<Keys>, T>;
  Totals totals;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    Items<T, Shape::items> x;
    const unsigned heads = this->load(g, Index64{team} * Shape::tile, Shape::tile, x);
    const Segment<T> own = last_run_of_tile(g, x, heads, Shape::tile, this->op);
    if (g.rank() == 0) totals[team] = {own.value, own.heads > 0};
  }
};

template <ScanKind Kind, class Keys, class In, class Out, class T, class Op>
struct KeyedScanBody : KeyedTileBody<Keys, In, T, Op> {
  using Shape = KeyedShape<ItemOf<Keys>, T>;
  Out out;
  Prefixes<Segment<T, bool>> prefixes;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    prefetch_ahead(g, this->keys, team, Shape::tile);
    prefetch_ahead(g, this->in, team, Shape::tile);
    char* const kept = KeyedScanBody::template kept<char>(g);
    const int number = prefixes.tile_id(g, kept, team);
    const Index64 first = Index64{number} * Shape::tile;
    const int count = count_from(first, this->keys.size(), Shape::tile);
    Items<T, Shape::items> x;
    const unsigned heads = this->load(g, first, count, x);
    scan_linked_runs<Kind>(g, x, heads, count, this->op, this->seed, prefixes, kept, number);
    store_items<Access::Transpose, Blocked>(g, out.window(first, count), x);
  }
};

template <ScanKind Kind, class Exec, class Keys, class In, class Out, class T, class Op>
void scan_runs_view(Runner<Exec>& runner, const Keys& keys, const In& in, const Out& out,
                    const Op& op, const Fold<T, Op>& seed) {
  using Tiles = KeyedTileBody<Keys, In, T, Op>;
  const Tiles tiles{{}, keys, in, op, seed};
  const Index64 count = ceil_div(keys.size(), Tiles::Shape::tile);
  const auto prefixes = prefixes_of(
      runner, count, Segmented<Op>{op}, Fold<Segment<T, bool>, Segmented<Op>>{}, [&](auto totals) {
        return KeyedTotalsBody<Keys, In, T, Op, decltype(totals)>{tiles, totals};
      });
  runner.teams("scan", count, KeyedScanBody<Kind, Keys, In, Out, T, Op>{tiles, out, prefixes});
}

}  // namespace teamprim::detail::gpu
