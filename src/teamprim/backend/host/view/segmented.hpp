// Segmented scans and reductions. The threads share the items, not the segments, so any mix of
// lengths is balanced.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

// A thread's items, and the segments that begin among them.
struct SegmentShare {
  LongRange items;
  LongRange segments;
};

template <class Offsets>
SegmentShare share_of(const LongSegments<Offsets>& segments, int part, int parts) {
  const Index64 origin = segments.begin(0);
  const LongRange own =
      Split{larger<Index64>(0, segments.begin(segments.size()) - origin), parts}[part];
  return {{origin + own.begin, origin + own.end},
          {part == 0 ? 0 : segments.first_from(origin + own.begin),
           part == parts - 1 ? segments.size() : segments.first_from(origin + own.end)}};
}

// Kind Total gives one result per segment.
template <ScanKind Kind, class Exec, class In, class Out, class Offsets, class T, class Op>
void segmented_view(Runner<Exec>& runner, const In& in, const Out& out,
                    const LongSegments<Offsets>& segments, const Op& op, const Fold<T, Op>& seed) {
  using Carry = Fold<Segment<T>, Segmented<Op>>;
  const int parts = runner.split(larger(in.size(), segments.size())).parts;
  const auto carries = fold_parts(runner, parts - 1, Segmented<Op>{op}, Carry{}, [&](int part) {
    const SegmentShare own = share_of(segments, part, parts);
    const bool restarts = own.segments.size() > 0;
    const Index64 last = larger<Index64>(own.segments.end - 1, 0);
    const LongRange tail{larger(own.items.begin, segments.begin(last)),
                         lesser(own.items.end, segments.end(last))};
    if (tail.size() <= 0) return Carry{};
    return Carry(Segment<T>{fold_long_range(in, tail, op, restarts ? seed : Fold<T, Op>{}).value(),
                            restarts ? 1 : 0});
  });
  runner.tasks("segments", parts, [&](Index64 part) {
    const SegmentShare own = share_of(segments, static_cast<int>(part), parts);
    const auto finish = [&](Index64 segment, const Fold<T, Op>& start) {
      const Index64 end = segments.end(segment);
      const LongRange items{larger(segments.begin(segment), own.items.begin),
                            lesser(end, own.items.end)};
      if constexpr (Kind != ScanKind::Total) {
        scan_long_range<Kind>(in, out, items, op, start);
      } else if (end <= own.items.end) {
        out.put(segment, fold_long_range(in, items, op, start).value());
      }
    };
    const Index64 entering = own.segments.begin - 1;
    if (entering >= 0 && segments.end(entering) > own.items.begin && carries[part].started()) {
      finish(entering, Fold<T, Op>(carries[part].value().value));
    }
    // Even bad offsets leave no segment out of all shares, and a thread's work is linear up to the
    // first bad one.
    for (Index64 segment = own.segments.begin; segment < own.segments.end; ++segment) {
      segments.check(segment, segments.site);
      finish(segment, seed);
    }
  });
}

}  // namespace teamprim::detail::host
