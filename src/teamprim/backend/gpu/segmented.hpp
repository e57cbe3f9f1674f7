// Segmented scans and reductions of a row: one scan over all segments, so that any mix of lengths
// is balanced.
#pragma once

#include <teamprim/backend/common/segmented.hpp>
#include <teamprim/backend/gpu/scan.hpp>

namespace teamprim::detail::gpu {

// An item with the number of its segment. Operands from different segments do not combine.
template <class T>
struct InSegment {
  T value;
  int segment;
};

// The number of the items between segments, which have no value.
inline constexpr int in_gap = -2;

template <class Op>
struct WithinSegment {
  const Op& op;

  template <class T>
  TEAMPRIM_DETAIL_FN InSegment<T> operator()(const InSegment<T>& a, const InSegment<T>& b) const {
    const bool joins = a.segment == b.segment && b.segment != in_gap;
    return {joins ? static_cast<T>(op(a.value, b.value)) : b.value, b.segment};
  }
};

// Scans the items that the segments cover, with `seed` before each segment. Calls done(position,
// scanned item).
template <ScanKind Kind, class G, class In, class Offsets, class T, class Op, class Done>
TEAMPRIM_DETAIL_FN void scan_segments(const G& g, const In& in, const Segments<Offsets>& segments,
                                      const Op& op, const Fold<T, Op>& seed, const Done& done) {
  const int first = segments.begin(0);
  const auto items = reader(larger(0, segments.begin(segments.size()) - first), [&](int i) {
    const int segment = segments.holding(first + i);
    if constexpr (has_gaps_v<Offsets>) {
      if (first + i >= segments.end(segment)) return InSegment<T>{Items<T, 1>{}[0], in_gap};
    }
    Fold<T, Op> value = segments.begin(segment) == first + i ? seed : Fold<T, Op>{};
    value.add(op, static_cast<T>(in[first + i]));
    return InSegment<T>{value.value(), segment};
  });
  Fold<InSegment<T>, WithinSegment<Op>> start;
  if constexpr (Kind == ScanKind::Exclusive)
    start = decltype(start)(InSegment<T>{seed.value(), -1});
  scan_row<Kind>(g, items, writer([&](int i, const InSegment<T>& item) { done(first + i, item); }),
                 WithinSegment<Op>{op}, start);
}

template <ScanKind Kind, class G, class In, class Out, class Offsets, class T, class Op>
TEAMPRIM_DETAIL_FN void segmented_scan_row(const G& g, const In& in, const Out& out,
                                           const Segments<Offsets>& segments, const Op& op,
                                           const Fold<T, Op>& seed) {
  scan_segments<Kind>(g, in, segments, op, seed, [&](int at, const InSegment<T>& item) {
    if constexpr (has_gaps_v<Offsets>) {
      if (Kind == ScanKind::Exclusive ? at >= segments.end(segments.holding(at))
                                      : item.segment == in_gap)
        return;
    }
    // An exclusive result comes from the item before, which may close another segment.
    const bool restarts =
        Kind == ScanKind::Exclusive && (item.segment < 0 || segments.end(item.segment) <= at);
    out.put(at, restarts ? seed.value() : item.value);
  });
}

template <class G, class In, class Out, class Offsets, class T, class Op>
TEAMPRIM_DETAIL_FN void segmented_reduce_row(const G& g, const In& in, const Out& out,
                                             const Segments<Offsets>& segments, const Op& op,
                                             const T& init) {
  g.share(segments.size(), [&](int segment) {
    if (segments.end(segment) <= segments.begin(segment)) out.put(segment, init);
  });
  scan_segments<ScanKind::Inclusive>(
      g, in, segments, op, Fold<T, Op>(init), [&](int at, const InSegment<T>& item) {
        if (item.segment != in_gap && segments.end(item.segment) == at + 1)
          out.put(item.segment, item.value);
      });
}

}  // namespace teamprim::detail::gpu
