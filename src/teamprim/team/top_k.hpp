// The beginning of a row's argsort, for any order, without sorting the rest. The row is no longer
// than reserved. Tag: TopK<Key>.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <class Scope, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN void check_indexing(const Call<Scope>& call, const Keys& keys,
                                       const Indices& indices, const Order& order) {
  using Index = ItemOr<Indices, int>;
  static_assert(std::is_integral_v<Index>, "teamprim: indices are integers.");
  call.needs_reserved(keys.size());
  detail::check_order<ItemOf<Keys>>(order);
  require_apart(call.name, indices, keys);
  call.require_indices(indices, keys.size() - 1);
}

template <class Scope, class Keys, class Out, class Order>
TEAMPRIM_DETAIL_FN void put_first_positions(const Scope& s, const Keys& keys, const Out& out,
                                            const Order& order) {
  if (!top_many(s.group, s.scratch, keys, out.size(), out, order))
    top_k_row(s.group, s.scratch, keys, out.size(), out, order);
}

}  // namespace detail

/// Writes the positions of the first indices.size() keys in sorted order. If there are fewer keys,
/// the rest of `indices` stays untouched.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void top_k(const Scope& s, const Keys& keys, const Indices& indices,
                              const Order& order = {}) {
  using namespace detail;
  const Call call(s, "top_k");
  const auto row = call.input(keys);
  const auto out = call.output_up_to(indices, row.size());
  call.template needs<TopK<ItemOf<decltype(row)>>>();
  check_indexing(call, row, out, order);
  put_first_positions(s, row, out, order);
}

}  // namespace teamprim
