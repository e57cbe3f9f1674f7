// Reduce and scan by key. A thread first learns how the run that enters its range began.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

// Calls f(position) for the items after `at` that continue its run, up to `end`. Returns where that
// ends.
template <class Keys, class F>
inline Index64 follow_run(const Keys& keys, Index64 at, Index64 end, const F& f) {
  for (ItemOf<Keys> left = keys[at]; ++at < end;) {
    const ItemOf<Keys> key = keys[at];
    if (!detail::is_equal(left, key)) break;
    f(at);
    left = key;
  }
  return at;
}

// For each range, the heads before it and the fold of the run that is open there. Heads are counted
// only if it Counts, and else only noted.
template <bool Counts, class Exec, class Keys, class Values, class T, class Op>
auto fold_open_runs(Runner<Exec>& runner, const Split& split, const Keys& keys,
                    const Values& values, const Op& op, const Fold<T, Op>& seed) {
  using Upto = Fold<LongSegment<T>, Segmented<Op>>;
  return fold_parts(runner, split.parts - 1, Segmented<Op>{op}, Upto{}, [&](int part) {
    const StartsRun<const Keys&> starts_run{keys};
    const LongRange own = split[part];
    Index64 last = own.end - 1;
    while (last > own.begin && !starts_run(last)) --last;
    Index64 heads = starts_run(last) ? 1 : 0;
    const T open =
        fold_long_range(values, {last, own.end}, op, heads > 0 ? seed : Fold<T, Op>{}).value();
    for (Index64 at = own.begin; Counts && at < last; ++at) heads += starts_run(at) ? 1 : 0;
    return Upto(LongSegment<T>{open, heads});
  });
}

// Writes the runs that begin in the range, from number `run` on. Those that have not ended at
// `limit` get no total. Returns the next number.
template <class T, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
Index64 put_runs(const Keys keys, const Values values, const KeysOut keys_out,
                 const ValuesOut values_out, const Op op, LongRange own, Index64 limit,
                 Index64 run) {
  const bool ends_at_limit = StartsRun<const Keys&>{keys}(limit);
  for (Index64 at = own.begin; at < own.end; ++run) {
    if (run < keys_out.size()) keys_out.put(run, keys[at]);
    auto total = static_cast<T>(values[at]);
    at = host::follow_run(keys, at, limit, [&](Index64 i) {
      total = static_cast<T>(op(total, static_cast<T>(values[i])));
    });
    if (run < values_out.size() && (at < limit || ends_at_limit)) values_out.put(run, total);
  }
  return run;
}

// The thread in whose range a run ends writes its total.
template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void reduce_runs_view(Runner<Exec>& runner, const Keys& keys, const Values& values,
                      const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                      const Total& total, Placement /*placement*/) {
  const Split split = runner.split(keys.size());
  const auto before = fold_open_runs<true>(runner, split, keys, values, op, Fold<T, Op>{});
  runner.each_range("runs", split, [&](int part, LongRange own) {
    const StartsRun<const Keys&> starts_run{keys};
    const Index64 run = part > 0 ? before[part].value().heads : 0;
    if (!starts_run(own.begin)) {
      T open = before[part].value().value;
      const Index64 end = host::follow_run(keys, own.begin, own.end, [](Index64 /*at*/) {});
      open = fold_long_range(values, {own.begin, end}, op, Fold<T, Op>(open)).value();
      own.begin = end;
      if (run <= values_out.size() && starts_run(own.begin)) values_out.put(run - 1, open);
    }
    const Index64 runs = put_runs<T>(keys, values, keys_out, values_out, op, own, own.end, run);
    if (part == split.parts - 1) total.put(0, runs);
  });
}

// The thread in whose range a run begins folds all of it.
template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void fold_runs_view(Runner<Exec>& runner, const Keys& keys, const Values& values,
                    const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                    const Total& total) {
  const StartsRun<const Keys&> starts_run{keys};
  const Split split = runner.split(keys.size());
  const auto before =
      fold_parts(runner, split.parts - 1, Sum{}, Fold<Index64, Sum>{}, [&](int part) {
        Index64 heads = 0;
        for (Index64 at = split[part].begin, end = split[part].end; at < end; ++at)
          heads += starts_run(at) ? 1 : 0;
        return Fold<Index64, Sum>(heads);
      });
  runner.each_range("fold", split, [&](int part, LongRange own) {
    if (!starts_run(own.begin))
      own.begin = host::follow_run(keys, own.begin, own.end, [](Index64 /*at*/) {});
    const Index64 runs =
        put_runs<T>(keys, values, keys_out, values_out, op, own, keys.size(), before[part].value());
    if (part == split.parts - 1) total.put(0, runs);
  });
}

// `fold` is that of the run which enters the range, if one does.
template <ScanKind Kind, class Keys, class In, class Out, class T, class Op>
void scan_runs(const Keys keys, const In in, const Out out, const Op op, const Fold<T, Op> seed,
               LongRange own, Fold<T, Op> fold) {
  for (Index64 at = own.begin; at < own.end; fold = seed) {
    out.put(at, scan_step<Kind>(fold, op, static_cast<T>(in[at])));
    T total = fold.value();
    at = host::follow_run(keys, at, own.end, [&](Index64 i) {
      const auto item = static_cast<T>(in[i]);
      if constexpr (Kind == ScanKind::Exclusive) out.put(i, total);
      total = static_cast<T>(op(total, item));
      if constexpr (Kind == ScanKind::Inclusive) out.put(i, total);
    });
  }
}

template <ScanKind Kind, class Exec, class Keys, class In, class Out, class T, class Op>
void scan_runs_view(Runner<Exec>& runner, const Keys& keys, const In& in, const Out& out,
                    const Op& op, const Fold<T, Op>& seed) {
  const Split split = runner.split(keys.size());
  const auto before = fold_open_runs<false>(runner, split, keys, in, op, seed);
  runner.each_range("scan", split, [&](int part, LongRange own) {
    const bool enters = !StartsRun<const Keys&>{keys}(own.begin);
    host::scan_runs<Kind>(keys, in, out, op, seed, own,
                          enters ? Fold<T, Op>(before[part].value().value) : seed);
  });
}

}  // namespace teamprim::detail::host
