// Stable sorts of a tile. The order is Less, Greater, Bits, Below or any strict weak
// order.
// Tag: Sort<Key>, or Sort<Key, Value> for pairs.
#pragma once

#include <teamprim/tile/call.hpp>

namespace teamprim {

template <class Policy, class Key, class Geometry, class Arrangement, class Order = Less>
TEAMPRIM_DETAIL_FN void sort(const TileTeam<Policy>& team, Tile<Key, Geometry, Arrangement>& keys,
                             const Order& order = {}) {
  using namespace detail;
  const auto g = enter_with<Sort<Key>>(team, keys);
  detail::check_order<Key>(order);
  const auto guard = user_code<Order, Key>(g);
  SlotsOf<NoValue, Policy> none{};
  sort_items(g, hold(team, keys).items(), none, keys.size(), order);
}

template <class Policy, class Key, class Value, class Geometry, class KeyArrangement,
          class ValueArrangement, class Order = Less>
TEAMPRIM_DETAIL_FN void sort_by_key(const TileTeam<Policy>& team,
                                    Tile<Key, Geometry, KeyArrangement>& keys,
                                    Tile<Value, Geometry, ValueArrangement>& values,
                                    const Order& order = {}) {
  using namespace detail;
  const auto g = enter_with<Sort<Key, Value>>(team, keys, values);
  detail::check_order<Key>(order);
  require_same_size(keys, values);
  const auto guard = user_code<Order, Key>(g);
  const auto blocked_keys = hold(team, keys);
  const auto blocked_values = hold(team, values);
  sort_items(g, blocked_keys.items(), blocked_values.items(), keys.size(), order);
}

/// The positions of the keys in sorted order, ready for gather. It leaves the keys alone.
template <class Policy, class Key, class Geometry, class Arrangement, class Order = Less>
TEAMPRIM_DETAIL_FN auto argsort(const TileTeam<Policy>& team,
                                const Tile<Key, Geometry, Arrangement>& keys,
                                const Order& order = {}) {
  using namespace detail;
  const auto g = enter_with<Sort<Key>>(team, keys);
  detail::check_order<Key>(order);
  const auto guard = user_code<Order, Key>(g);
  SlotsOf<Key, Policy> copy = arranged<Blocked>(team, keys);
  typename Policy::template tile_type<int, Arrangement> positions;
  argsort_items(g, copy, Inside::items(positions), keys.size(), order);
  convert<Blocked, Arrangement>(team, Inside::items(positions),
                                Inside::resize(positions, keys.size()));
  return positions;
}

}  // namespace teamprim
