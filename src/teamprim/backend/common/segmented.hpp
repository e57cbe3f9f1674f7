// Segments given by offsets, or by begins and ends. Each call checks every segment. Until it stops,
// bad offsets give unspecified segments, but never one that leaves the row.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/core/segments.hpp>

namespace teamprim::detail {

// There is at least one segment.
template <class Offsets, class Index = int>
struct Segments {
  Offsets offsets;
  Index items;
  bool are_short = false;  // if a group has found them so

  TEAMPRIM_DETAIL_FN Index size() const { return offsets.size() - 1; }
  TEAMPRIM_DETAIL_FN Index begin(Index segment) const {
    return static_cast<Index>(
        clamped<std::int64_t>(static_cast<std::int64_t>(offsets[segment]), 0, items));
  }
  TEAMPRIM_DETAIL_FN Index end(Index segment) const {
    if constexpr (has_gaps_v<Offsets>) {
      return static_cast<Index>(
          clamped<std::int64_t>(static_cast<std::int64_t>(offsets.ends[segment]), 0, items));
    } else {
      return begin(segment + 1);
    }
  }
  // Whether the segment is empty. Stops if its offsets fall or leave the row.
  template <class Where>
  TEAMPRIM_DETAIL_FN bool check(Index segment, const Where& site) const {
    const auto first = static_cast<std::int64_t>(offsets[segment]);
    const auto next = static_cast<std::int64_t>(offsets[segment + 1]);
    if constexpr (has_gaps_v<Offsets>) {
      const auto last = static_cast<std::int64_t>(offsets.ends[segment]);
      if (first < 0 || first > items)
        site.stop("begins(#) = # lies outside the input.", segment, first);
      if (last < first) site.stop("ends(#) = # is below its segment's begin.", segment, last);
      if (last > items) site.stop("ends(#) = # lies outside the input.", segment, last);
      if (next < last)
        site.stop("begins(#) = # is below the end before it; segments must rise.", segment + 1,
                  next);
      return first == last;
    } else {
      return check(segment, first, next, site);
    }
  }

  template <class Where>
  TEAMPRIM_DETAIL_FN bool check(Index segment, std::int64_t first, std::int64_t next,
                                const Where& site) const {
    if (!is_sound(first, next)) {
      if (first < 0 || first > items) site.stop("$(#) = # lies outside the input.", segment, first);
      site.stop(next < first ? "$(#) = # is below the one before it; offsets must rise."
                             : "$(#) = # lies outside the input.",
                segment + 1, next);
    }
    return first == next;
  }
  TEAMPRIM_DETAIL_FN bool is_sound(std::int64_t first, std::int64_t next) const {
    return (first >= 0) & (first <= next) & (next <= items);
  }

  // The segment that an item lies in, or in the gap behind.
  TEAMPRIM_DETAIL_FN Index holding(Index item) const {
    return partition_point(Index{0}, size() - 1,
                           [&](Index segment) { return begin(segment + 1) <= item; });
  }
  // The same for an item in segment `from` or soon after it, by exponential search.
  TEAMPRIM_DETAIL_FN Index holding(Index item, Index from) const {
    Index step = 1;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; step < size() - from && begin(from + step) <= item; step *= 2) from += step;
    return partition_point(from, from + lesser(step, size() - from) - 1,
                           [&](Index segment) { return begin(segment + 1) <= item; });
  }
  // The first segment that begins at or after `item`, or size().
  TEAMPRIM_DETAIL_FN Index first_from(Index item) const {
    return partition_point(Index{0}, size(), [&](Index segment) { return begin(segment) < item; });
  }
};

// A load-balancing search: the group shares `count` positions from `first` on, and calls
// f(position, segment, rank in the segment) for each. A thread's positions rise, so it searches on
// from its last segment.
template <class G, class Offsets, class Index, class F>
TEAMPRIM_DETAIL_FN void share_positions(const G& g, const Segments<Offsets, Index>& segments,
                                        Index first, int count, const F& f) {
  static_assert(!has_gaps_v<Offsets>);
  Index segment = -1;
  Index begin = 0;
  Index end = 0;
  g.share(count, [&](int i) {
    const Index at = first + i;
    if (at >= end) {
      segment = segment < 0 ? segments.holding(at)
                            : segments.holding(at, lesser(segment + 1, segments.size() - 1));
      begin = segments.begin(segment);
      end = segments.begin(segment + 1);
    }
    f(Index{at}, Index{segment}, at - begin);
  });
}

// Turns a visit to segments whose gaps were closed, from segment `first` on, into one to the real
// ones.
template <class Offsets, class Index, class F>
struct VisitGapped {
  Segments<Offsets, Index> segments;
  Index first;
  F f;

  TEAMPRIM_DETAIL_FN void operator()(Index /*at*/, Index segment, Index rank) const {
    f(Index{segments.begin(first + segment) + rank}, Index{first + segment}, Index{rank});
  }
};

}  // namespace teamprim::detail
