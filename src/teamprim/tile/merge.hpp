// Stable merges of two sorted tiles, in place: `a` takes as many of the merged items as a tile
// holds, and `b` the rest. Among equal keys those of `a` come first. Both tiles of keys must fit
// into level-0 scratch together. Tag: Merge<Key>, or Merge<Key, Value> for pairs.
#pragma once

#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

template <class A, class B>
TEAMPRIM_DETAIL_FN void refill(A& a, B& b) {
  const int total = a.size() + b.size();
  Inside::resize(b, total - Inside::resize(a, lesser(total, A::capacity)));
}

}  // namespace detail

template <class Policy, class Key, class Geometry, class A, class B, class Order = Less>
TEAMPRIM_DETAIL_FN void merge(const TileTeam<Policy>& team, Tile<Key, Geometry, A>& a,
                              Tile<Key, Geometry, B>& b, const Order& order = {}) {
  using namespace detail;
  const auto g = enter_with<Merge<Key>>(team, a, b);
  detail::check_order<Key>(order);
  const auto guard = user_code<Order, Key>(g);
  const auto left = hold(team, a);
  const auto right = hold(team, b);
  SlotsOf<NoValue, Policy> none{};
  merge_items(g, left.items(), none, a.size(), right.items(), none, b.size(), order);
  detail::refill(a, b);
}

template <class Policy, class Key, class Value, class Geometry, class A, class AV, class B,
          class BV, class Order = Less>
TEAMPRIM_DETAIL_FN void merge_by_key(const TileTeam<Policy>& team, Tile<Key, Geometry, A>& a,
                                     Tile<Value, Geometry, AV>& a_values, Tile<Key, Geometry, B>& b,
                                     Tile<Value, Geometry, BV>& b_values, const Order& order = {}) {
  using namespace detail;
  const auto g = enter_with<Merge<Key, Value>>(team, a, a_values, b, b_values);
  detail::check_order<Key>(order);
  require_same_size(a, a_values);
  require_same_size(b, b_values);
  const auto guard = user_code<Order, Key>(g);
  const auto left = hold(team, a);
  const auto left_values = hold(team, a_values);
  const auto right = hold(team, b);
  const auto right_values = hold(team, b_values);
  merge_items(g, left.items(), left_values.items(), a.size(), right.items(), right_values.items(),
              b.size(), order);
  detail::refill(a, b);
  detail::refill(a_values, b_values);
}

}  // namespace teamprim
