// reduce_by_key. A thread takes the runs that end in its range, and learns how the first of them
// began.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void reduce_runs_view(Runner<Exec>& runner, const Keys& keys, const Values& values,
                      const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                      const Total& total, Placement /*placement*/) {
  using Upto = Fold<LongSegment<T>, Segmented<Op>>;
  const StartsRun<const Keys&> starts_run{keys};
  const Segmented<Op> join{op};
  const auto item = [&](Index64 at) {
    return LongSegment<T>{static_cast<T>(values[at]), starts_run(at) ? 1 : 0};
  };
  const Split split = runner.split(keys.size());
  const auto before = fold_parts(runner, split.parts - 1, join, Upto{}, [&](int part) {
    Upto upto;
    for (Index64 at = split[part].begin, end = split[part].end; at < end; ++at)
      upto.add(join, item(at));
    return upto;
  });
  runner.each_range("runs", split, [&](int part, LongRange own) {
    Upto upto = before[part];
    const auto close = [&] {
      if (upto.started() && upto.value().heads <= values_out.size())
        values_out.put(upto.value().heads - 1, upto.value().value);
    };
    for (Index64 at = own.begin; at < own.end; ++at) {
      const LongSegment<T> next = item(at);
      if (next.heads > 0) close();
      upto.add(join, next);
      if (next.heads > 0 && upto.value().heads <= keys_out.size())
        keys_out.put(upto.value().heads - 1, keys[at]);
    }
    if (part < split.parts - 1) return;
    close();
    total.put(0, upto.value().heads);
  });
}

}  // namespace teamprim::detail::host
