// Scans and reductions over runs of equal neighbouring keys, compared with ==. Tag: ByKey<Key, T>.
#pragma once

#include <teamprim/tile/adjacent.hpp>
#include <teamprim/tile/segmented.hpp>

namespace teamprim {

/// Scans the values in place, anew for each run.
template <class Policy, class Key, class T, class Geometry, class KeyArrangement, class Arrangement,
          class Op = Sum>
TEAMPRIM_DETAIL_FN void inclusive_scan_by_key(const TileTeam<Policy>& team,
                                              const Tile<Key, Geometry, KeyArrangement>& keys,
                                              Tile<T, Geometry, Arrangement>& values,
                                              const Op& op = {}) {
  using namespace detail;
  const auto g = enter_with<ByKey<Key, T>>(team, keys, values);
  require_same_size(keys, values);
  require_operator<Op, T>();
  const auto guard = user_code<Op, Key, T>(g);
  SlotsOf<bool, Policy> heads{};
  flag_changes<Side::Left>(g, arranged<Blocked>(team, keys), keys.size(), Differs{}, heads);
  scan_from_heads<ScanKind::Inclusive, Blocked>(
      g, hold(team, values).items(), values.size(), [&](int i) { return heads[i]; }, op,
      Fold<T, Op>{});
}

/// Both tiles shrink to one item per run: its first key and its total. Returns the number of runs.
/// InOrder{op} folds each run strictly from the left.
template <class Policy, class Key, class T, class Geometry, class KeyArrangement, class Arrangement,
          class Op = Sum>
TEAMPRIM_DETAIL_FN int reduce_by_key(const TileTeam<Policy>& team,
                                     Tile<Key, Geometry, KeyArrangement>& keys,
                                     Tile<T, Geometry, Arrangement>& values, const Op& op = {}) {
  using namespace detail;
  const auto g = enter_with<ByKey<Key, T>>(team, keys, values);
  require_same_size(keys, values);
  require_operator<Op, T>();
  const auto guard = user_code<Op, Key, T>(g);
  const auto blocked_keys = hold(team, keys);
  const auto blocked_values = hold(team, values);
  SlotsOf<bool, Policy> heads{};
  flag_changes<Side::Left>(g, blocked_keys.items(), keys.size(), Differs{}, heads);
  keep_items<Policy::items_per_thread>(
      g, keys.size(), [&](int i) { return heads[i]; }, blocked_keys.items());
  const int runs = reduce_from_heads(g, blocked_values.items(), values.size(), heads, op);
  Inside::resize(keys, runs);
  return Inside::resize(values, runs);
}

}  // namespace teamprim
