// Reduces a row of any length to one value, which every thread gets. The operator need only be
// associative. Tag: Reduce<T>, where T is the common type of item and init, and at least int for
// Sum and Product.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {

template <class Scope, class In, class Init, class Op, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto reduce(const Scope& s, const In& in, const Init& init, const Op& op) {
  using namespace detail;
  const Call call(s, "reduce");
  const auto items = call.input("in", in);
  using T = Accumulator<ItemOf<decltype(items)>, Init, Op>;
  require_operator<Op, T, ItemOf<decltype(items)>>();
  call.template needs<Reduce<T>>();
  return T(reduce_row(s.group, operands<T, Op>(floored<T, Op>(items), call.site("in")), op,
                      seed_of<T, Op>(call.name, init))
               .value());
}

/// The tag is Reduce<Exact<T>>.
template <class Scope, class In, class Init, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto reduce(const Scope& s, const In& in, const Init& init,
                               const ExactSum& /*op*/) {
  using namespace detail;
  const Call call(s, "reduce");
  const auto items = call.input("in", in);
  require_exact<void, ItemOf<decltype(items)>, Init>();
  using T = typename ExactFormat<void, ItemOf<decltype(items)>, Init>::type;
  call.template needs<Reduce<Exact<T>>>();
  auto* const sum = s.group.template scratch<std::int64_t>();
  return group_exact_sum<T>(s.group, sum, exact_init<T>(init),
                            [&] { add_row_exactly<T>(s.group, sum, items); });
}

/// reduce(s, in[, op]): the operator's identity is the result for an empty row.
/// reduce(s, in, init[, op])
template <class Scope, class In, class OpOrInit = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto reduce(const Scope& s, const In& in, const OpOrInit& given = {}) {
  using namespace detail;
  require_sequence<In>();
  using Item = std::remove_const_t<ItemOf<In>>;
  if constexpr (std::is_same_v<OpOrInit, ExactSum>) {
    return reduce(s, in, 0, given);
  } else if constexpr (is_meant_as_operator_v<OpOrInit, Item>) {
    using T = Accumulator<Item, Item, OpOrInit>;
    require_operator<OpOrInit, T>();
    const Call call(s, "reduce");
    call.template needs<Reduce<T>>();
    const auto items = call.input("in", in);
    const auto total = reduce_row(s.group, items, given, Fold<T, OpOrInit>{});
    return total_or_identity(total.value(), items.size(), given);
  } else {
    return reduce(s, in, given, Sum{});
  }
}

}  // namespace teamprim
