// Scans and reductions that start anew wherever a tile of head flags is not zero, and at position
// 0.
#pragma once

#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

// Scans x from each slot with is_head(slot) on, with `seed` before each segment.
template <ScanKind Kind, class Arrangement, class G, class T, int I, class IsHead, class Op>
TEAMPRIM_DETAIL_FN void scan_from_heads(const G& g, Items<T, I>& x, int count,
                                        const IsHead& is_head, const Op& op,
                                        const Fold<T, Op>& seed) {
  Items<Segment<T>, I> segments;
  fill_items<Arrangement>(g, segments, count, [&](int i, int at) {
    const bool head = at == 0 || is_head(i);
    Fold<T, Op> value = head ? seed : Fold<T, Op>{};
    value.add(op, x[i]);
    return Segment<T>{value.value(), head ? 1 : 0};
  });
  Fold<Segment<T>, Segmented<Op>> start;
  if constexpr (Kind == ScanKind::Exclusive) start = decltype(start)(Segment<T>{seed.value(), 0});
  scan_items<Kind, Arrangement>(g, segments, count, Segmented<Op>{op}, start);
  each_item<Arrangement, I>(g, count, [&](int i, int /*at*/) {
    x[i] = Kind == ScanKind::Exclusive && is_head(i) ? seed.value() : segments[i].value;
  });
}

// Shrinks blocked items to one result per segment, and returns their number.
template <class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN int reduce_from_heads(const G& g, Items<T, I>& x, int count,
                                         const Items<bool, I>& heads, const Op& op) {
  Items<bool, I> results{};
  if constexpr (is_in_order_v<Op>) {
    fold_runs_in_order(g, x, heads, count, op.op, results);
  } else {
    scan_from_heads<ScanKind::Inclusive, Blocked>(
        g, x, count, [&](int i) { return heads[i]; }, op, Fold<T, Op>{});
    each_with_neighbour<Side::Right>(
        g, heads, count, [&](int i, int /*at*/, bool next) { results[i] = next; },
        [&](int i) { results[i] = true; });
  }
  return keep_items<I>(
      g, count, [&](int i) { return results[i]; }, x);
}

template <ScanKind Kind, class Policy, class TileType, class Heads, class T, class Op>
TEAMPRIM_DETAIL_FN void segmented_scan_tile(const TileTeam<Policy>& team, TileType& tile,
                                            const Heads& heads, const Op& op,
                                            const Fold<T, Op>& seed) {
  using Arrangement = typename TileType::arrangement;
  const auto g = enter_with<Scan<T>>(team, tile, heads);
  require_same_size(tile, heads);
  require_operator<Op, T>();
  const auto guard = user_code<Op, T, typename Heads::value_type>(g);
  const auto& flags = arranged<Arrangement>(team, heads);
  scan_from_heads<Kind, Arrangement>(
      g, Inside::items(tile), tile.size(), [&](int i) { return static_cast<bool>(flags[i]); }, op,
      seed);
}

}  // namespace detail

/// Tag: Scan<T>.
template <class Policy, class T, class Geometry, class Arrangement, class Heads, class Op = Sum>
TEAMPRIM_DETAIL_FN void segmented_inclusive_scan(const TileTeam<Policy>& team,
                                                 Tile<T, Geometry, Arrangement>& tile,
                                                 const Heads& heads, const Op& op = {}) {
  detail::segmented_scan_tile<detail::ScanKind::Inclusive>(team, tile, heads, op,
                                                           detail::Fold<T, Op>{});
}

/// Every segment starts from `init`. Tag: Scan<T>.
template <class Policy, class T, class Geometry, class Arrangement, class Heads, class Init,
          class Op = Sum>
TEAMPRIM_DETAIL_FN void segmented_exclusive_scan(const TileTeam<Policy>& team,
                                                 Tile<T, Geometry, Arrangement>& tile,
                                                 const Heads& heads, const Init& init,
                                                 const Op& op = {}) {
  detail::segmented_scan_tile<detail::ScanKind::Exclusive>(
      team, tile, heads, op, detail::seed_of<T, Op>("segmented_exclusive_scan", init));
}

/// The tile shrinks to one result per segment; returns their number. Tags: Reduce<T> and Select<T>.
template <class Policy, class T, class Geometry, class Arrangement, class Heads, class Op = Sum>
TEAMPRIM_DETAIL_FN int segmented_reduce(const TileTeam<Policy>& team,
                                        Tile<T, Geometry, Arrangement>& tile, const Heads& heads,
                                        const Op& op = {}) {
  using namespace detail;
  static_assert(!is_in_order_v<Op>, "teamprim: only reduce_by_key takes InOrder.");
  require_tag<TagsOf<Policy>>(Reduce<T>{});
  const auto g = enter_with<Select<T>>(team, tile, heads);
  require_same_size(tile, heads);
  require_operator<Op, T>();
  const auto guard = user_code<Op, T, typename Heads::value_type>(g);
  const auto& given = arranged<Blocked>(team, heads);
  SlotsOf<bool, Policy> flags;
  fill_items<Blocked>(g, flags, tile.size(),
                      [&](int i, int /*at*/) { return static_cast<bool>(given[i]); });
  const auto blocked = hold(team, tile);
  return Inside::resize(tile, reduce_from_heads(g, blocked.items(), tile.size(), flags, op));
}

}  // namespace teamprim
