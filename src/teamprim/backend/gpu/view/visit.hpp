// Load-balancing search (Baxter, moderngpu, 2013): finds the segment of every position.
//
// Each team takes an equal range of the positions, a tile at a time, and knows the segment of the
// position before the tile.
// 1. The threads walk the next segments, and each one that has items marks its first position.
// 2. A max-scan spreads the marks.
// 3. Neighbouring threads visit neighbouring positions.
// If a tile has fewer segments than a warp has lanes, votes take the place of steps 1 and 2.
// Where empty segments far outnumber the positions, each thread searches instead.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/gpu/search.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>

namespace teamprim::detail::gpu {

using VisitTeam = TeamBody<256, per_warp_bytes<int>(256), 256 * tuning::visit_items * size_v<int>>;

template <class Offsets, class F>
struct VisitBody : VisitTeam {
  static constexpr int items = tuning::visit_items;
  static constexpr int tile = threads * items;
  Segments<Offsets, Index64> segments;
  F f;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const Index64 start = segments.begin(0);
    const Index64 all = larger<Index64>(0, segments.begin(segments.size()) - start);
    const auto share = round_up<Index64>(ceil_div(all, teams), threads);
    const Index64 end = start + lesser(all, (team + 1) * share);
    Index64 first = start + team * share;
    if (first >= end) return;
    int* const marks = kept<int>(g);
    Index64 segment = warp_partition_point(
        g, 0, segments.size() - 1, [&](Index64 at) { return segments.begin(at + 1) <= first; });
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; first < end; first += tile) {
      const int count = count_from(first, end, tile);
      Distances distances{};
      const Index64 next = segment + 1 + g.lane();
      const int ahead =
          next < segments.size() ? count_from(first, segments.begin(next), count) : count;
      int last = count_ones(g.votes(ahead < count));
      if (last < g.lanes()) {
        if (last > 0) count_begins(g, ahead, distances);
      } else if (mark(g, marks, segment, first, count)) {
        each_guarded<Striped, items>(g, count, [&](int i, int at) { distances[i] = marks[at]; });
        last = marks[count - 1];
        g.sync();
      } else {
        share_positions(g, segments, first, count, f);
        segment = segments.holding(first + count - 1);
        continue;
      }
      each_guarded<Striped, items>(g, count, [&](int i, int at) {
        const Index64 own = segment + distances[i];
        f(first + at, Index64{own}, first + at - segments.begin(own));
      });
      segment += last;
    }
  }

 private:
  using Distances = Items<int, items>;

  // Lane j has the position in the tile at which the (j + 1)-th next segment begins.
  template <class G>
  TEAMPRIM_DETAIL_FN static void count_begins(const G& g, int ahead, Distances& distances) {
    each_slot<items>([&](int i) {
      const int at = i * threads + g.rank();
      const int low = at - g.lane();
      const int end = count_ones(g.votes(ahead < low + g.lanes()));
      distances[i] = count_ones(g.votes(ahead <= low));
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int lane = distances[i]; lane < end; ++lane)
        distances[i] += g.from_lane(ahead, lane) <= at ? 1 : 0;
    });
  }

  // Leaves each position's distance from `segment` in the marks. Returns false if it gives up.
  template <class G>
  TEAMPRIM_DETAIL_FN bool mark(const G& g, int* marks, Index64 segment, Index64 first,
                               int count) const {
    g.share(count, [&](int at) { marks[at] = 0; });
    g.sync();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int distance = 1 + g.rank();; distance += threads) {
      if (distance > 4 * tile) return false;
      const Index64 next = segment + distance;
      const Index64 at = next < segments.size() ? segments.begin(next) - first : count;
      if (at >= 0 && at < count && segments.begin(next + 1) - first > at) marks[at] = distance;
      if (!g.any(g.rank() == threads - 1 && at < count)) break;
    }
    const Span<int> row{marks, count};
    scan_row<ScanKind::Inclusive>(g, row, row, Max{}, Fold<int, Max>{});
    g.sync();
    return true;
  }
};

template <class Exec, class Offsets, class F>
void visit_view(Runner<Exec>& runner, const char* step, const Segments<Offsets, Index64>& segments,
                const F& f) {
  using Body = VisitBody<Offsets, F>;
  runner.teams(step,
               lesser<Index64>(ceil_div(segments.items, Body::threads), tuning::sharing_teams),
               Body{{}, segments, f});
}

}  // namespace teamprim::detail::gpu
