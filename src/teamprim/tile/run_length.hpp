// Runs of equal neighbours, compared with ==. A run is represented by its first item. Tag:
// RunLength<T>.
#pragma once

#include <cstdint>

#include <teamprim/tile/adjacent.hpp>
#include <teamprim/tile/transform.hpp>

namespace teamprim {
namespace detail {

template <bool WithOffsets, class Policy, class Values, class Lengths, class Out>
TEAMPRIM_DETAIL_FN std::int64_t decode_tile(const TileTeam<Policy>& team, const Values& values,
                                            const Lengths& lengths, std::int64_t first, Out& out,
                                            SlotsOf<std::int64_t, Policy>& offsets) {
  using T = typename Values::value_type;
  static_assert(std::is_same_v<T, typename Out::value_type>,
                "teamprim: the decoded tile has the item type of the values.");
  const auto g = enter_with<RunLength<T>>(team, values, lengths, out);
  static_assert(is_integral_v<typename Lengths::value_type>,
                "teamprim: the lengths of runs are integers.");
  require_same_size(values, lengths);
  require(first >= 0, "teamprim::run_length_decode: first is negative.");
  // Copies, since `out` may be one of the inputs.
  const auto run_values = Inside::items(values);
  const auto run_lengths = Inside::items(lengths);
  const std::int64_t total =
      decode_items<WithOffsets, typename Values::arrangement, typename Lengths::arrangement>(
          g, run_values, run_lengths, values.size(), first, Inside::items(out), offsets);
  Inside::resize(out, static_cast<int>(clamped<std::int64_t>(total - first, 0, Policy::tile_size)));
  convert<Blocked, typename Out::arrangement>(team, Inside::items(out), out.size());
  return total;
}

}  // namespace detail

/// The tile shrinks to one item per run. Returns the runs' lengths, as a tile of int.
template <class Policy, class T, class Geometry, class Arrangement>
TEAMPRIM_DETAIL_FN auto run_length_encode(const TileTeam<Policy>& team,
                                          Tile<T, Geometry, Arrangement>& tile) {
  using namespace detail;
  const auto g = enter_with<RunLength<T>>(team, tile);
  const auto guard = user_code<Differs, T>(g);
  const auto blocked = hold(team, tile);
  const int size = tile.size();
  SlotsOf<bool, Policy> heads{};
  flag_changes<Side::Left>(g, blocked.items(), size, Differs{}, heads);

  typename Policy::template tile_type<int, Arrangement> lengths;
  auto& x = Inside::items(lengths);
  fill_items<Blocked>(g, x, size, [](int /*slot*/, int at) { return at; });
  const int runs = keep_items<Policy::items_per_thread>(
      g, size, [&](int i) { return heads[i]; }, blocked.items(), x);
  each_with_neighbour<Side::Right>(
      g, x, runs, [&](int i, int /*at*/, int next) { x[i] = next - x[i]; },
      [&](int i) { x[i] = size - x[i]; });
  Inside::resize(tile, runs);
  convert<Blocked, Arrangement>(team, x, Inside::resize(lengths, runs));
  return lengths;
}

/// Repeats each value by its length, which is not negative, and puts one tile of the result, from
/// position `first` on, into `out`. Returns the length of the whole result.
template <class Policy, class T, class Geometry, class Arrangement, class Lengths, class Out>
[[nodiscard]] TEAMPRIM_DETAIL_FN std::int64_t run_length_decode(
    const TileTeam<Policy>& team, const Tile<T, Geometry, Arrangement>& values,
    const Lengths& lengths, std::int64_t first, Out& out) {
  detail::SlotsOf<std::int64_t, Policy> unused;
  return detail::decode_tile<false>(team, values, lengths, first, out, unused);
}

/// Also gives each item's position within its run.
template <class Policy, class T, class Geometry, class Arrangement, class Lengths, class Out,
          class Offset, class OffsetArrangement>
[[nodiscard]] TEAMPRIM_DETAIL_FN std::int64_t run_length_decode(
    const TileTeam<Policy>& team, const Tile<T, Geometry, Arrangement>& values,
    const Lengths& lengths, std::int64_t first, Out& out,
    Tile<Offset, Geometry, OffsetArrangement>& offsets_in_run) {
  using namespace detail;
  SlotsOf<std::int64_t, Policy> wide{};
  const std::int64_t total = decode_tile<true>(team, values, lengths, first, out, wide);
  auto& x = Inside::items(offsets_in_run);
  fill_items<Blocked>(enter(team), x, out.size(), [&](int i, int /*at*/) {
    return detail::fit<Offset>(wide[i], Site{"run_length_decode", "offsets_in_run"});
  });
  convert<Blocked, OffsetArrangement>(team, x, Inside::resize(offsets_in_run, out.size()));
  return total;
}

}  // namespace teamprim
