// Scans and reductions of the segments [offsets(i), offsets(i + 1)), in the output's item type.
// Items outside all segments stay untouched. Offsets that fall or leave the input abort.
#pragma once

#include <teamprim/view/exact_segments.hpp>

namespace teamprim {
namespace detail {

// Runs body(runner, segments), unless there are none.
template <class Call, class Offsets, class Body>
void run_on_segments(const Call& call, const char* argument, const Offsets& offsets, Index64 items,
                     const Body& body) {
  static_assert(is_integral_v<ItemOf<Offsets>>, "teamprim: offsets are integers.");
  if (offsets.size() <= 1) return;
  call.launch([&](auto& runner) {
    body(runner, LongSegments<Offsets>{{offsets, items}, runner.site(argument)});
  });
}

template <ScanKind Kind, class Scope, class In, class Out, class Offsets, class Op, class... Init>
void segmented_whole(const Scope& s, const char* name, const In& in, const Out& out,
                     const Offsets& offsets, const Op& op, const Init&... init) {
  const auto call = view_call(s, name);
  const auto items = call.input("in", in);
  const auto starts = call.offsets("offsets", offsets);
  const auto results = call.output(
      "out", out, Kind == ScanKind::Total ? larger<Index64>(0, starts.size() - 1) : items.size());
  if (Kind == ScanKind::Total || !call.in_place_or_apart(items, results))
    call.require_apart(results, items);
  call.require_apart(results, starts);
  if constexpr (Kind == ScanKind::Total && std::is_same_v<Op, ExactSum>) {
    require_exact<ItemOf<decltype(results)>, ItemOf<decltype(items)>, Init...>();
    using Types = ExactTypes<decltype(items), decltype(results), Init...>;
    using T = typename Types::Format;
    const auto sums = detail::plain_results(results, exact_init<T>(init...));
    run_on_segments(call, "offsets", starts, items.size(), [&](auto& runner, const auto& segments) {
      sum_segments_exactly<typename Types::Result, T>(runner, items, segments, sums);
    });
  } else {
    using T = ViewScanItem<decltype(items), decltype(results), Op, Init...>;
    require_operator<Op, T, ItemOf<decltype(items)>>();
    require_no_narrowing<ItemOf<decltype(items)>, T>();
    const auto seed = call.template seed<T, Op>(init...);
    run_on_segments(call, "offsets", starts, items.size(), [&](auto& runner, const auto& segments) {
      segmented_view<Kind>(runner, call.template operands<T, Op>(runner, items, "in"), results,
                           segments, op, seed);
    });
  }
}

}  // namespace detail

/// One result per segment, with `init` in it; for an empty segment, `init`.
template <class Scope, class In, class Out, class Offsets, class Init, class Op = Sum,
          detail::ForViews<Scope> = 0>
void segmented_reduce(const Scope& s, const In& in, const Out& out, const Offsets& offsets,
                      const Init& init, const Op& op = {}) {
  detail::segmented_whole<detail::ScanKind::Total>(s, "segmented_reduce", in, out, offsets, op,
                                                   init);
}

/// `out` may start where `in` does.
template <class Scope, class In, class Out, class Offsets, class Op = Sum,
          detail::ForViews<Scope> = 0>
void segmented_inclusive_scan(const Scope& s, const In& in, const Out& out, const Offsets& offsets,
                              const Op& op = {}) {
  detail::segmented_whole<detail::ScanKind::Inclusive>(s, "segmented_inclusive_scan", in, out,
                                                       offsets, op);
}

/// Every segment starts from `init`. `out` may start where `in` does.
template <class Scope, class In, class Out, class Offsets, class Init, class Op = Sum,
          detail::ForViews<Scope> = 0>
void segmented_exclusive_scan(const Scope& s, const In& in, const Out& out, const Offsets& offsets,
                              const Init& init, const Op& op = {}) {
  detail::segmented_whole<detail::ScanKind::Exclusive>(s, "segmented_exclusive_scan", in, out,
                                                       offsets, op, init);
}

}  // namespace teamprim
