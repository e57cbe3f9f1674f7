// Reduces a tile to one value, which every thread gets. The operator need only be associative. Tag:
// Reduce<T>, where T is the common type of item and init, and at least int for Sum and Product.
#pragma once

#include <teamprim/tile/call.hpp>
#include <teamprim/tile/transform.hpp>

namespace teamprim {
namespace detail {

template <class Policy, class TileType, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_tile(const TileTeam<Policy>& team, const TileType& tile,
                                           const Op& op, const Fold<T, Op>& seed) {
  const auto g = enter_with<Reduce<T>>(team, tile);
  using Item = typename TileType::value_type;
  const auto guard = user_code<Op, Item, T>(g);
  using Arrangement = typename TileType::arrangement;
  if constexpr (floors_v<Item, T, Op>) {
    const auto floored = computed_tile<T, Arrangement>(team, tile.size(), [&](int i, int /*at*/) {
      return static_cast<T>(larger<Item>(Inside::items(tile)[i], 0));
    });
    return reduce_items<Arrangement>(g, Inside::items(floored), tile.size(), op, seed);
  } else {
    if constexpr (must_fit_v<Item, T, Op>)
      tile.for_each([](int /*at*/, Item x) { detail::fit<T>(x, Site{"reduce", "tile"}); });
    return reduce_items<Arrangement>(g, Inside::items(tile), tile.size(), op, seed);
  }
}

}  // namespace detail

template <class Policy, class T, class Geometry, class Arrangement, class Init, class Op>
TEAMPRIM_DETAIL_FN auto reduce(const TileTeam<Policy>& team,
                               const Tile<T, Geometry, Arrangement>& tile, const Init& init,
                               const Op& op) {
  using Result = detail::Accumulator<T, Init, Op>;
  detail::require_operator<Op, Result, T>();
  return Result(
      detail::reduce_tile(team, tile, op, detail::seed_of<Result, Op>("reduce", init)).value());
}

/// The tag is Reduce<Exact<T>>.
template <class Policy, class Item, class Geometry, class Arrangement, class Init>
TEAMPRIM_DETAIL_FN auto reduce(const TileTeam<Policy>& team,
                               const Tile<Item, Geometry, Arrangement>& tile, const Init& init,
                               const ExactSum& /*op*/) {
  using namespace detail;
  require_exact<void, Item, Init>();
  using T = typename ExactFormat<void, Item, Init>::type;
  const auto g = enter_with<Reduce<Exact<T>>>(team, tile);
  const auto add_in = [&](std::int64_t* sum) {
    return group_exact_sum<T>(g, sum, exact_init<T>(init), [&] {
      add_items_exactly<T, Arrangement>(g, sum, Inside::items(tile), tile.size());
    });
  };
  if constexpr (Policy::scratch_bytes > 0) {
    return add_in(g.template scratch<std::int64_t>());
  } else {
    std::int64_t words[Superaccumulator<T>::words];
    return add_in(words);
  }
}

/// reduce(team, tile[, op]): the operator's identity is the result for an empty tile.
/// reduce(team, tile, init[, op])
template <class Policy, class T, class Geometry, class Arrangement, class OpOrInit = Sum>
TEAMPRIM_DETAIL_FN auto reduce(const TileTeam<Policy>& team,
                               const Tile<T, Geometry, Arrangement>& tile,
                               const OpOrInit& given = {}) {
  if constexpr (std::is_same_v<OpOrInit, ExactSum>) {
    return reduce(team, tile, 0, given);
  } else if constexpr (detail::is_meant_as_operator_v<OpOrInit, T>) {
    using Result = detail::Accumulator<T, T, OpOrInit>;
    detail::require_operator<OpOrInit, Result, T>();
    const auto total = detail::reduce_tile(team, tile, given, detail::Fold<Result, OpOrInit>{});
    return detail::total_or_identity(total.value(), tile.size(), given);
  } else {
    return reduce(team, tile, given, Sum{});
  }
}

}  // namespace teamprim
