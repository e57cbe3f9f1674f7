// A loop over the positions in the segments [offsets(i), offsets(i + 1)). Only the device learns
// their number.
#pragma once

#include <teamprim/backend/common/view/gaps.hpp>
#include <teamprim/view/segmented.hpp>

namespace teamprim {
namespace detail {

template <class Offsets>
struct CheckSegment {
  LongSegments<Offsets> segments;
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const { segments.check(i, segments.site); }
};

// Offsets have been checked. Begins and ends are checked here.
template <class Runner, class Offsets, class F>
void visit_positions(Runner& runner, const char* step, const LongSegments<Offsets>& segments,
                     const F& f) {
  if constexpr (has_gaps_v<Offsets>) {
    visit_positions(runner, step, without_gaps(runner, segments),
                    VisitGapped<Offsets, Index64, F>{segments, 0, f});
  } else {
    visit_view(runner, step, segments, f);
  }
}

}  // namespace detail

namespace calls {

/// Calls f(position, segment, rank in the segment) once for each position, on any thread and in any
/// order. The threads share the positions evenly, whatever the segments' lengths.
template <class Scope, class Offsets, class F, detail::ForViews<Scope> = 0>
void for_each_in_segments(const Scope& s, const Offsets& offsets, const F& f) {
  using namespace detail;
  const auto call = view_call(s, "for_each_in_segments");
  auto starts = call.offsets("offsets", offsets);
  require_visitor<F, Index64>();
  run_on_segments(call, "offsets", starts, longest_input, [&](auto& runner, const auto& segments) {
    if constexpr (!is_gapped_v<Offsets>)
      runner.each("check", segments.size(), CheckSegment<decltype(starts)>{segments});
    visit_positions(runner, "visit", segments, f);
  });
}

}  // namespace calls

}  // namespace teamprim
