// Reductions of a whole View.
//
// The result has the common type of item and init, and at least int for Sum and Product; into() may
// widen it. The operator need only be associative; without init, its identity is the result for an
// empty input.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <class Scope, class In, class Target, class Op, class... Init>
auto reduce_whole(const Scope& s, const In& in, const Target& target, const Op& op,
                  const Init&... init) {
  const auto call = view_call(s, "reduce");
  const auto items = call.input("in", in);
  using T = WidenedInto<ViewScanItem<decltype(items), Untyped, Op, Init...>, Target, Op>;
  require_operator<Op, T, ItemOf<decltype(items)>>();
  if (sizeof...(Init) == 0 && !has_identity_v<Op, T> && items.size() == 0)
    throw std::invalid_argument(no_identity_text());
  const auto seed = call.template seed<T, Op>(init...);
  return call.template run_for<T>(target, [&](auto& runner, const auto& result) {
    if constexpr (sizeof...(Init) == 0 && has_identity_v<Op, T>) {
      if (items.size() == 0) return put_result(runner, result, teamprim::identity<T>(op));
    }
    reduce_view(runner, call.template operands<T, Op>(runner, floored<T, Op>(items), "in"), op,
                seed, result);
  });
}

template <class Scope, class In, class Target, class... Init>
auto reduce_whole(const Scope& s, const In& in, const Target& target, const ExactSum& /*op*/,
                  const Init&... init) {
  const auto call = view_call(s, "reduce");
  auto items = call.input("in", in);
  require_exact<ItemOf<Target>, ItemOf<decltype(items)>, Init...>();
  using Types = ExactTypes<decltype(items), Target, Init...>;
  using To = typename Types::Result;
  using T = typename Types::Format;
  return call.template run_for<To>(target, [&](auto& runner, const auto& result) {
    exact_sum_view<To, T>(runner, items, exact_init<T>(init...), result);
  });
}

}  // namespace detail

/// reduce(s, in[, op][, into(total)])
/// reduce(s, in, init[, op][, into(total)])
template <class Scope, class In, detail::ForViews<Scope> = 0>
auto reduce(const Scope& s, const In& in) {
  return detail::reduce_whole(s, in, detail::NoInto{}, Sum{});
}

template <class Scope, class In, class First, class... Rest, detail::ForViews<Scope> = 0>
auto reduce(const Scope& s, const In& in, const First& first, const Rest&... rest) {
  using namespace detail;
  require_sequence<In>();
  if constexpr (is_into_v<First> ||
                is_meant_as_operator_v<First, std::remove_const_t<ItemOf<In>>>) {
    return reduce_whole(s, in, into_of(first, rest...), option_or(Sum{}, first, rest...));
  } else {
    return reduce_whole(s, in, into_of(rest...), option_or(Sum{}, rest...), first);
  }
}

}  // namespace teamprim
