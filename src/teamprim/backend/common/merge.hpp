// Binary searches and stable merges in memory, for a group of any back end.
#pragma once

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail {

// The first index in [low, high) for which `goes_left` fails, or `high`.
template <class Index, class F>
TEAMPRIM_DETAIL_FN Index partition_point(Index low, Index high, const F& goes_left) {
  using Unsigned = std::make_unsigned_t<Index>;
  TEAMPRIM_DETAIL_NO_UNROLL
  while (low < high) {
    const auto middle = static_cast<Index>((static_cast<Unsigned>(low) + static_cast<Unsigned>(high)) / 2);
    if (goes_left(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

template <class Item, class Query>
using SearchKey = typename CommonOrSecond<Query, Item>::type;

// The place of `query` among the sorted items: before its equals, or if Upper after them. The library's orders compare
// two keys of one type; a user's may take the two types as they are.
template <bool Upper, class Sorted, class Query, class Order>
TEAMPRIM_DETAIL_FN auto bound_of(const Sorted& sorted, const Query& query, const Order& order) {
  using Index = decltype(sorted.size());
  using Key = SearchKey<ItemOf<Sorted>, Query>;
  constexpr bool convert = is_one_of_v<Order, Less, Greater, Bits, Below>;
  const std::conditional_t<convert, Key, Query> wanted = query;
  return partition_point(Index{0}, sorted.size(), [&](Index at) {
    const std::conditional_t<convert, Key, ItemOf<Sorted>> item = sorted[at];
    if constexpr (Upper) {
      return !order(wanted, item);
    } else {
      return order(item, wanted);
    }
  });
}

// How many of the first `outputs` items of the merge come from a.
template <class A, class B, class Index, class Order>
TEAMPRIM_DETAIL_FN Index merge_split(const A& a, const B& b, Index outputs, const Order& order) {
  return partition_point(larger<Index>(0, outputs - b.size()), lesser(outputs, a.size()),
                         [&](Index i) { return !order(b[outputs - 1 - i], a[i]); });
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
