// Scans a row of any length, in the output's item type T. `out` may start where `in` does. The operator need only be
// associative. Tag: Scan<T>.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

// The accumulator of a scan or segmented reduction from the window In to the window Out.
template <class Scope, template <class...> class Kind, class In, class Out, class Op, class... Init>
using ScanItem = Accumulated<Scope, Kind, Out,
                             Accumulator<ItemOf<In>, std::tuple_element_t<0, std::tuple<Init..., ItemOf<In>>>, Op>>;

// Returns the total. With Closed it also goes into the place after the last item.
template <ScanKind Kind, bool Closed, class Scope, class In, class Out, class Op, class... Init>
TEAMPRIM_DETAIL_FN auto scan_views(const Scope& s, const char* name, const In& in, const Out& out, const Op& op,
                                   const Init&... init) {
  const Call call(s, name);
  const auto items = call.input(in);
  const auto results = call.output(out, items.size() + (Closed ? 1 : 0));
  using T = ScanItem<Scope, Scan, decltype(items), decltype(results), Op, Init...>;
  call.template needs<Scan<T>>();
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  in_place_or_apart(name, items, results);
  const Fold<T, Op> total = scan_row<Kind>(s.group, items, results, op, seed_of<T, Op>(init...));
  if (Closed && s.group.rank() == 0) results.put(items.size(), total.value());
  return total;
}

}  // namespace detail

template <class Scope, class In, class Out, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void inclusive_scan(const Scope& s, const In& in, const Out& out, const Op& op = {}) {
  detail::scan_views<detail::ScanKind::Inclusive, false>(s, "inclusive_scan", in, out, op);
}

/// Returns the total with `init` in it.
template <class Scope, class In, class Out, class Op, class Init, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto inclusive_scan(const Scope& s, const In& in, const Out& out, const Op& op, const Init& init) {
  return detail::scan_views<detail::ScanKind::Inclusive, false>(s, "inclusive_scan", in, out, op, init).value();
}

/// Returns the total with `init` in it.
template <class Scope, class In, class Out, class Init, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto exclusive_scan(const Scope& s, const In& in, const Out& out, const Init& init,
                                       const Op& op = {}) {
  return detail::scan_views<detail::ScanKind::Exclusive, false>(s, "exclusive_scan", in, out, op, init).value();
}

/// `offsets` is one longer than `counts`: it starts at 0 and ends with the total, which is also returned.
template <class Scope, class Counts, class Offsets, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto counts_to_offsets(const Scope& s, const Counts& counts, const Offsets& offsets) {
  using Count = std::remove_const_t<detail::ItemOf<Counts>>;
  return detail::scan_views<detail::ScanKind::Exclusive, true>(s, "counts_to_offsets", counts, offsets, Sum{}, Count{})
      .value();
}

}  // namespace teamprim
