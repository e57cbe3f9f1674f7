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

// No position may be visited under bad offsets. If they are few, each group checks them all, which
// spares a GPU a launch.
template <class Offsets, class F>
struct CheckAndVisit {
  static constexpr int most_segments = 2048;
  LongSegments<Offsets> segments;
  F f;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int part, int parts) const {
    const Index64 start = segments.begin(0);
    const Index64 end = segments.begin(segments.size());
    const auto share = round_up<Index64>(larger<Index64>(end - start, 0) / parts + 1, g.size());
    const LongRange own{start + part * share, lesser(end, start + (part + 1) * share)};
    if (part > 0 && own.size() <= 0) return;
    const auto count = static_cast<int>(segments.size());
    bool bad = false;
    for (int i = g.rank(); i < count; i += g.size()) {
      bad |= !segments.is_sound(static_cast<Index64>(segments.offsets[i]),
                                static_cast<Index64>(segments.offsets[i + 1]));
    }
    if (g.any(bad)) return g.share(count, CheckSegment<Offsets>{segments});
    constexpr int window = 1 << 30;
    for (Index64 first = own.begin; first < own.end; first += window)
      share_positions(g, segments, first, count_from(first, own.end, window), f);
  }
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

template <class Runner, class Offsets, class F>
void check_and_visit(Runner& runner, const LongSegments<Offsets>& segments, const F& f) {
  if constexpr (!has_gaps_v<Offsets>) {
    if constexpr (!Runner::has_few_threads) {
      if (segments.size() <= CheckAndVisit<Offsets, F>::most_segments)
        return runner.each_share("check_and_visit", CheckAndVisit<Offsets, F>{segments, f});
    }
    runner.each("check", segments.size(), CheckSegment<Offsets>{segments});
  }
  visit_positions(runner, "visit", segments, f);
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
    detail::check_and_visit(runner, segments, f);
  });
}

}  // namespace calls

}  // namespace teamprim
