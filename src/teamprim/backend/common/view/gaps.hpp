// Closes the gaps between segments, for algorithms that share positions among threads.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/interface.hpp>

namespace teamprim::detail {

template <class Offsets>
struct CheckedLength {
  LongSegments<Offsets> segments;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 segment) const {
    if (segment == segments.size()) return 0;
    segments.check(segment, segments.site);
    return larger<Index64>(0, segments.end(segment) - segments.begin(segment));
  }
};

// Segments of the same lengths that follow each other from 0 on. Checks the given ones.
template <class Runner, class Offsets>
LongSegments<LongSpan<Index64>> without_gaps(Runner& runner,
                                             const LongSegments<Offsets>& segments) {
  const auto offsets = runner.template take<Index64>(segments.size() + 1);
  scan_view<ScanKind::Exclusive>(
      runner, detail::generated(offsets.size(), CheckedLength<Offsets>{segments}), offsets, Sum{},
      Fold<Index64, Sum>(0), NoValues{});
  return {{offsets, segments.items}, segments.site};
}

}  // namespace teamprim::detail
