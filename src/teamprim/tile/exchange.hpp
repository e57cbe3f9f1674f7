// Moves a tile's items between threads and between positions. Tag: Exchange<T>.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/checksum.hpp>
#include <teamprim/tile/transform.hpp>

namespace teamprim {
namespace detail {

template <class Index>
TEAMPRIM_DETAIL_FN bool is_position(Index index, int count) {
  static_assert(is_integral_v<Index>, "teamprim: ranks and positions are integers.");
  return static_cast<make_unsigned_t<std::common_type_t<Index, int>>>(index) <
         static_cast<unsigned>(count);
}

}  // namespace detail

/// The same sequence in the arrangement To.
template <class To, class Policy, class T, class Geometry, class From>
TEAMPRIM_DETAIL_FN auto exchange(const TileTeam<Policy>& team,
                                 const Tile<T, Geometry, From>& tile) {
  using namespace detail;
  enter_with<Exchange<T>>(team, tile);
  const auto& x = arranged<To>(team, tile);
  return computed_tile<T, To>(team, tile.size(), [&](int i, int /*at*/) { return x[i]; });
}

/// Item i goes to position ranks[i]. Ranks that are not a permutation abort.
template <class Policy, class T, class Geometry, class Arrangement, class Ranks>
TEAMPRIM_DETAIL_FN void scatter(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                                const Ranks& ranks) {
  using namespace detail;
  const auto g = enter_with<Exchange<T>>(team, tile, ranks);
  require_same_size(tile, ranks);
  const auto to =
      arranged<Arrangement>(team, ranks);  // a copy, since the ranks may be the tile itself
  bool inside = true;
  Checksum named;
  each_item<Arrangement, Policy::items_per_thread>(g, tile.size(), [&](int i, int at) {
    inside &= is_position(to[i], tile.size());
    named.add(static_cast<std::uint32_t>(to[i]));
    named.remove(at);
  });
  require(inside,
          "teamprim::scatter: ranks has an entry outside the tile, whose positions count from 0.");
  require(named.balances(g),
          "teamprim::scatter: ranks names a position twice; it must be a permutation.");
  scatter_items<Arrangement>(g, Inside::items(tile), tile.size(),
                             [&](int i) { return static_cast<int>(to[i]); });
}

/// Item i becomes the old item at positions[i], and the tile takes the size of `positions`. They
/// may repeat; one outside the tile aborts.
template <class Policy, class T, class Geometry, class Arrangement, class Positions>
TEAMPRIM_DETAIL_FN void gather(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                               const Positions& positions) {
  using namespace detail;
  const auto g = enter_with<Exchange<T>>(team, tile, positions);
  const auto from = arranged<Arrangement>(team, positions);
  bool inside = true;
  each_item<Arrangement, Policy::items_per_thread>(
      g, positions.size(), [&](int i, int /*at*/) { inside &= is_position(from[i], tile.size()); });
  require(
      inside,
      "teamprim::gather: positions has an entry outside the tile, whose positions count from 0.");
  gather_items<Arrangement>(g, Inside::items(tile), tile.size(), positions.size(),
                            [&](int i, int /*at*/) { return static_cast<int>(from[i]); });
  Inside::resize(tile, positions.size());
}

/// Item i becomes the old item at i - distance, or `fill` if there is none. The distance may be
/// negative.
template <class Policy, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void shift(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                              int distance,
                              const typename Tile<T, Geometry, Arrangement>::value_type& fill) {
  using namespace detail;
  const auto g = enter_with<Exchange<T>>(team, tile);
  const int size = tile.size();
  const int by = clamped(distance, -size, size);
  gather_items<Arrangement>(g, Inside::items(tile), size, size,
                            [&](int /*slot*/, int at) { return at - by; });
  tile.for_each([&](int at, T& item) {
    if (at < by || at - by >= size) item = fill;
  });
}

/// The same, with the items that leave one end entering at the other.
template <class Policy, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void rotate(const TileTeam<Policy>& team, Tile<T, Geometry, Arrangement>& tile,
                               int distance) {
  using namespace detail;
  const auto g = enter_with<Exchange<T>>(team, tile);
  const int size = tile.size();
  if (size == 0) return;
  const int rest = distance % size;
  const int by = rest < 0 ? rest + size : rest;
  gather_items<Arrangement>(g, Inside::items(tile), size, size, [&](int /*slot*/, int at) {
    return at < by ? at - by + size : at - by;
  });
}

/// The item at `position`, in every thread. Adjacent<T> is enough for this one.
template <class Policy, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN T broadcast(const TileTeam<Policy>& team,
                               const Tile<T, Geometry, Arrangement>& tile, int position) {
  using namespace detail;
  using Tag =
      std::conditional_t<TagsOf<Policy>::template has<Exchange<T>>, Exchange<T>, Adjacent<T>>;
  const auto g = enter_with<Tag>(team, tile);
  require(position >= 0 && position < tile.size(),
          "teamprim::broadcast: the position lies outside the tile.");
  return broadcast_item<Arrangement>(g, Inside::items(tile), position);
}

}  // namespace teamprim
