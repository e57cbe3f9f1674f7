// The position that each key would take in a stable sort by one digit: bits [begin, begin + Width)
// of its encoding, in which floats' zeros and NaNs are equated. The order is Less or Greater. Tag:
// Sort<Key>.
#pragma once

#include <teamprim/tile/transform.hpp>

namespace teamprim {
namespace detail {

template <int Width, class Order, class Policy, class TileType, class Report>
TEAMPRIM_DETAIL_FN auto rank_tile(const TileTeam<Policy>& team, const TileType& keys, int begin,
                                  const Report& report) {
  using Key = typename TileType::value_type;
  using Arrangement = typename TileType::arrangement;
  static_assert(Width >= 1 && Width <= 8, "teamprim: a digit of radix_rank has 1 to 8 bits.");
  static_assert(has_encoding_v<Key>,
                "teamprim: radix_rank needs keys with an encoding; specialise KeyTraits.");
  static_assert(is_one_of_v<Order, Less, Greater>,
                "teamprim: the order of radix_rank is Less or Greater.");
  constexpr int flip = std::is_same_v<Order, Greater> ? (1 << Width) - 1 : 0;
  const auto g = enter_with<Sort<Key>>(team, keys);
  require(begin >= 0 && begin < 8 * size_v<Key>,
          "teamprim::radix_rank: the digit must begin inside the key.");
  const auto guard = user_code<Order, Key>(g);
  auto ranks = computed_tile<int, Arrangement>(team, keys.size(), [&](int i, int /*at*/) {
    return static_cast<int>(detail::sort_code(Inside::items(keys)[i]) >> begin &
                            ((1U << Width) - 1)) ^
           flip;
  });
  rank_digits<Width, Arrangement>(
      g, Inside::items(ranks), keys.size(),
      [&](int digit, int start, int /*count*/) { report(digit ^ flip, start); });
  return ranks;
}

}  // namespace detail

/// Returns a tile of int, ready for scatter.
template <int Width, class Policy, class Key, class Geometry, class Arrangement, class Order = Less>
TEAMPRIM_DETAIL_FN auto radix_rank(const TileTeam<Policy>& team,
                                   const Tile<Key, Geometry, Arrangement>& keys, int begin,
                                   const Order& /*order*/ = {}) {
  return detail::rank_tile<Width, Order>(team, keys, begin, [](int /*digit*/, int /*start*/) {});
}

/// Also writes, for each of the 2^Width digits, the number of keys that rank before those with that
/// digit.
template <int Width, class Policy, class Key, class Geometry, class Arrangement, class Order,
          class Offsets>
TEAMPRIM_DETAIL_FN auto radix_rank(const TileTeam<Policy>& team,
                                   const Tile<Key, Geometry, Arrangement>& keys, int begin,
                                   const Order& /*order*/, const Offsets& digit_offsets) {
  using namespace detail;
  if constexpr (is_sequence_v<Offsets>) {
    require(detail::length_of(digit_offsets) >= 1 << Width,
            "teamprim::radix_rank: digit_offsets needs 2^Width entries.");
  }
  const auto out =
      fitted<int>(output_window<typename Policy::execution_space>(digit_offsets, 0, 1 << Width),
                  Site{"radix_rank", "digit_offsets"});
  enter(team).sync();
  return rank_tile<Width, Order>(
      team, keys, begin, [&](int digit, int start) { out.put(digit, lesser(start, keys.size())); });
}

}  // namespace teamprim
