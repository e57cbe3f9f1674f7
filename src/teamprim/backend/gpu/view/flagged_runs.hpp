// Sums runs strictly from the left. The thread that holds a run's first entry walks along it.
#pragma once

#include <teamprim/backend/gpu/view/select.hpp>

namespace teamprim::detail::gpu {

template <class Entries>
struct SumRun {
  Entries in;
  LongSpan<bool> heads;
  Entries out;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, bool /*head*/, bool /*kept*/,
                                     Index64 place) const {
    out.keys.put(place, in.keys[at]);
    if constexpr (has_value_v<typename Entries::Value>) {
      auto total = in.values[at];
      while (++at < heads.size() && !heads[at]) total = Sum{}(total, in.values[at]);
      out.values.put(place, total);
    }
  }
};

// `heads` flags the first entry of each run. `out` gets its key, and the sum of its values.
template <class Exec, class Entries>
void sum_flagged_runs(Runner<Exec>& runner, const Entries& in, const LongSpan<bool>& heads,
                      const Entries& out) {
  select_view<Emits::Kept>(runner, heads, IsFlagged{}, SumRun<Entries>{in, heads, out}, NoValues{});
}

}  // namespace teamprim::detail::gpu
