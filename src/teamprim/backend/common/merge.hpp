// Binary searches, and stable merges in memory by merge path, for a group of any back end.
#pragma once

#include <teamprim/backend/common/checksum.hpp>
#include <teamprim/backend/common/modes.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail {

// The first index in [low, high) for which `goes_left` fails, or `high`.
template <class Index, class F>
TEAMPRIM_DETAIL_FN Index partition_point(Index low, Index high, const F& goes_left) {
  using Unsigned = make_unsigned_t<Index>;
  TEAMPRIM_DETAIL_NO_UNROLL
  while (low < high) {
    const auto middle =
        static_cast<Index>((static_cast<Unsigned>(low) + static_cast<Unsigned>(high)) / 2);
    if (goes_left(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Whether a comes before b in a search of Items. A user's order may take two types as they are. The
// library's compare numbers by value, and other keys in one type: for Bits the one whose encoding
// the items were sorted by.
template <class Item, class A, class B, class Order>
TEAMPRIM_DETAIL_FN bool searches_before(const A& a, const B& b, const Order& order) {
  if constexpr (std::is_same_v<A, B> || !is_one_of_v<Order, Less, Greater, Bits, Below>) {
    return order(a, b);
  } else if constexpr (std::is_same_v<Order, Bits>) {
    return order(static_cast<Item>(a), static_cast<Item>(b));
  } else if constexpr (is_number_v<A> && is_number_v<B>) {
    return std::is_same_v<Order, Greater> ? detail::sorts_before(b, a) : detail::sorts_before(a, b);
  } else {
    using Key =
        typename CommonOrSecond<std::conditional_t<std::is_same_v<A, Item>, B, A>, Item>::type;
    const Key left = a;
    const Key right = b;
    return order(left, right);
  }
}

// Whether item `at` lies before the place of `query`.
template <Bound Which, class Sorted, class Index, class Query, class Order>
TEAMPRIM_DETAIL_FN bool is_left_of(const Sorted& sorted, Index at, const Query& query,
                                   const Order& order) {
  using Item = ItemOf<Sorted>;
  const Item item = sorted[at];
  if constexpr (Which == Bound::Upper) {
    return !searches_before<Item>(query, item, order);
  } else {
    return searches_before<Item>(item, query, order);
  }
}

// The place of `query` among the sorted items: before its equals, or after them.
template <Bound Which, class Sorted, class Query, class Order>
TEAMPRIM_DETAIL_FN auto bound_of(const Sorted& sorted, const Query& query, const Order& order) {
  using Index = decltype(sorted.size());
  return partition_point(Index{0}, sorted.size(), [&](Index at) {
    return detail::is_left_of<Which>(sorted, at, query, order);
  });
}

// How many of the first `outputs` items of the merge come from a.
template <class A, class B, class Index, class Order>
TEAMPRIM_DETAIL_FN Index merge_path(const A& a, const B& b, Index outputs, const Order& order) {
  return partition_point(larger<Index>(0, outputs - b.size()), lesser(outputs, a.size()),
                         [&](Index i) { return !order(b[outputs - 1 - i], a[i]); });
}

// Calls emit(place, key, from b, index there) for the places [place, end) of the merge, where
// `in_a` of the items before them came from a. Returns that number for `end`.
template <class A, class B, class Order, class Emit>
TEAMPRIM_DETAIL_FN int merge_piece(const A& a, const B& b, int place, int end, int in_a,
                                   const Order& order, const Emit& emit) {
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
  return in_a;
}

// Notes the points at which a piece enters and leaves the merge path. Each of the `count` items is
// emitted once if every piece ends where the next one's search has put its start; then the `seams`
// of the group balance.
TEAMPRIM_DETAIL_FN void note_piece(Checksum& seams, int count, int place, int in_a, int end,
                                   int in_a_at_end) {
  const auto point = [](int outputs, int from_a) {
    return static_cast<std::uint32_t>(outputs) * 0x27D4EB2FU + static_cast<std::uint32_t>(from_a);
  };
  if (place > 0 && place < count) seams.add(point(place, in_a));
  if (end < count) seams.remove(point(end, in_a_at_end));
}

// Emits the whole merge, shared in pieces.
template <class G, class A, class B, class Order, class Emit>
TEAMPRIM_DETAIL_FN void merge_row(const G& g, const A& a, const B& b, const Order& order,
                                  Checksum& seams, const Emit& emit) {
  const int count = a.size() + b.size();
  if (count == 0) return;
  const int grain = g.merge_grain(count, size_v<typename A::value_type>);
  g.share(ceil_div(count, grain), [&](int piece) {
    const int place = piece * grain;
    const int end = place + lesser(grain, count - place);
    const int in_a = detail::merge_path(a, b, place, order);
    const int in_a_at_end = merge_piece(a, b, place, end, in_a, order, emit);
    note_piece(seams, count, place, in_a, end, in_a_at_end);
  });
}

}  // namespace teamprim::detail
