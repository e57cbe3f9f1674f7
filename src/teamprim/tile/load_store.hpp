// Moves tiles between memory and the team, by the method of the policy's Load<T, Access> and
// Store<T, Access>.
//
// Any length and alignment works. The source may be a View of rank 1 or a lazy sequence, and the
// target a View or a sink; the forms with `first` also take pointers and random-access iterators.
#pragma once

#include <cstdint>

#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

template <class Sequence>
TEAMPRIM_DETAIL_FN void require_range([[maybe_unused]] const Sequence& sequence,
                                      [[maybe_unused]] std::int64_t first,
                                      [[maybe_unused]] int count,
                                      [[maybe_unused]] const char* message) {
  if constexpr (is_sequence_v<Sequence>)
    require((count == 0) | ((first >= 0) & (first <= detail::length_of(sequence) - count)),
            message);
}

template <class Policy>
TEAMPRIM_DETAIL_FN std::int64_t own_place(const TileTeam<Policy>& team) {
  return std::int64_t{team.member().league_rank()} * Policy::tile_size;
}

template <class Policy, class In>
TEAMPRIM_DETAIL_FN auto load_tile(const TileTeam<Policy>& team, const In& in, std::int64_t first,
                                  int count) {
  const auto source =
      input_window<typename Policy::execution_space, std::decay_t<const In>>(in, first, count);
  using T = typename decltype(source)::value_type;
  constexpr int listed = TagsOf<Policy>::template load_method<T>;
  static_assert(listed >= 0, "teamprim: add Load<T> to the tags of the TilePolicy.");
  constexpr auto method =
      static_cast<Access>(listed >= 0 ? listed : static_cast<int>(Access::Direct));

  typename Policy::template tile_type<T, LoadedAs<method>> tile;
  const auto g = enter(team);
  g.sync();
  load_items<method>(g, source, Inside::items(tile));
  g.sync();
  Inside::resize(tile, count);
  return tile;
}

}  // namespace detail

/// Items [first, first + count), where count is at most the tile size.
template <class Policy, class In>
TEAMPRIM_DETAIL_FN auto load(const TileTeam<Policy>& team, const In& in, std::int64_t first,
                             std::int64_t count) {
  detail::require(count >= 0 && count <= Policy::tile_size,
                  "teamprim::load: count must lie between 0 and the tile size.");
  detail::require_range(in, first, static_cast<int>(count),
                        "teamprim::load: [first, first + count) leaves the input.");
  return detail::load_tile(team, in, first, static_cast<int>(count));
}

/// Tile number league_rank. The last one may be short, and those after it are empty.
template <class Policy, class In>
TEAMPRIM_DETAIL_FN auto load(const TileTeam<Policy>& team, const In& in) {
  detail::refuse_look_alikes<In>();
  static_assert(
      detail::is_sequence_v<In>,
      "teamprim: a pointer or iterator has no length; call load(team, in, first, count).");
  if constexpr (detail::is_generated_v<In>)
    detail::require(detail::length_of(in) >= 0, "teamprim::load: the input's length is negative.");
  const std::int64_t first = detail::lesser(detail::own_place(team), detail::length_of(in));
  const std::int64_t count =
      detail::lesser<std::int64_t>(detail::length_of(in) - first, Policy::tile_size);
  return detail::load_tile(team, in, first, static_cast<int>(count));
}

/// Writes out[first, first + tile.size()). The tag may name the tile's item type or the output's.
template <class Policy, class Out, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void store(const TileTeam<Policy>& team, const Out& out, std::int64_t first,
                              const Tile<T, Geometry, Arrangement>& tile) {
  using namespace detail;
  require_range(out, first, tile.size(), "teamprim::store: the tile would leave the output.");
  const auto target = output_window<typename Policy::execution_space>(out, first, tile.size());
  using Item = ItemOr<decltype(target), T>;
  constexpr int for_tile = TagsOf<Policy>::template store_method<T>;
  constexpr int for_output = TagsOf<Policy>::template store_method<Item>;
  static_assert(for_tile >= 0 || for_output >= 0,
                "teamprim: add Store<T> to the tags of the TilePolicy.");
  require_no_narrowing<T, Item>();

  const auto g = enter(team, tile);
  if constexpr (may_not_fit_v<T, Item>)
    tile.for_each([](int /*at*/, T x) { detail::fit<Item>(x, Site{"store", "tile"}); });
  g.sync();
  if constexpr (for_tile >= 0) {
    store_items<static_cast<Access>(for_tile), Arrangement>(g, target, Inside::items(tile));
  } else if constexpr (for_output >= 0) {
    SlotsOf<Item, Policy> converted;
    fill_items<Arrangement>(g, converted, tile.size(), [&](int i, int /*at*/) {
      return static_cast<Item>(Inside::items(tile)[i]);
    });
    store_items<static_cast<Access>(for_output), Arrangement>(g, target, converted);
  }
  g.sync();
}

template <class Policy, class Item, std::size_t N, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void store(const TileTeam<Policy>& team, Item (&out)[N], std::int64_t first,
                              const Tile<T, Geometry, Arrangement>& tile) {
  store(team, &out[0], first, tile);
}

/// Writes to the place of tile number league_rank.
template <class Policy, class Out, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN void store(const TileTeam<Policy>& team, const Out& out,
                              const Tile<T, Geometry, Arrangement>& tile) {
  store(team, out, detail::own_place(team), tile);
}

}  // namespace teamprim
