// Segmented scans and reductions of a row. A thread takes each segment if all are short, and the
// whole group if they are long on average. Any other mix is balanced by one scan over all segments.
#pragma once

#include <teamprim/backend/common/segmented.hpp>
#include <teamprim/backend/gpu/reduce.hpp>

namespace teamprim::detail::gpu {

template <class Offsets>
TEAMPRIM_DETAIL_FN int covered_items(const Segments<Offsets>& segments) {
  return segments.begin(segments.size()) - segments.begin(0);
}

template <class G, class Offsets>
TEAMPRIM_DETAIL_FN bool are_all_within(const G& g, const Segments<Offsets>& segments, int longest) {
  bool exceeds = false;
  g.share(segments.size(),
          [&](int i) { exceeds |= segments.end(i) - segments.begin(i) > longest; });
  return !g.any(exceeds);
}

// No thread would have more than a few times its share of the items.
template <class G, class Offsets>
TEAMPRIM_DETAIL_FN bool suits_threads(const G& g, const Segments<Offsets>& segments) {
  if (segments.are_short) return true;
  const int share = covered_items(segments) >> bit_width(g.size() - 1U);
  return are_all_within(g, segments,
                        4 * clamped(share, tuning::thread_segment / 4, tuning::thread_segment * 2));
}

template <class G, class Offsets>
TEAMPRIM_DETAIL_FN bool suits_group(const G& g, const Segments<Offsets>& segments) {
  return covered_items(segments) >= std::int64_t{2} * g.size() * segments.size();
}

template <class In, class Offsets>
TEAMPRIM_DETAIL_FN auto items_in(const In& in, const Segments<Offsets>& segments, int segment) {
  const int begin = segments.begin(segment);
  return reader(larger(0, segments.end(segment) - begin),
                [&in, begin](int i) { return in[begin + i]; });
}

template <class G, class Offsets, class F>
TEAMPRIM_DETAIL_FN void visit_row(const G& g, const Segments<Offsets>& segments, const F& f) {
  if (!segments.are_short)
    return share_positions(g, segments, segments.begin(0), covered_items(segments), f);
  g.share(segments.size(), [&](int segment) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int begin = segments.begin(segment), end = segments.end(segment), at = begin; at < end;
         ++at)
      f(int{at}, int{segment}, at - begin);
  });
}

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
  const auto items = reader(larger(0, covered_items(segments)), [&](int i) {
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
  if (suits_threads(g, segments)) {
    return g.share(segments.size(), [&](int segment) {
      Fold<T, Op> fold = seed;
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int at = segments.begin(segment), end = segments.end(segment); at < end; ++at)
        out.put(at, scan_step<Kind>(fold, op, static_cast<T>(in[at])));
    });
  }
  if (suits_group(g, segments)) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int segment = 0; segment < segments.size(); ++segment) {
      const int begin = segments.begin(segment);
      scan_row<Kind>(g, items_in(in, segments, segment),
                     writer([&](int i, const T& item) { out.put(begin + i, item); }), op, seed);
    }
    return;
  }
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
  if (suits_threads(g, segments)) {
    return g.share(segments.size(), [&](int segment) {
      T total = init;
      for (int at = segments.begin(segment), end = segments.end(segment); at < end; ++at)
        total = static_cast<T>(op(total, static_cast<T>(in[at])));
      out.put(segment, total);
    });
  }
  if (suits_group(g, segments)) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int segment = 0; segment < segments.size(); ++segment) {
      const auto total = reduce_row(g, items_in(in, segments, segment), op, Fold<T, Op>(init));
      if (g.rank() == 0) out.put(segment, total.value());
    }
    return;
  }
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
