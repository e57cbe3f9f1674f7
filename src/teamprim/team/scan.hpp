// Scans a row of any length, in the output's item type T. `out` may start where `in` does. The
// operator need only be associative. Tag: Scan<T>.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

// The accumulator of a scan or segmented reduction from the window In to the window Out.
template <class Scope, template <class...> class Kind, class In, class Out, class Op, class... Init>
using ScanItem = Accumulated<
    Scope, Kind, Out,
    Accumulator<ItemOf<In>, std::tuple_element_t<0, std::tuple<Init..., ItemOf<In>>>, Op>>;

// Returns the total.
template <ScanKind Kind, class Scope, class In, class Out, class Op, class... Init>
TEAMPRIM_DETAIL_FN auto scan_views(const Scope& s, const char* name, const In& in, const Out& out,
                                   const Op& op, const Init&... init) {
  const Call call(s, name);
  const auto items = call.input("in", in);
  const auto results = call.output("out", out, items.size());
  using T = ScanItem<Scope, Scan, decltype(items), decltype(results), Op, Init...>;
  call.template needs<Scan<T>>();
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  in_place_or_apart(call.site("out"), items, results);
  return scan_row<Kind>(s.group, operands<T, Op>(items, call.site("in")), results, op,
                        seed_of<T, Op>(name, init...));
}

}  // namespace detail

template <class Scope, class In, class Out, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void inclusive_scan(const Scope& s, const In& in, const Out& out,
                                       const Op& op = {}) {
  detail::scan_views<detail::ScanKind::Inclusive>(s, "inclusive_scan", in, out, op);
}

/// Returns the total with `init` in it.
template <class Scope, class In, class Out, class Op, class Init, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto inclusive_scan(const Scope& s, const In& in, const Out& out, const Op& op,
                                       const Init& init) {
  return detail::scan_views<detail::ScanKind::Inclusive>(s, "inclusive_scan", in, out, op, init)
      .value();
}

/// Returns the total with `init` in it.
template <class Scope, class In, class Out, class Init, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto exclusive_scan(const Scope& s, const In& in, const Out& out,
                                       const Init& init, const Op& op = {}) {
  return detail::scan_views<detail::ScanKind::Exclusive>(s, "exclusive_scan", in, out, op, init)
      .value();
}

/// `offsets` is one longer than `counts`: it starts at 0 and ends with the total, which is also
/// returned. A negative count, or a total that does not fit the offsets, aborts.
template <class Scope, class Counts, class Offsets, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN auto counts_to_offsets(const Scope& s, const Counts& counts,
                                          const Offsets& offsets) {
  using namespace detail;
  const Call call(s, "counts_to_offsets");
  const auto items = call.input("counts", counts);
  const auto results = call.output("offsets", offsets, items.size() + 1);
  using Count = ItemOf<decltype(items)>;
  using T = ScanItem<Scope, Scan, decltype(items), decltype(results), Sum>;
  call.template needs<Scan<T>>();
  require_no_narrowing<Count, T>();
  in_place_or_apart(call.site("offsets"), items, results);
  const T total = [&] {
    if constexpr (is_count_v<Count, T>) {
      // The tag's scratch, for a Segment<T>, has room for this.
      const Fold<CountAccumulator<Count, T>, CountSum> zero;
      const auto sum =
          scan_row<ScanKind::Exclusive>(s.group, items, typed<T>(results), CountSum{}, zero);
      return checked_total<Count, T>(sum.value(), call.site("counts"));
    } else {
      return scan_row<ScanKind::Exclusive>(s.group, items, results, Sum{},
                                           seed_of<T, Sum>(call.name, Count{}))
          .value();
    }
  }();
  if (s.group.rank() == 0) results.put(items.size(), total);
  return total;
}

}  // namespace teamprim
