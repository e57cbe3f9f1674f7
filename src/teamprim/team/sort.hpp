// Stable sorts of a row no longer than reserved. The order is Less, Greater, Bits, Below or any
// strict weak order. Tag: Sort<Key>, or Sort<Key, Value> for pairs.
#pragma once

#include <teamprim/team/top_k.hpp>

namespace teamprim {
namespace detail {

template <class Scope, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN void sort_row(const Scope& s, const Keys& keys, const Values& values,
                                 const Order& order) {
  const int sublist = sort_sublists(s.group, s.scratch, keys, values, order);
  merge_sublists<is_strict_v<ItemOf<Keys>, Order>>(
      s.group, keys, values, sublist, PairBuffer<ItemOf<Keys>, ItemOf<Values>>::in(s.scratch),
      order);
}

}  // namespace detail

template <class Scope, class Keys, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void sort(const Scope& s, const Keys& keys, const Order& order = {}) {
  using namespace detail;
  const Call call(s, "sort");
  const auto row = call.in_out("keys", keys, call.length("keys", keys));
  call.template needs<Sort<ItemOf<decltype(row)>>>();
  call.needs_reserved(row.size());
  check_order<ItemOf<decltype(row)>>(order);
  sort_row(s, row, NoValues{}, order);
}

/// Values past the length of `keys` stay untouched.
template <class Scope, class Keys, class Values, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void sort_by_key(const Scope& s, const Keys& keys, const Values& values,
                                    const Order& order = {}) {
  using namespace detail;
  const Call call(s, "sort_by_key");
  const auto row = call.in_out("keys", keys, call.length("keys", keys));
  const auto payload = call.in_out("values", values, row.size());
  call.template needs<Sort<ItemOf<decltype(row)>, ItemOf<decltype(payload)>>>();
  call.needs_reserved(row.size());
  check_order<ItemOf<decltype(row)>>(order);
  require_apart(call.site("values"), payload, row);
  sort_row(s, row, payload, order);
}

/// Writes the positions of the keys in sorted order, and leaves the keys alone. Into a View it is
/// faster than into a sink.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void argsort(const Scope& s, const Keys& keys, const Indices& indices,
                                const Order& order = {}) {
  using namespace detail;
  const Call call(s, "argsort");
  const auto row = call.input("keys", keys);
  const auto out = call.output("indices", indices, row.size());
  call.template needs<Sort<ItemOf<decltype(row)>>>();
  call.needs_reserved(row.size());
  check_indexing(call, row, out, order);
  if constexpr (is_view_v<Indices>) {
    merge_index_sublists(s.group, s.scratch, row, out,
                         argsort_sublists(s.group, s.scratch, row, out, order), order);
  } else {
    put_first_positions(s, row, out, order);
  }
}

}  // namespace teamprim
