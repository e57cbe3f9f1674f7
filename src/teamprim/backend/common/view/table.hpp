// A View of rank 2, in any layout.
#pragma once

#include <teamprim/core/accessors.hpp>

namespace teamprim::detail {

template <class T>
struct Table {
  T* data;
  Index64 width, row_stride, slot_stride;

  TEAMPRIM_DETAIL_FN bool is_by_columns() const { return row_stride < slot_stride; }
  TEAMPRIM_DETAIL_FN T& at(Index64 row, Index64 slot) const {
    return data[row * row_stride + slot * slot_stride];
  }
  TEAMPRIM_DETAIL_FN void put(Index64 row, Index64 slot, Index64 position) const {
    at(row, slot) = static_cast<T>(position);
  }
  TEAMPRIM_DETAIL_FN Span<T, false> start_of(Index64 row, int length) const {
    return {data + row * row_stride, length, slot_stride};
  }
};

// The items that have arrived in each bin. All start as zeros.
struct BinCounters {
  LongSpan<int> counts;
  int* largest;
  int* finished;  // teams
};

}  // namespace teamprim::detail
