// Reductions and scans over one value per Kokkos thread of a team, in the order of team_rank, or
// one per vector lane of a thread. The host has one lane. Tags: Reduce<T> and Scan<T>, with T as
// for `reduce`.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {

template <class T>
struct Scanned {
  T prefix;
  T total;
};

namespace detail {

template <ScanKind Kind, template <class...> class Tag, class Scope, class T, class Op>
TEAMPRIM_DETAIL_FN Scanned<T> scan_values(const Scope& s, const char* name, T x, const Op& op,
                                          const Fold<T, Op>& seed) {
  require_operator<Op, T>();
  const Call call(s, name);
  call.template needs<Tag<T>>();
  const int step =
      Scope::is_lanes ? 1 : BackendFor<typename Scope::execution_space>::vector_length();
  const T total = scan_value<Kind>(s.group, x, op, seed, step);
  return {x, total};
}

}  // namespace detail

template <class Scope, class Item, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto reduce_value(const Scope& s, const Item& x, const Op& op = {}) {
  using namespace detail;
  using T = Accumulator<Item, Item, Op>;
  return scan_values<ScanKind::Total, Reduce>(s, "reduce_value", static_cast<T>(x), op,
                                              Fold<T, Op>{})
      .total;
}

template <class Scope, class Item, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto inclusive_scan_value(const Scope& s, const Item& x, const Op& op = {}) {
  using namespace detail;
  using T = Accumulator<Item, Item, Op>;
  return scan_values<ScanKind::Inclusive, Scan>(s, "inclusive_scan_value", static_cast<T>(x), op,
                                                Fold<T, Op>{});
}

/// The total has `init` in it.
template <class Scope, class Item, class Init, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto exclusive_scan_value(const Scope& s, const Item& x, const Init& init,
                                             const Op& op = {}) {
  using namespace detail;
  using T = Accumulator<Item, Init, Op>;
  const char* const name = "exclusive_scan_value";
  return scan_values<ScanKind::Exclusive, Scan>(s, name, detail::operand<T, Op>(x, Site{name, "x"}),
                                                op, seed_of<T, Op>(name, init));
}

}  // namespace teamprim
