// The first item that passes. Teams take tiles in rising order from a counter, and one that finds
// an item moves the counter past the end.
//
// Invariant: every tile before that one has been taken, and its team searches it before it stops.
// So the least finding of all teams is the first item. The team that finishes last picks it.
#pragma once

#include <teamprim/backend/gpu/find.hpp>
#include <teamprim/backend/gpu/view/prefixes.hpp>

namespace teamprim::detail::gpu {

template <class In, class Pred, class Total>
struct FindBody : TeamBody<256, per_warp_bytes<Index64>(256), size_v<int>> {
  static constexpr int rounds = tuning::find_items<ItemOf<In>>;
  static constexpr int tile = 256 * rounds;
  In in;
  Pred pred;
  Total total;
  std::uint64_t* counters;  // of tiles taken, and of teams that have finished
  Index64* findings;
  int tiles;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    Index64 found = in.size();
    TEAMPRIM_DETAIL_NO_UNROLL
    do {
      const int number =
          teams == 1 ? 0 : next_tile_id(g, counters, FindBody::template kept<int>(g));
      if (static_cast<unsigned>(number) >= static_cast<unsigned>(tiles)) break;
      const Index64 first = Index64{number} * tile;
      const auto own = in.window(first, count_from(first, in.size(), tile));
      if (const int at = find_row<rounds>(g, own, pred); at < own.size()) found = first + at;
    } while (teams > 1 && found == in.size());
    if (teams > 1) {
      if (g.rank() == 0) {
        findings[team] = found;
        if (found < in.size()) fetch_exchange(counters, static_cast<std::uint64_t>(tiles));
      }
      if (!finishes_last(g, counters + 1, teams)) return;
      if (g.rank() == 0) counters[0] = 0;
      found = reduce_row(g, Span<Index64>{findings, teams}, Min{}, Fold<Index64, Min>{}).value();
    }
    if (g.rank() == 0) total.put(0, found);
  }
};

template <class Exec, class In, class Pred, class Total>
void find_view(Runner<Exec>& runner, const In& in, const Pred& pred, const Total& total) {
  using Body = FindBody<In, Pred, Total>;
  const Index64 tiles = runner.countable(tiles_for(in.size(), Body::tile));
  const Index64 teams = lesser<Index64>(tiles, tuning::find_teams);
  auto* const counters = runner.template counters<std::uint64_t>(teams > 1 ? 2 : 0);
  const auto findings = runner.template take<Index64>(teams > 1 ? teams : 0);
  runner.teams("find", teams,
               Body{{}, in, pred, total, counters, findings.data, static_cast<int>(tiles)});
}

}  // namespace teamprim::detail::gpu
