// Segmented scans and reductions of a row. Each thread takes the segments that start in its range
// of the items.
#pragma once

#include <teamprim/backend/common/segmented.hpp>
#include <teamprim/backend/host/scan.hpp>

namespace teamprim::detail::host {

template <class Offsets>
TEAMPRIM_DETAIL_COLD Range own_segments(const Group g, const Segments<Offsets> segments) {
  const int start = segments.begin(0);
  const Range own = g.own_range(larger(0, segments.begin(segments.size()) - start));
  return {g.rank() == 0 ? 0 : segments.first_from(start + own.begin),
          g.rank() + 1 == g.size() ? segments.size() : segments.first_from(start + own.end)};
}

template <class Offsets, class F>
TEAMPRIM_DETAIL_FN void each_segment(const Group& g, const Segments<Offsets> segments, const F f) {
  // A thread that is alone has checked all offsets itself, so they need no clamping.
  if constexpr (!has_gaps_v<Offsets>) {
    if (g.is_alone()) {
      Range range{0, static_cast<int>(segments.offsets[0])};
      for (int segment = 0; segment < segments.size(); ++segment) {
        range = {range.end, static_cast<int>(segments.offsets[segment + 1])};
        f(segment, range);
      }
      return;
    }
  }
  const Range own = host::own_segments(g, segments);
  for (int segment = own.begin; segment < own.end; ++segment)
    f(segment, Range{segments.begin(segment), segments.end(segment)});
}

template <ScanKind Kind, class In, class Out, class Offsets, class T, class Op>
TEAMPRIM_DETAIL_FN void segmented_scan_row(const Group& g, const In& in, const Out& out,
                                           const Segments<Offsets>& segments, const Op& op,
                                           const Fold<T, Op>& seed) {
  each_segment(g, segments, [in, out, seed, &op](int /*segment*/, Range range) {
    scan_range<Kind>(in, out, range, op, seed);
  });
}

template <class In, class Out, class Offsets, class T, class Op>
TEAMPRIM_DETAIL_FN void segmented_reduce_row(const Group& g, const In& in, const Out& out,
                                             const Segments<Offsets>& segments, const Op& op,
                                             const T& init) {
  each_segment(g, segments, [in, out, init, &op](int segment, Range range) {
    out.put(segment, fold_range<T>(in, range, op, Fold<T, Op>(init)).value());
  });
}

template <class Offsets, class F>
TEAMPRIM_DETAIL_FN void visit_row(const Group& g, const Segments<Offsets>& segments, const F& f) {
  const int first = segments.begin(0);
  const Range own = g.own_range(larger(0, segments.begin(segments.size()) - first));
  const int last = first + own.end;
  int at = first + own.begin;
  for (int segment = own.begin == 0 ? 0 : segments.holding(at); at < last; ++segment) {
    const int begin = segments.begin(segment);
    for (const int end = lesser(last, segments.begin(segment + 1)); at < end; ++at)
      f(int{at}, int{segment}, at - begin);
  }
}

}  // namespace teamprim::detail::host
