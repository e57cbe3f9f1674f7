// Stable selection within a tile. Each call returns the number of items chosen. Tag: Select<T>.
#pragma once

#include <cstdint>

#include <teamprim/tile/adjacent.hpp>

namespace teamprim {

/// The tile shrinks to the items with pred(item).
template <class Policy, class T, class Geometry, class Arrangement, class Pred>
TEAMPRIM_DETAIL_FN int keep_if(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                               const Pred& pred) {
  using namespace detail;
  const auto g = enter_with<Select<T>>(team, tile);
  require_unary<Pred, T>();
  const auto guard = user_code<Pred, T>(g);
  const auto blocked = hold(team, tile);
  const auto& x = blocked.items();
  const auto keep = [&](int i) { return static_cast<bool>(pred(x[i])); };
  return Inside::resize(
      tile, keep_items<Policy::items_per_thread>(g, tile.size(), keep, blocked.items()));
}

/// Writes the items whose flag is not zero to out[first, ...), and leaves the tile alone. That is
/// faster than keep_if and store. A View or a sink gets as many as fit.
template <class Policy, class Out, class T, class Geometry, class Arrangement, class Flags>
[[nodiscard]] TEAMPRIM_DETAIL_FN int store_flagged(const TileTeam<Policy>& team, const Out& out,
                                                   std::int64_t first,
                                                   const Tile<T, Geometry, Arrangement>& tile,
                                                   const Flags& flags) {
  using namespace detail;
  using From = gpu::ChosenFrom<Arrangement, Policy::threads>;
  const auto g = enter_with<Select<T>>(team, tile, flags);
  require_same_size(tile, flags);
  int room = Policy::tile_size;
  if constexpr (is_sequence_v<Out>) {
    require(first >= 0, "teamprim::store_flagged: `first` is negative.");
    first = lesser(first, detail::length_of(out));
    room = static_cast<int>(lesser<std::int64_t>(detail::length_of(out) - first, room));
  }
  const auto target = fitted<T>(output_window<typename Policy::execution_space>(out, first, room),
                                Site{"store_flagged", "tile"});
  const auto& x = arranged<From>(team, tile);
  const auto& given = arranged<From>(team, flags);
  g.sync();
  const int total = store_chosen<From>(g, target, x, tile.size(),
                                       [&](int i) { return static_cast<bool>(given[i]); });
  g.sync();
  return total;
}

/// The items with pred(item) come first, and both sides keep their order.
template <class Policy, class T, class Geometry, class Arrangement, class Pred>
TEAMPRIM_DETAIL_FN int partition(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                                 const Pred& pred) {
  using namespace detail;
  const auto g = enter_with<Select<T>>(team, tile);
  require_unary<Pred, T>();
  const auto guard = user_code<Pred, T>(g);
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
  require_binary<Equal, T>();
  const auto guard = user_code<Equal, T>(g);
  const auto blocked = hold(team, tile);
  SlotsOf<bool, Policy> heads{};
  flag_changes<Side::Left>(
      g, blocked.items(), tile.size(), [&](const T& a, const T& b) { return !equal(a, b); }, heads);
  const auto keep = [&](int i) { return heads[i]; };
  return Inside::resize(
      tile, keep_items<Policy::items_per_thread>(g, tile.size(), keep, blocked.items()));
}

}  // namespace teamprim
