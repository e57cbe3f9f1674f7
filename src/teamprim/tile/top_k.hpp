// The beginning of a tile's stable sort, for any order. Tag: TopK<Key>.
#pragma once

#include <teamprim/tile/call.hpp>

namespace teamprim {

/// `keys` shrinks to its first min(k, size) keys in sorted order. Returns their old positions,
/// ready for gather.
template <class Policy, class Key, class Geometry, class Arrangement, class Order = Less>
TEAMPRIM_DETAIL_FN auto top_k(const TileTeam<Policy>& team, Tile<Key, Geometry, Arrangement>& keys,
                              int k, const Order& order = {}) {
  using namespace detail;
  const auto g = enter_with<TopK<Key>>(team, keys);
  detail::check_order<Key>(order);
  require(k >= 0, "teamprim::top_k: k is negative.");
  const auto guard = user_code<Order, Key>(g);
  const auto blocked = hold(team, keys);
  const int kept = lesser(k, keys.size());
  typename Policy::template tile_type<int, Arrangement> positions;
  if (kept > 0) top_items(g, blocked.items(), Inside::items(positions), keys.size(), kept, order);
  Inside::resize(keys, kept);
  convert<Blocked, Arrangement>(team, Inside::items(positions), Inside::resize(positions, kept));
  return positions;
}

}  // namespace teamprim
