// Binary searches and stable merges in memory, for a group of any back end.
#pragma once

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

// The first index in [low, high) for which `goes_left` fails, or `high`.
template <class F>
TEAMPRIM_DETAIL_FN int partition_point(int low, int high, const F& goes_left) {
  TEAMPRIM_DETAIL_NO_UNROLL
  while (low < high) {
    const int middle = static_cast<int>((static_cast<unsigned>(low) + static_cast<unsigned>(high)) / 2);
    if (goes_left(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// How many of the first `outputs` items of the merge come from a.
template <class A, class B, class Order>
TEAMPRIM_DETAIL_FN int merge_split(const A& a, const B& b, int outputs, const Order& order) {
  return partition_point(larger(0, outputs - b.size()), lesser(outputs, a.size()),
                         [&](int i) { return !order(b[outputs - 1 - i], a[i]); });
}

// Calls emit(place, key, from b, index there) for the first `count` items of the merge.
template <class G, class A, class B, class Order, class Emit>
TEAMPRIM_DETAIL_FN void merge_row(const G& g, const A& a, const B& b, int count, const Order& order, const Emit& emit) {
  if (count == 0) return;
  const int grain = g.merge_grain(count);
  g.share(ceil_div(count, grain), [&](int piece) {
    int place = piece * grain;
    const int end = lesser(count, place + grain);
    int in_a = merge_split(a, b, place, order);
    int in_b = place - in_a;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; place < end && in_a < a.size() && in_b < b.size(); ++place) {
      const typename A::value_type head_a = a[in_a];
      const typename A::value_type head_b = b[in_b];
      const bool from_b = order(head_b, head_a);
      emit(place, from_b ? head_b : head_a, from_b, from_b ? in_b : in_a);
      in_b += from_b ? 1 : 0;
      in_a += from_b ? 0 : 1;
    }
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; place < end && in_a < a.size(); ++place, ++in_a) emit(place, a[in_a], false, in_a);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; place < end; ++place, ++in_b) emit(place, b[in_b], true, in_b);
  });
}

}  // namespace teamprim::detail
