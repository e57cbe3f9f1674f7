// Scans a tile in place, in its own item type T. The operator need only be associative. Tag:
// Scan<T>.
#pragma once

#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

template <ScanKind Kind, class Policy, class TileType, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_tile(const TileTeam<Policy>& team, TileType& tile, const Op& op,
                                         const Fold<T, Op>& seed) {
  const auto g = enter_with<Scan<T>>(team, tile);
  require_operator<Op, T>();
  const auto guard = user_code<Op, T>(g);
  return scan_items<Kind, typename TileType::arrangement>(g, Inside::items(tile), tile.size(), op,
                                                          seed);
}

}  // namespace detail

template <class Policy, class T, class Geometry, class Arrangement, class Op = Sum>
TEAMPRIM_DETAIL_FN void inclusive_scan(const TileTeam<Policy>& team,
                                       Tile<T, Geometry, Arrangement>& tile, const Op& op = {}) {
  detail::scan_tile<detail::ScanKind::Inclusive>(team, tile, op, detail::Fold<T, Op>{});
}

/// Returns the total with `init` in it, which is the next tile's `init`.
template <class Policy, class T, class Geometry, class Arrangement, class Op, class Init>
TEAMPRIM_DETAIL_FN T inclusive_scan(const TileTeam<Policy>& team,
                                    Tile<T, Geometry, Arrangement>& tile, const Op& op,
                                    const Init& init) {
  return detail::scan_tile<detail::ScanKind::Inclusive>(
             team, tile, op, detail::seed_of<T, Op>("inclusive_scan", init))
      .value();
}

/// Returns the total with `init` in it, which is the next tile's `init`.
template <class Policy, class T, class Geometry, class Arrangement, class Init, class Op = Sum>
TEAMPRIM_DETAIL_FN T exclusive_scan(const TileTeam<Policy>& team,
                                    Tile<T, Geometry, Arrangement>& tile, const Init& init,
                                    const Op& op = {}) {
  return detail::scan_tile<detail::ScanKind::Exclusive>(
             team, tile, op, detail::seed_of<T, Op>("exclusive_scan", init))
      .value();
}

}  // namespace teamprim
