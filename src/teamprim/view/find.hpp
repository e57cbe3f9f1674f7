// Searches a sequence from its start.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim::calls {

/// The position of the first item with pred(item), or the length. It stops early, so `pred` runs at
/// most once for an item, and perhaps for some past that one.
template <class Scope, class In, class Pred, class... Into, detail::ForViews<Scope> = 0>
[[nodiscard]] auto find_if(const Scope& s, const In& in, const Pred& pred,
                           const Into&... position) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "find_if");
  const auto items = call.input("in", in);
  require_unary<Pred, ItemOf<decltype(items)>>();
  return call.template run_for<Index64>(into_of(position...), [&](auto& runner, const auto& found) {
    find_view(runner, items, pred, found);
  });
}

}  // namespace teamprim::calls
