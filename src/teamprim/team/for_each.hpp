// A loop over the positions in the segments [offsets(i), offsets(i + 1)). Tag: RunLength<int>.
#pragma once

#include <teamprim/team/segmented.hpp>

namespace teamprim::calls {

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
  const int first = segments.begin(0);
  share_positions(s.group, segments, first, segments.begin(segments.size()) - first, f);
}

}  // namespace teamprim::calls
