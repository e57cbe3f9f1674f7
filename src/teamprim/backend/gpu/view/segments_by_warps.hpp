// A segmented reduction in one kernel, for long segments, and for inputs so short that launches are
// most of the time.
//
// A lane folds a short segment, and a warp a longer one. One of two pieces or more is left to the
// warps that each stand for a piece of the items, and the last of those to finish folds their
// totals. No warp waits for another.
//
// Invariant: piece j of a segment covers the last position of range begin / piece + j. So that
// number names it, and a search for that position finds its segment.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/search.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

// Beyond this, tiles balance short segments better.
template <class T>
inline constexpr int most_reduced_by_warps = tuning::most_segment_pieces* tuning::segment_piece<T>;

// The searches for the pieces pay only where most segments are cut into some.
template <class T>
bool suits_warps(Index64 items, Index64 segments) {
  return items <= most_reduced_by_warps<T> ||
         (items <= 1 << 30 && items / segments >= 2 * tuning::segment_piece<T>);
}

template <class In, class Out, class Offsets, class T, class Op>
struct ReduceByWarpsBody : TeamBody<128> {
  static constexpr int piece = tuning::segment_piece<T>;
  In in;
  Out out;
  LongSegments<Offsets> segments;
  Op op;
  Fold<T, Op> seed;
  LongSpan<T> totals;  // of the pieces
  int* finished;       // at each segment's first piece
  int per_warp;
  int longest_for_lane;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const auto warp = g.own_lanes();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 job = Index64{team} * g.warps() + g.warp();; job += Index64{teams} * g.warps()) {
      const Index64 first = (job - totals.size()) * per_warp;
      if (first >= segments.size()) return;
      if (first < 0) {
        reduce_piece(warp, static_cast<int>(job));
      } else {
        reduce_whole(warp, first);
      }
    }
  }

 private:
  TEAMPRIM_DETAIL_FN Range items_of(Index64 segment) const {
    return {static_cast<int>(segments.begin(segment)), static_cast<int>(segments.end(segment))};
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void reduce_whole(const G& g, Index64 first) const {
    const Index64 segment = first + g.lane();
    const bool has_segment = g.lane() < per_warp && segment < segments.size();
    Range own{0, 0};
    if (has_segment) {
      own = items_of(segment);
      segments.check(segment, segments.site);
    }
    const int length = own.end - own.begin;
    Fold<T, Op> fold = seed;
    if (length <= longest_for_lane) {
      for (int at = own.begin; at < own.end; ++at) fold.add(op, static_cast<T>(in[at]));
    }
    TEAMPRIM_DETAIL_NO_UNROLL
    for (LaneMask lanes = g.votes(length > longest_for_lane && length < 2 * piece); lanes != 0;
         lanes &= lanes - 1) {
      const int lane = lowest_lane(lanes);
      const Range row = g.from_lane(own, lane);
      const Fold<T, Op> total = reduce_row(g, in.window(row.begin, row.end - row.begin), op, seed);
      if (g.lane() == lane) fold = total;
    }
    if (has_segment && length < 2 * piece) out.put(segment, fold.value());
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void reduce_piece(const G& g, int number) const {
    const Index64 segment = warp_partition_point(g, 0, segments.size() - 1, [&](Index64 at) {
      return segments.begin(at + 1) < (number + 1) * piece;
    });
    const Range all = items_of(segment);
    const int pieces = (all.end - all.begin) / piece;
    const int first = all.begin / piece;
    if (pieces < 2 || number < first || number >= first + pieces) return;
    const int begin = all.begin + (number - first) * piece;
    const int length = number + 1 < first + pieces ? piece : all.end - begin;
    const Fold<T, Op> own = reduce_row(g, in.window(begin, length), op, Fold<T, Op>{});
    if (g.lane() == 0) totals[number] = own.value();
    if (!g.any(g.lane() == 0 && arrives_last(finished + first, pieces))) return;
    g.sync();
    const Fold<T, Op> total = reduce_row(g, totals.window(first, pieces), op, seed);
    if (g.lane() == 0) out.put(segment, total.value());
  }
};

// An int holds the number of items, and the segments have no gaps.
template <class Exec, class In, class Out, class Offsets, class T, class Op>
void reduce_by_warps(Runner<Exec>& runner, const In& in, const Out& out,
                     const LongSegments<Offsets>& segments, const Op& op, const Fold<T, Op>& seed) {
  using Body = ReduceByWarpsBody<In, Out, Offsets, T, Op>;
  const Index64 pieces = in.size() < 2 * Body::piece ? 0 : in.size() / Body::piece;
  const Index64 mean = in.size() / segments.size();
  const auto per_warp = static_cast<int>(
      mean > tuning::lane_segment
          ? 1
          : lesser<Index64>(ceil_div(segments.size(), tuning::segment_warps), narrowest_warp));
  const auto longest_for_lane =
      static_cast<int>(per_warp > 1 ? larger<Index64>(tuning::lane_segment / 2, 2 * mean) : 0);
  const LongSpan<T> totals = runner.template take<T>(pieces);
  int* const finished = runner.template counters<int>(pieces);
  const Index64 jobs = pieces + ceil_div(segments.size(), per_warp);
  runner.teams("segments_by_warps",
               lesser<Index64>(ceil_div(jobs, Body::threads / widest_warp), 1 << 20),
               Body{{}, in, out, segments, op, seed, totals, finished, per_warp, longest_for_lane});
}

}  // namespace teamprim::detail::gpu
