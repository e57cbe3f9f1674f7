// Sums runs strictly from the left. A thread takes the runs that begin in its range. It writes a
// batch's heads and then adds the other entries to them, so no branch depends on the length of a
// run.
#pragma once

#include <teamprim/backend/host/view/select.hpp>

namespace teamprim::detail::host {

template <class Entries>
struct AddToRun {
  static constexpr bool sums = has_value_v<typename Entries::Value>;
  Entries in;
  Entries out;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, bool /*flag*/, bool head, Index64 runs) const {
    if (head) {
      out.copy(runs, in, at);
    } else if constexpr (sums) {
      out.values.put(runs - 1, Sum{}(out.values[runs - 1], in.values[at]));
    }
  }
};

// `heads` flags the first entry of each run. `out` gets its key, and the sum of its values.
template <class Exec, class Entries>
void sum_flagged_runs(Runner<Exec>& runner, const Entries& in, const LongSpan<bool>& heads,
                      const Entries& out) {
  const Split split = runner.split(in.size());
  const auto before = fold_parts(
      runner, split.parts - 1, Sum{}, Fold<Index64, Sum>{},
      [&](int part) { return fold_long_range(heads, split[part], Sum{}, Fold<Index64, Sum>{}); });
  runner.each_range("sum", split, [&](int part, LongRange own) {
    while (own.begin < own.end && !heads[own.begin]) ++own.begin;
    if (own.size() == 0) return;
    while (own.end < in.size() && !heads[own.end]) ++own.end;
    constexpr Emits which = AddToRun<Entries>::sums ? Emits::All : Emits::Kept;
    select_long_range<which>(heads, own, before[part].value(), IsFlagged{},
                             AddToRun<Entries>{in, out});
  });
}

}  // namespace teamprim::detail::host
