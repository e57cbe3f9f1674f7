// Merges and searches sorted sequences.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

// The place of a query among the sorted items: before its equals, or if Upper after them.
template <Bound Which, class Sorted, class Queries, class Order>
struct FindPlace {
  Sorted sorted;
  Queries queries;
  Order order;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    return detail::bound_of<Which>(sorted, queries[i], order);
  }
};

template <Bound Which, class Scope, class Sorted, class Queries, class Out, class Order>
void search_whole(const Scope& s, const char* name, const Sorted& sorted, const Queries& queries,
                  const Out& out, const Order& order) {
  const auto call = view_call(s, name);
  auto row = call.input(sorted);
  auto wanted = call.input(queries);
  const auto places = call.output(out, wanted.size());
  if constexpr (std::is_same_v<Order, Bits>)
    call.template require_order<ItemOf<decltype(row)>>(order);
  call.require_indices(places, row.size());
  call.require_apart(places, row, wanted);
  call.launch([&](auto& runner) {
    copy_view(
        runner, "search", places,
        detail::generated(wanted.size(), FindPlace<Which, decltype(row), decltype(wanted), Order>{
                                             row, wanted, order}));
  });
}

}  // namespace detail

/// Stable: among equal keys those of `a` come first.
template <class Scope, class A, class B, class Out, class Order = Less, detail::ForViews<Scope> = 0>
void merge(const Scope& s, const A& a, const B& b, const Out& out, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "merge");
  const auto left = call.input(a);
  const auto right = call.input(b);
  const auto merged = call.output(out, left.size() + right.size());
  using Key = ItemOf<decltype(left)>;
  static_assert(std::is_same_v<Key, ItemOf<decltype(right)>>,
                "teamprim: both inputs of merge have one item type.");
  call.template require_order<Key>(order);
  call.require_apart(merged, left, right);
  call.launch([&](auto& runner) {
    merge_view(runner, left, right, call.template fitted<Key>(runner, merged, "out"), order);
  });
}

/// For each query, the position of the first item that is not before it.
template <class Scope, class Sorted, class Queries, class Out, class Order = Less,
          detail::ForViews<Scope> = 0>
void lower_bound(const Scope& s, const Sorted& sorted, const Queries& queries, const Out& out,
                 const Order& order = {}) {
  detail::search_whole<detail::Bound::Lower>(s, "lower_bound", sorted, queries, out, order);
}

/// For each query, the position of the first item that is after it.
template <class Scope, class Sorted, class Queries, class Out, class Order = Less,
          detail::ForViews<Scope> = 0>
void upper_bound(const Scope& s, const Sorted& sorted, const Queries& queries, const Out& out,
                 const Order& order = {}) {
  detail::search_whole<detail::Bound::Upper>(s, "upper_bound", sorted, queries, out, order);
}

}  // namespace teamprim
