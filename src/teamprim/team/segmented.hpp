// Scans and reductions of the segments [offsets(i), offsets(i + 1)) of a row, in the output's item
// type T. Items outside all segments stay untouched. Offsets that fall or leave the row abort.
// Tags: Reduce<T> and Scan<T>.
#pragma once

#include <teamprim/team/scan.hpp>

namespace teamprim {
namespace detail {

template <class Scope, class Offsets>
TEAMPRIM_DETAIL_FN auto checked_segments(const Scope& s, const Call<Scope>& call,
                                         const Offsets& offsets, int items) {
  const auto starts = call.offsets(offsets);
  using Window = std::remove_const_t<decltype(starts)>;
  static_assert(is_integral_v<ItemOf<Window>>, "teamprim: offsets are integers.");
  Segments<Window> segments{starts, items};
  int longest = 0;
  s.group.share(larger(0, segments.size()), [&](int segment) {
    longest = larger(longest, segments.end(segment) - segments.begin(segment));
    segments.check(segment, call.site("offsets"));
  });
  segments.are_short = s.group.are_all_short(longest);
  return segments;
}

template <ScanKind Kind, class Scope, class In, class Out, class Offsets, class Op, class... Init>
TEAMPRIM_DETAIL_FN void segmented_scan_views(const Scope& s, const char* name, const In& in,
                                             const Out& out, const Offsets& offsets, const Op& op,
                                             const Init&... init) {
  const Call call(s, name);
  const auto items = call.input("in", in);
  const auto results = call.output("out", out, items.size());
  const auto segments = checked_segments(s, call, offsets, items.size());
  using T = ScanItem<Scope, Scan, decltype(items), decltype(results), Op, Init...>;
  call.template needs<Scan<T>>();
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  in_place_or_apart(call.site("out"), items, results);
  require_apart(call.site("out"), results, segments.offsets);
  if (segments.size() > 0)
    segmented_scan_row<Kind>(s.group, operands<T, Op>(items, call.site("in")), results, segments,
                             op, seed_of<T, Op>(name, init...));
}

}  // namespace detail

/// One result per segment, with `init` in it; for an empty segment, `init`.
template <class Scope, class In, class Out, class Offsets, class Init, class Op = Sum,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void segmented_reduce(const Scope& s, const In& in, const Out& out,
                                         const Offsets& offsets, const Init& init,
                                         const Op& op = {}) {
  using namespace detail;
  const Call call(s, "segmented_reduce");
  const auto items = call.input("in", in);
  const auto segments = checked_segments(s, call, offsets, items.size());
  const auto results = call.output("out", out, larger(0, segments.size()));
  using T = ScanItem<Scope, Reduce, decltype(items), decltype(results), Op, Init>;
  call.template needs<Reduce<T>>();
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  require_apart(call.site("out"), results, items, segments.offsets);
  if (segments.size() > 0)
    segmented_reduce_row(s.group, operands<T, Op>(items, call.site("in")), results, segments, op,
                         seed_of<T, Op>(call.name, init).value());
}

/// `out` may start where `in` does.
template <class Scope, class In, class Out, class Offsets, class Op = Sum,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void segmented_inclusive_scan(const Scope& s, const In& in, const Out& out,
                                                 const Offsets& offsets, const Op& op = {}) {
  detail::segmented_scan_views<detail::ScanKind::Inclusive>(s, "segmented_inclusive_scan", in, out,
                                                            offsets, op);
}

/// Every segment starts from `init`. `out` may start where `in` does.
template <class Scope, class In, class Out, class Offsets, class Init, class Op = Sum,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void segmented_exclusive_scan(const Scope& s, const In& in, const Out& out,
                                                 const Offsets& offsets, const Init& init,
                                                 const Op& op = {}) {
  detail::segmented_scan_views<detail::ScanKind::Exclusive>(s, "segmented_exclusive_scan", in, out,
                                                            offsets, op, init);
}

}  // namespace teamprim
