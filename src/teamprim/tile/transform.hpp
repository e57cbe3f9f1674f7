// Tiles that are computed, and loops over two tiles. They need no tag.
#pragma once

#include <cstdint>

#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

template <class Policy>
TEAMPRIM_DETAIL_FN int checked_count(std::int64_t count) {
  require(count >= 0 && count <= Policy::tile_size,
          "teamprim::make_tile: count must lie between 0 and the tile size.");
  return static_cast<int>(count);
}

// A tile of f(slot, position).
template <class T, class Arrangement, class Policy, class F>
TEAMPRIM_DETAIL_FN auto computed_tile(const TileTeam<Policy>& team, int count, const F& f) {
  typename Policy::template tile_type<T, Arrangement> tile;
  fill_items<Arrangement>(enter(team), Inside::items(tile), count, f);
  Inside::resize(tile, count);
  return tile;
}

}  // namespace detail

/// The blocked tile f(0), ..., f(count - 1).
template <class Policy, class F>
TEAMPRIM_DETAIL_FN auto make_tile(const TileTeam<Policy>& team, std::int64_t count, const F& f) {
  using namespace detail;
  static_assert(takes<F, int>(), "teamprim: the functor of make_tile takes a position.");
  const auto g = enter(team);
  const auto guard = user_code<F>(g);
  return computed_tile<std::decay_t<std::invoke_result_t<const F&, int>>, Blocked>(
      team, checked_count<Policy>(count), [&](int /*slot*/, int at) { return f(at); });
}

/// The blocked tile of each thread's own items.
template <class Policy, class T, std::size_t N>
TEAMPRIM_DETAIL_FN auto make_tile(const TileTeam<Policy>& team, const T (&own)[N],
                                  std::int64_t count = Policy::tile_size) {
  static_assert(N == Policy::items_per_thread,
                "teamprim: a thread's own items are an array of Policy::items_per_thread.");
  return detail::computed_tile<T, Blocked>(team, detail::checked_count<Policy>(count),
                                           [&](int i, int /*at*/) { return own[i]; });
}

/// The tile of f(item), in the same arrangement.
template <class Policy, class T, class Geometry, class Arrangement, class F>
TEAMPRIM_DETAIL_FN auto transform(const TileTeam<Policy>& team,
                                  const Tile<T, Geometry, Arrangement>& tile, const F& f) {
  using namespace detail;
  require_unary<F, T>();
  const auto g = enter(team, tile);
  const auto guard = user_code<F>(g);
  return computed_tile<std::decay_t<std::invoke_result_t<const F&, const T&>>, Arrangement>(
      team, tile.size(), [&](int i, int /*at*/) { return f(Inside::items(tile)[i]); });
}

/// Calls f(position, item of a, item of b) for two tiles of one size. It may change the items of a
/// tile that is not const.
template <class Policy, class A, class B, class F>
TEAMPRIM_DETAIL_FN void for_each(const TileTeam<Policy>& team, A&& a, B&& b, const F& f) {
  using namespace detail;
  using Arrangement = typename std::decay_t<A>::arrangement;
  const auto g = enter(team, a, b);
  require_same_size(a, b);
  const auto guard = user_code<F>(g);
  const auto walk = [&](auto& of_b) {
    each_item<Arrangement, Policy::items_per_thread>(
        g, a.size(), [&](int i, int at) { f(at, Inside::items(a)[i], of_b[i]); });
  };
  if constexpr (std::is_const_v<std::remove_reference_t<B>>) {
    const auto& of_b = arranged<Arrangement>(team, b);
    walk(of_b);
  } else {
    walk(hold<Arrangement>(team, b).items());
  }
}

}  // namespace teamprim
