// Counts a tile's items into counts.size() bins, overwriting `counts`, a View or a sink<Count>. The
// bins are EvenBins, Edges or a functor. Tag: Histogram<Count, MaxBins>.
#pragma once

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/core/bins.hpp>
#include <teamprim/tile/call.hpp>

namespace teamprim {
namespace detail {

template <class Weight, bool Repeatable, class Policy, class TileType, class Counts, class Bins,
          class WeightOf>
TEAMPRIM_DETAIL_FN void histogram_tile(const TileTeam<Policy>& team, const TileType& tile,
                                       const Counts& counts, const Bins& bins,
                                       const WeightOf& weight_of) {
  using Exec = typename Policy::execution_space;
  const auto out = output_window<Exec>(counts, 0, static_cast<int>(detail::length_of(counts)));
  using Count = ItemOr<decltype(out), typename TagsOf<Policy>::first_count>;
  using T = Tally<Count, Weight>;
  constexpr int max_bins = require_histogram_tag<TagsOf<Policy>, Count>();
  require(detail::length_of(counts) <= max_bins,
          "teamprim::histogram: counts has more bins than the tag's MaxBins; raise it.");
  const auto g = enter(team, tile);
  g.sync();
  if (out.size() == 0) return;
  const auto bin_of = make_binner<Exec, typename TileType::value_type>(bins, out.size());
  check_edges<Exec>(bins, g.rank(), g.size());
  const auto each_sample = [&](const auto& /*group*/, const auto& add) {
    each_item<typename TileType::arrangement, Policy::items_per_thread>(
        g, tile.size(),
        [&](int i, int /*at*/) { add(bin_of(Inside::items(tile)[i]), weight_of(i)); });
  };
  if constexpr (Policy::scratch_bytes > 0) {
    fill_bins<Count, Weight, Repeatable>(g, g.scratch(), TileTraits<Policy>::capacity, out,
                                         each_sample);
  } else {
    constexpr int room = clamped(max_bins, 1, host::tuning::tile_bins);
    T tallies[room];
    count_bins<Count>(g, tallies, room, out, [&](const auto& add) { each_sample(g, add); });
  }
}

}  // namespace detail

template <class Policy, class T, class Geometry, class Arrangement, class Counts, class Bins>
TEAMPRIM_DETAIL_FN void histogram(const TileTeam<Policy>& team,
                                  const Tile<T, Geometry, Arrangement>& tile, const Counts& counts,
                                  const Bins& bins) {
  detail::histogram_tile<void, true>(team, tile, counts, bins, [](int /*slot*/) { return 1; });
}

/// Each item counts as its weight. Weights add up in 64 bits; floats repeatably, unless the last
/// argument is AnyOrder{}.
template <class Policy, class T, class Geometry, class Arrangement, class Counts, class Bins,
          class Weights, class... Option>
TEAMPRIM_DETAIL_FN void histogram(const TileTeam<Policy>& team,
                                  const Tile<T, Geometry, Arrangement>& tile, const Counts& counts,
                                  const Bins& bins, const Weights& weights,
                                  const Option&... /*any_order*/) {
  constexpr bool repeatable = detail::is_repeatable<Option...>();
  detail::enter(team, weights);
  detail::require_same_size(tile, weights);
  const auto& x = detail::arranged<Arrangement>(team, weights);
  detail::histogram_tile<typename Weights::value_type, repeatable>(team, tile, counts, bins,
                                                                   [&](int i) { return x[i]; });
}

}  // namespace teamprim
