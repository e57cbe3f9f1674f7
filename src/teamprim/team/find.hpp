// Searches a row of any length from its start. Tag: Reduce<int>.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim::calls {

/// The position of the first item with pred(item), or the length. It stops early, so `pred` runs at
/// most once for an item, and perhaps for some past that one.
template <class Scope, class In, class Pred, detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int find_if(const Scope& s, const In& in, const Pred& pred) {
  using namespace detail;
  const Call call(s, "find_if");
  const auto items = call.input("in", in);
  call.template needs<Reduce<int>>();
  require_unary<Pred, ItemOf<decltype(items)>>();
  return find_row(s.group, items, pred);
}

}  // namespace teamprim::calls
