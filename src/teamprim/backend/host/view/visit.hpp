// Each thread visits an equal range of the positions, segment by segment.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <class Exec, class Offsets, class F>
void visit_view(Runner<Exec>& runner, const char* step, const Segments<Offsets, Index64>& segments,
                const F& f) {
  if (!runner.live()) return;
  const Index64 start = segments.begin(0);
  const Index64 count = larger<Index64>(0, segments.begin(segments.size()) - start);
  runner.each_range(step, runner.split(count), [&](int /*part*/, LongRange share) {
    // Copies, which the compiler knows that no store can change.
    const Segments<Offsets, Index64> own = segments;
    const F visit = f;
    const Index64 last = start + share.end;
    Index64 at = start + share.begin;
    for (Index64 segment = own.holding(at); at < last && segment < own.size(); ++segment) {
      const Index64 begin = own.begin(segment);
      const Index64 end = lesser(last, own.begin(segment + 1));
      if constexpr (repeats_values_v<F>) {
        visit.fill(at, end, segment);
        at = larger(at, end);
      } else {
        for (; at < end; ++at) visit(Index64{at}, Index64{segment}, at - begin);
      }
    }
  });
}

}  // namespace teamprim::detail::host
