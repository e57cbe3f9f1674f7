// Merges and searches sorted rows of any length. Tag: Merge<Key>, or Merge<Key, Value> for pairs;
// the searches need none.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <Bound Which, class Scope, class Sorted, class Queries, class Out, class Order>
TEAMPRIM_DETAIL_FN void search_row(const Scope& s, const char* name, const Sorted& sorted,
                                   const Queries& queries, const Out& out, const Order& order) {
  const Call call(s, name);
  const auto row = call.input("sorted", sorted);
  const auto wanted = call.input("queries", queries);
  const auto places = call.output("out", out, wanted.size());
  if constexpr (std::is_same_v<Order, Bits>) check_order<ItemOf<decltype(row)>>(order);
  call.require_indices("out", places, row.size());
  require_apart(call.site("out"), places, row, wanted);
  s.group.share(wanted.size(),
                [&](int i) { places.put(i, detail::bound_of<Which>(row, wanted[i], order)); });
}

template <class Scope, class A, class B>
TEAMPRIM_DETAIL_FN int joint_length(const Call<Scope>& call, const A& a, const B& b) {
  return call.length("out", teamprim::iota(std::int64_t{a.size()} + b.size()));
}

// Calls moved(place, from b, index there) for each key.
template <class Scope, class A, class B, class Out, class Order, class Moved>
TEAMPRIM_DETAIL_FN void merge_rows(const Scope& s, const Call<Scope>& call, const A& a, const B& b,
                                   const Out& out, const Order& order, const Moved& moved) {
  using Key = ItemOf<A>;
  static_assert(std::is_same_v<Key, ItemOf<B>>,
                "teamprim: both inputs of merge have one item type.");
  detail::check_order<Key>(order);
  require_apart(call.site("out"), out, a, b);
  const auto& results = fitted<Key>(out, call.site("out"));
  Checksum seams;
  merge_row(s.group, a, b, order, seams, [&](int place, const Key& key, bool from_b, int index) {
    results.put(place, key);
    moved(place, from_b, index);
  });
  require_consistent_order(seams.balances(s.group));
}

}  // namespace detail

/// Stable: among equal keys those of `a` come first.
template <class Scope, class A, class B, class Out, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void merge(const Scope& s, const A& a, const B& b, const Out& out,
                              const Order& order = {}) {
  using namespace detail;
  const Call call(s, "merge");
  const auto left = call.input("a", a);
  const auto right = call.input("b", b);
  const auto merged = call.output("out", out, joint_length(call, left, right));
  call.template needs<Merge<ItemOf<decltype(left)>>>();
  merge_rows(s, call, left, right, merged, order,
             [](int /*place*/, bool /*from_b*/, int /*index*/) {});
}

/// As merge, and each value goes with its key.
template <class Scope, class A, class AValues, class B, class BValues, class Out, class OutValues,
          class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void merge_by_key(const Scope& s, const A& a, const AValues& a_values,
                                     const B& b, const BValues& b_values, const Out& out,
                                     const OutValues& out_values, const Order& order = {}) {
  using namespace detail;
  const Call call(s, "merge_by_key");
  const auto left = call.input("a", a);
  const auto of_left = call.input("a_values", a_values, left.size());
  const auto right = call.input("b", b);
  const auto of_right = call.input("b_values", b_values, right.size());
  const auto merged = call.output("out", out, joint_length(call, left, right));
  const auto of_merged = call.output("out_values", out_values, merged.size());
  using Value = ItemOf<decltype(of_left)>;
  static_assert(std::is_same_v<Value, ItemOf<decltype(of_right)>>,
                "teamprim: both inputs of merge_by_key have one type of values.");
  call.template needs<Merge<ItemOf<decltype(left)>, Value>>();
  require_apart(call.site("out"), merged, of_left, of_right);
  require_apart(call.site("out_values"), of_merged, left, of_left, right, of_right, merged);
  const auto& values = fitted<Value>(of_merged, call.site("out_values"));
  merge_rows(s, call, left, right, merged, order, [&](int place, bool from_b, int index) {
    values.put(place, from_b ? Value(of_right[index]) : Value(of_left[index]));
  });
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
