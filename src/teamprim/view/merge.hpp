// Merges and searches sorted sequences.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <Bound Which, class Scope, class Sorted, class Queries, class Out, class Order>
void search_whole(const Scope& s, const char* name, const Sorted& sorted, const Queries& queries,
                  const Out& out, const Order& order) {
  const auto call = view_call(s, name);
  auto row = call.input("sorted", sorted);
  auto wanted = call.input("queries", queries);
  const auto places = call.output("out", out, wanted.size());
  if constexpr (std::is_same_v<Order, Bits>)
    call.template require_order<ItemOf<decltype(row)>>(order);
  call.require_indices(places, row.size());
  call.require_apart(places, row, wanted);
  call.launch([&](auto& runner) { search_view<Which>(runner, row, wanted, places, order); });
}

template <class Call, class A, class B, class KeysOut, class ValuesOut, class Order>
void merge_whole(const Call& call, const A& a, const B& b, const KeysOut& keys_out,
                 const ValuesOut& values_out, const Order& order) {
  using Key = typename A::Key;
  using Value = typename A::Value;
  static_assert(std::is_same_v<Key, typename B::Key>,
                "teamprim: both inputs of merge have one item type.");
  static_assert(std::is_same_v<Value, typename B::Value>,
                "teamprim: both inputs of merge_by_key have one type of values.");
  call.template require_order<Key>(order);
  call.require_apart(keys_out, a.keys, a.values, b.keys, b.values);
  call.require_apart(values_out, a.keys, a.values, b.keys, b.values, keys_out);
  call.launch([&](auto& runner) {
    const auto keys = call.template fitted<Key>(runner, keys_out, "out");
    const auto values = call.template fitted<Value>(runner, values_out, "out_values");
    merge_view(runner, a, b, detail::pairs_of(keys, values), order);
  });
}

}  // namespace detail

/// Stable: among equal keys those of `a` come first.
template <class Scope, class A, class B, class Out, class Order = Less, detail::ForViews<Scope> = 0>
void merge(const Scope& s, const A& a, const B& b, const Out& out, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "merge");
  const auto left = call.input("a", a);
  const auto right = call.input("b", b);
  const auto merged = call.output("out", out, left.size() + right.size());
  merge_whole(call, detail::pairs_of(left, NoValues{}), detail::pairs_of(right, NoValues{}), merged,
              NoValues{}, order);
}

/// As merge, and each value goes with its key.
template <class Scope, class A, class AValues, class B, class BValues, class Out, class OutValues,
          class Order = Less, detail::ForViews<Scope> = 0>
void merge_by_key(const Scope& s, const A& a, const AValues& a_values, const B& b,
                  const BValues& b_values, const Out& out, const OutValues& out_values,
                  const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "merge_by_key");
  const auto left = call.input("a", a);
  const auto of_left = call.input("a_values", a_values, left.size());
  const auto right = call.input("b", b);
  const auto of_right = call.input("b_values", b_values, right.size());
  const auto merged = call.output("out", out, left.size() + right.size());
  merge_whole(call, detail::pairs_of(left, of_left), detail::pairs_of(right, of_right), merged,
              call.output("out_values", out_values, merged.size()), order);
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
