// Reductions and scans. Several threads first reduce their ranges, then scan them.
#pragma once

#include <teamprim/backend/host/scan.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <class In, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> fold_long_range(const In& in, LongRange range, const Op& op,
                                               Fold<T, Op> fold) {
  each_window(range, [&](Index64 first, int count) {
    fold = fold_range<T>(in.window(first, count), Range{0, count}, op, fold);
  });
  return fold;
}

template <ScanKind Kind, class In, class Out, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_long_range(const In& in, const Out& out, LongRange range,
                                               const Op& op, Fold<T, Op> fold) {
  each_window(range, [&](Index64 first, int count) {
    fold = scan_range<Kind>(in.window(first, count), out.window(first, count), Range{0, count}, op,
                            fold);
  });
  return fold;
}

// Entry p is `seed` folded with the totals of the first p parts, for p up to `parts`.
template <class Exec, class T, class Op, class TotalOf>
LongSpan<Fold<T, Op>> fold_parts(Runner<Exec>& runner, int parts, const Op& op,
                                 const Fold<T, Op>& seed, const TotalOf& total_of) {
  const auto folds = runner.template take<Fold<T, Op>>(parts + 1);
  if (!runner.live()) return folds;
  runner.tasks("reduce", parts,
               [&](Index64 part) { folds[part + 1] = total_of(static_cast<int>(part)); });
  folds[0] = seed;
  for (int part = 0; part < parts; ++part) {
    Fold<T, Op> upto = folds[part];
    upto.join(op, folds[part + 1]);
    folds[part + 1] = upto;
  }
  return folds;
}

template <class Exec, class In, class T, class Op, class Total>
void reduce_view(Runner<Exec>& runner, const In& in, const Op& op, const Fold<T, Op>& seed,
                 const Total& total) {
  const Split split = runner.split(in.size());
  const auto folds = fold_parts(runner, split.parts, op, seed, [&](int part) {
    return fold_long_range(in, split[part], op, Fold<T, Op>{});
  });
  if (runner.live()) total.put(0, folds[split.parts].value());
}

template <ScanKind Kind, class Exec, class In, class Out, class T, class Op, class Total>
void scan_view(Runner<Exec>& runner, const In& in, const Out& out, const Op& op,
               const Fold<T, Op>& seed, const Total& total) {
  const Split split = runner.split(in.size());
  const auto before = fold_parts(runner, split.parts - 1, op, seed, [&](int part) {
    return fold_long_range(in, split[part], op, Fold<T, Op>{});
  });
  runner.each_range("scan", split, [&](int part, LongRange own) {
    const Fold<T, Op> upto = scan_long_range<Kind>(in, out, own, op, before[part]);
    if (part == split.parts - 1) total.put(0, upto.value());
  });
}

}  // namespace teamprim::detail::host
