// Segments and runs of a whole View.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/common/view/strips.hpp>
#include <teamprim/core/accumulate.hpp>

namespace teamprim::detail {

// There is at least one segment. Bad offsets give unspecified segments, but never one that leaves the items.
template <class Offsets>
struct LongSegments {
  Offsets offsets;
  Index64 items;

  TEAMPRIM_DETAIL_FN Index64 size() const { return offsets.size() - 1; }
  TEAMPRIM_DETAIL_FN Index64 begin(Index64 segment) const {
    return clamped<Index64>(static_cast<Index64>(offsets[segment]), 0, items);
  }
  // The first segment that begins at or after `item`, or size().
  TEAMPRIM_DETAIL_FN Index64 first_from(Index64 item) const {
    return partition_point(Index64{0}, size(), [&](Index64 segment) { return begin(segment) < item; });
  }
};

template <class T>
using LongSegment = Segment<T, Index64>;

template <class Keys>
struct StartsRun {
  Keys keys;
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at) const {
    return at == 0 || at == keys.size() || !(keys[at - 1] == keys[at]);
  }
};

}  // namespace teamprim::detail
