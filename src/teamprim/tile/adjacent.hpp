// Each item of a tile beside its neighbour. The optional last argument is the neighbour of the item
// at the edge: the last item of the tile before, or the first of the tile after. Tag: Adjacent<T>.
#pragma once

#include <teamprim/core/call_detection.hpp>
#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

// The neighbour from the adjoining tile. -1 may stand for an unsigned item that does not occur.
template <class T, class Outside>
TEAMPRIM_DETAIL_FN T neighbour_as(const Outside& outside) {
  if constexpr (is_integer_v<T> && is_integer_v<Outside> && sizeof(Outside) > sizeof(T)) {
    require(detail::fits<T>(outside) || detail::fits<make_signed_t<T>>(outside),
            "teamprim: a tile's predecessor or successor does not fit its item type.");
  }
  return static_cast<T>(outside);
}

// item = op(item, neighbour). Without an `outside`, the item at the edge stays.
template <Side From, class Policy, class TileType, class Op, class... Outside>
TEAMPRIM_DETAIL_FN void combine_with_neighbour(const TileTeam<Policy>& team, TileType& tile,
                                               const Op& op, const Outside&... outside) {
  using T = typename TileType::value_type;
  static_assert(sizeof...(Outside) <= 1,
                "teamprim: only one neighbour comes from the adjoining tile.");
  const auto g = enter_with<Adjacent<T>>(team, tile);
  require_binary<Op, T>();
  const auto guard = user_code<Op, T>(g);
  const auto blocked = hold(team, tile);
  auto& x = blocked.items();
  const auto combine = [&](int i, const T& other) {
    require_no_narrowing<std::decay_t<decltype(op(x[i], other))>, T>();
    x[i] = static_cast<T>(op(x[i], other));
  };
  each_with_neighbour<From>(
      g, x, tile.size(), [&](int i, int /*at*/, const T& other) { combine(i, other); },
      [&]([[maybe_unused]] int i) { (combine(i, neighbour_as<T>(outside)), ...); });
}

// Flags the blocked items that differ from their neighbour. Without an `outside`, the item at the
// edge is flagged.
template <Side From, class G, class T, int I, class F, class... Outside>
TEAMPRIM_DETAIL_FN void flag_changes(const G& g, const Items<T, I>& x, int count, const F& differs,
                                     Items<bool, I>& flags, const Outside&... outside) {
  static_assert(sizeof...(Outside) <= 1,
                "teamprim: only one neighbour comes from the adjoining tile.");
  const auto flag = [&](int i, int at, const T& other) {
    return From == Side::Left ? teamprim::call_flag(differs, other, x[i], at)
                              : teamprim::call_flag(differs, x[i], other, at + 1);
  };
  each_with_neighbour<From>(
      g, x, count, [&](int i, int at, const T& other) { flags[i] = flag(i, at, other); },
      [&](int i) {
        flags[i] = (flag(i, From == Side::Left ? 0 : count - 1, neighbour_as<T>(outside)) && ...);
      });
}

template <Side From, class Policy, class TileType, class F, class... Outside>
TEAMPRIM_DETAIL_FN auto flag_tile(const TileTeam<Policy>& team, const TileType& tile,
                                  const F& differs, const Outside&... outside) {
  using Arrangement = typename TileType::arrangement;
  const auto g = enter_with<Adjacent<typename TileType::value_type>>(team, tile);
  const auto guard = user_code<F, typename TileType::value_type>(g);
  typename Policy::template tile_type<bool, Arrangement> flags;
  flag_changes<From>(g, arranged<Blocked>(team, tile), tile.size(), differs, Inside::items(flags),
                     outside...);
  convert<Blocked, Arrangement>(team, Inside::items(flags), Inside::resize(flags, tile.size()));
  return flags;
}

}  // namespace detail

/// item[i] = op(item[i], item[i - 1]), by default their difference.
template <class Policy, class T, class Geometry, class Arrangement, class Op = detail::Minus,
          class... Predecessor>
TEAMPRIM_DETAIL_FN void adjacent_difference(const TileTeam<Policy>& team,
                                            Tile<T, Geometry, Arrangement>& tile, const Op& op = {},
                                            const Predecessor&... predecessor) {
  detail::combine_with_neighbour<detail::Side::Left>(team, tile, op, predecessor...);
}

/// item[i] = op(item[i], item[i + 1]), by default their difference.
template <class Policy, class T, class Geometry, class Arrangement, class Op = detail::Minus,
          class... Successor>
TEAMPRIM_DETAIL_FN void adjacent_difference_right(const TileTeam<Policy>& team,
                                                  Tile<T, Geometry, Arrangement>& tile,
                                                  const Op& op = {},
                                                  const Successor&... successor) {
  detail::combine_with_neighbour<detail::Side::Right>(team, tile, op, successor...);
}

/// A tile of bool: differs(item[i - 1], item[i]), or differs(item[i - 1], item[i], i).
template <class Policy, class T, class Geometry, class Arrangement, class F = detail::Differs,
          class... Predecessor>
TEAMPRIM_DETAIL_FN auto head_flags(const TileTeam<Policy>& team,
                                   const Tile<T, Geometry, Arrangement>& tile,
                                   const F& differs = {}, const Predecessor&... predecessor) {
  return detail::flag_tile<detail::Side::Left>(team, tile, differs, predecessor...);
}

/// A tile of bool: differs(item[i], item[i + 1]), or differs(item[i], item[i + 1], i + 1).
template <class Policy, class T, class Geometry, class Arrangement, class F = detail::Differs,
          class... Successor>
TEAMPRIM_DETAIL_FN auto tail_flags(const TileTeam<Policy>& team,
                                   const Tile<T, Geometry, Arrangement>& tile,
                                   const F& differs = {}, const Successor&... successor) {
  return detail::flag_tile<detail::Side::Right>(team, tile, differs, successor...);
}

/// Moves every item one position up; `fill` enters at position 0.
template <class Policy, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void shift_right(
    const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
    const typename Tile<T, Geometry, Arrangement>::value_type& fill) {
  adjacent_difference(team, tile, detail::Second{}, fill);
}

/// Moves every item one position down; `fill` enters at the end.
template <class Policy, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void shift_left(
    const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
    const typename Tile<T, Geometry, Arrangement>::value_type& fill) {
  adjacent_difference_right(team, tile, detail::Second{}, fill);
}

}  // namespace teamprim
