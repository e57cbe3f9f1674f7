// Scans, in the output's item type. `out` may start where `in` does. The operator need only be
// associative. Given `init`, into() as the last argument receives the total, with `init` in it, and
// may widen the accumulator.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <ScanKind Kind, class Scope, class In, class Out, class Target, class Op, class... Init>
void scan_whole(const Scope& s, const char* name, const In& in, const Out& out,
                const Target& target, const Op& op, const Init&... init) {
  const auto call = view_call(s, name);
  const auto items = call.input("in", in);
  const auto results = call.output("out", out, items.size());
  using T = WidenedInto<ViewScanItem<decltype(items), decltype(results), Op, Init...>, Target, Op>;
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  call.in_place_or_apart(items, results);
  const auto seed = call.template seed<T, Op>(init...);
  call.template run_maybe_for<T>(target, [&](auto& runner, const auto& total) {
    scan_view<Kind>(runner, call.template operands<T, Op>(runner, items, "in"),
                    call.template fitted<T>(runner, results, "out"), op, seed, total);
  });
}

// The total goes to the caller, and after the last offset.
template <class Offsets, class Total>
struct ClosingTotal {
  Offsets offsets;
  Total total;

  template <class T>
  TEAMPRIM_DETAIL_FN void put(Index64 /*i*/, const T& value) const {
    total.put(0, value);
    offsets.put(offsets.size() - 1, value);
  }
};

}  // namespace detail

template <class Scope, class In, class Out, class Op = Sum, detail::ForViews<Scope> = 0>
void inclusive_scan(const Scope& s, const In& in, const Out& out, const Op& op = {}) {
  static_assert(!detail::is_into_v<Op>,
                "teamprim: inclusive_scan gives a total only with op and init before into().");
  detail::scan_whole<detail::ScanKind::Inclusive>(s, "inclusive_scan", in, out, detail::NoInto{},
                                                  op);
}

template <class Scope, class In, class Out, class Op, class Init, class... Into,
          detail::ForViews<Scope> = 0>
void inclusive_scan(const Scope& s, const In& in, const Out& out, const Op& op, const Init& init,
                    const Into&... total) {
  static_assert(!detail::is_into_v<Init> && detail::options_v<Into...> == 0,
                "teamprim: inclusive_scan takes op, init and into(), in that order.");
  detail::scan_whole<detail::ScanKind::Inclusive>(s, "inclusive_scan", in, out,
                                                  detail::into_of(total...), op, init);
}

/// exclusive_scan(s, in, out, init[, op][, into(total)])
template <class Scope, class In, class Out, class Init, class... Rest, detail::ForViews<Scope> = 0>
void exclusive_scan(const Scope& s, const In& in, const Out& out, const Init& init,
                    const Rest&... rest) {
  using namespace detail;
  scan_whole<ScanKind::Exclusive>(s, "exclusive_scan", in, out, into_of(rest...),
                                  option_or(Sum{}, rest...), init);
}

/// `offsets` is one longer than `counts`: it starts at 0 and ends with the total, which is also the
/// result. A negative count, or a total that does not fit the offsets, stops the call.
template <class Scope, class Counts, class Offsets, class... Into, detail::ForViews<Scope> = 0>
auto counts_to_offsets(const Scope& s, const Counts& counts, const Offsets& offsets,
                       const Into&... total) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "counts_to_offsets");
  const auto items = call.input("counts", counts);
  const auto results = call.output("offsets", offsets, items.size() + 1);
  using Count = ItemOf<decltype(items)>;
  using Widest = WidenedInto<ViewScanItem<decltype(items), decltype(results), Sum>,
                             decltype(into_of(total...)), Sum>;
  require_no_narrowing<Count, Widest>();
  call.in_place_or_apart(items, results);
  const auto scan = [&](auto op, auto zero, const auto& out) {
    return [=, &items](auto& runner, const auto& result) {
      using Closing = ClosingTotal<std::decay_t<decltype(out)>, std::decay_t<decltype(result)>>;
      scan_view<ScanKind::Exclusive>(
          runner, items, out, op, Fold<decltype(zero), decltype(op)>(zero), Closing{out, result});
    };
  };
  using T = ItemOr<decltype(results), Widest>;
  if constexpr (is_count_v<Count, T>) {
    return call.template run_for_total<Count, T>(
        "counts", into_of(total...),
        scan(CountSum{}, CountAccumulator<Count, T>{}, typed<T>(results)));
  } else {
    return call.template run_for<Widest>(into_of(total...), scan(Sum{}, Widest{}, results));
  }
}

}  // namespace teamprim
