// Merges and searches sorted rows of any length. Team scope. Tag: Merge<Key>; the searches need
// none.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <Bound Which, class Scope, class Sorted, class Queries, class Out, class Order>
TEAMPRIM_DETAIL_FN void search_row(const Scope& s, const char* name, const Sorted& sorted,
                                   const Queries& queries, const Out& out, const Order& order) {
  const Call call(s, name);
  call.needs_team();
  const auto row = call.input(sorted);
  const auto wanted = call.input(queries);
  const auto places = call.output(out, wanted.size());
  if constexpr (std::is_same_v<Order, Bits>) check_order<ItemOf<decltype(row)>>(order);
  call.require_indices(places, row.size());
  require_apart(name, places, row, wanted);
  s.group.share(wanted.size(),
                [&](int i) { places.put(i, detail::bound_of<Which>(row, wanted[i], order)); });
}

}  // namespace detail

/// Stable: among equal keys those of `a` come first.
template <class Scope, class A, class B, class Out, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void merge(const Scope& s, const A& a, const B& b, const Out& out,
                              const Order& order = {}) {
  using namespace detail;
  const Call call(s, "merge");
  call.needs_team();
  const auto left = call.input(a);
  const auto right = call.input(b);
  using Key = ItemOf<decltype(left)>;
  static_assert(std::is_same_v<Key, ItemOf<decltype(right)>>,
                "teamprim: both inputs of merge have one item type.");
  call.template needs<Merge<Key>>();
  detail::check_order<Key>(order);
  const auto merged = call.output(out, call.length(iota(std::int64_t{left.size()} + right.size())));
  require_apart(call.name, merged, left, right);
  const auto results = fitted<Key>(merged, call.site("out"));
  Checksum seams;
  merge_row(
      s.group, left, right, order, seams,
      [&](int place, const Key& key, bool /*from_b*/, int /*index*/) { results.put(place, key); });
  require_consistent_order(seams.balances(s.group));
}

/// For each query, the position of the first item that is not before it.
template <class Scope, class Sorted, class Queries, class Out, class Order = Less,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void lower_bound(const Scope& s, const Sorted& sorted, const Queries& queries,
                                    const Out& out, const Order& order = {}) {
  detail::search_row<detail::Bound::Lower>(s, "lower_bound", sorted, queries, out, order);
}

/// For each query, the position of the first item that is after it.
template <class Scope, class Sorted, class Queries, class Out, class Order = Less,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void upper_bound(const Scope& s, const Sorted& sorted, const Queries& queries,
                                    const Out& out, const Order& order = {}) {
  detail::search_row<detail::Bound::Upper>(s, "upper_bound", sorted, queries, out, order);
}

}  // namespace teamprim
