// A binary search for each query.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/common/view/sequences.hpp>

namespace teamprim::detail {

// The place of a query among the sorted items: before its equals, or if Upper after them.
template <Bound Which, class Sorted, class Queries, class Order>
struct FindPlace {
  Sorted sorted;
  Queries queries;
  Order order;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    const auto query = queries[i];
    // A GPU adds and compares 64 bits in halves.
    if (sorted.size() <= KeyTraits<int>::greatest())
      return detail::bound_of<Which>(sorted.window(0, static_cast<int>(sorted.size())), query,
                                     order);
    return detail::bound_of<Which>(sorted, query, order);
  }
};

template <Bound Which, class Runner, class Sorted, class Queries, class Out, class Order>
void search_each(Runner& runner, const char* step, const Sorted& sorted, const Queries& queries,
                 const Out& out, const Order& order) {
  const FindPlace<Which, Sorted, Queries, Order> place{sorted, queries, order};
  copy_view(runner, step, out, detail::generated(queries.size(), place));
}

}  // namespace teamprim::detail
