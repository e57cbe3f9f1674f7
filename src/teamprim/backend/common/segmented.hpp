// Segments given by offsets. Bad offsets give unspecified segments, but never one that leaves the row.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/merge.hpp>

namespace teamprim::detail {

// There is at least one segment.
template <class Offsets, class Index = int>
struct Segments {
  Offsets offsets;
  Index items;

  TEAMPRIM_DETAIL_FN Index size() const { return offsets.size() - 1; }
  TEAMPRIM_DETAIL_FN Index begin(Index segment) const {
    return static_cast<Index>(clamped<std::int64_t>(static_cast<std::int64_t>(offsets[segment]), 0, items));
  }
  TEAMPRIM_DETAIL_FN Index holding(Index item) const {
    return partition_point(Index{0}, size() - 1, [&](Index segment) { return begin(segment + 1) <= item; });
  }
  // The first segment that begins at or after `item`, or size().
  TEAMPRIM_DETAIL_FN Index first_from(Index item) const {
    return partition_point(Index{0}, size(), [&](Index segment) { return begin(segment) < item; });
  }
};

}  // namespace teamprim::detail
