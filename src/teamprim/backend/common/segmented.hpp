// Segments given by offsets. Bad offsets give unspecified segments, but never one that leaves the row.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/merge.hpp>

namespace teamprim::detail {

// There is at least one segment.
template <class Offsets>
struct Segments {
  Offsets offsets;
  int items;

  TEAMPRIM_DETAIL_FN int size() const { return offsets.size() - 1; }
  TEAMPRIM_DETAIL_FN int begin(int segment) const {
    return static_cast<int>(clamped<std::int64_t>(static_cast<std::int64_t>(offsets[segment]), 0, items));
  }
  TEAMPRIM_DETAIL_FN int holding(int position) const {
    return partition_point(0, size() - 1, [&](int segment) { return begin(segment + 1) <= position; });
  }
};

}  // namespace teamprim::detail
