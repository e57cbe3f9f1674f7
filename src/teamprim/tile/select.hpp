// Stable selection within a tile. Each call returns the number of items chosen. Tag: Select<T>.
#pragma once

#include <teamprim/tile/adjacent.hpp>

namespace teamprim {

/// The tile shrinks to the items with pred(item).
template <class Policy, class T, class Geometry, class Arrangement, class Pred>
TEAMPRIM_DETAIL_FN int keep_if(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile, const Pred& pred) {
  using namespace detail;
  const auto g = enter_with<Select<T>>(team, tile);
  const UserCode guard(g, pred);
  const auto blocked = hold(team, tile);
  const auto& x = blocked.items();
  const auto keep = [&](int i) { return static_cast<bool>(pred(x[i])); };
  return Inside::resize(tile, keep_items<Policy::items_per_thread>(g, tile.size(), keep, blocked.items()));
}

/// The items with pred(item) come first, and both sides keep their order.
template <class Policy, class T, class Geometry, class Arrangement, class Pred>
TEAMPRIM_DETAIL_FN int partition(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile, const Pred& pred) {
  using namespace detail;
  const auto g = enter_with<Select<T>>(team, tile);
  const UserCode guard(g, pred);
  const auto blocked = hold(team, tile);
  const auto& x = blocked.items();
  return partition_items(
      g, tile.size(), [&](int i) { return static_cast<bool>(pred(x[i])); }, blocked.items());
}

/// The tile shrinks to the first item of each run of equal neighbours.
template <class Policy, class T, class Geometry, class Arrangement, class Equal = detail::Equal>
TEAMPRIM_DETAIL_FN int unique(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                              const Equal& equal = {}) {
  using namespace detail;
  const auto g = enter_with<Select<T>>(team, tile);
  const UserCode guard(g, equal);
  const auto blocked = hold(team, tile);
  SlotsOf<bool, Policy> heads{};
  flag_changes<Side::Left>(
      g, blocked.items(), tile.size(), [&](const T& a, const T& b) { return !equal(a, b); }, heads);
  const auto keep = [&](int i) { return heads[i]; };
  return Inside::resize(tile, keep_items<Policy::items_per_thread>(g, tile.size(), keep, blocked.items()));
}

}  // namespace teamprim
