// A loop over the positions in the segments [offsets(i), offsets(i + 1)). Tag: RunLength<int>.
#pragma once

#include <teamprim/team/segmented.hpp>

namespace teamprim {
namespace detail {

// Closes the gaps of as many segments at a time as the scratch has room for.
template <class Scope, class Offsets, class F>
TEAMPRIM_DETAIL_FN void share_gapped_positions(const Scope& s, const Segments<Offsets>& segments,
                                               const F& f) {
  const auto& g = s.group;
  int* const offsets = g.template scratch<int>() + g.partials();
  const int room = s.scratch.bytes / size_v<int> - g.partials() - 1;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0, count = 0; first < segments.size(); first += count) {
    count = lesser(room, segments.size() - first);
    const auto lengths = reader(count + 1, [&](int i) {
      return i < count ? segments.end(first + i) - segments.begin(first + i) : 0;
    });
    const int total =
        scan_row<ScanKind::Exclusive>(g, lengths, writer([&](int i, int at) { offsets[i] = at; }),
                                      Sum{}, Fold<int, Sum>(0))
            .value();
    g.sync();
    visit_row(g, Segments<Span<int>>{{offsets, count + 1}, total, segments.are_short},
              VisitGapped<Offsets, int, const F&>{segments, first, f});
    g.sync();
  }
}

}  // namespace detail

namespace calls {

/// Calls f(position, segment, rank in the segment) once for each position, on any thread and in any
/// order. The threads share the positions evenly, whatever the segments' lengths.
template <class Scope, class Offsets, class F, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void for_each_in_segments(const Scope& s, const Offsets& offsets, const F& f) {
  using namespace detail;
  const Call call(s, "for_each_in_segments");
  call.template needs<RunLength<int>>();
  require_visitor<F, int>();
  const auto segments = checked_segments(s, call, offsets, longest_row);
  if (segments.size() <= 0) return;
  if constexpr (is_gapped_v<Offsets>) {
    share_gapped_positions(s, segments, f);
  } else {
    visit_row(s.group, segments, f);
  }
}

}  // namespace calls

}  // namespace teamprim
