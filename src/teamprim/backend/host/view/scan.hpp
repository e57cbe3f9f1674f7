// Reductions and scans. Several threads first reduce their stretches, then scan them.
#pragma once

#include <teamprim/backend/host/scan.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <class In, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> fold_stretch(const In& in, Stretch stretch, const Op& op,
                                            Fold<T, Op> fold) {
  stretch.each_window([&](Index64 first, int count) {
    fold = fold_piece<T>(in.window(first, count), Piece{0, count}, op, fold);
  });
  return fold;
}

template <ScanKind Kind, class In, class Out, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_stretch(const In& in, const Out& out, Stretch stretch,
                                            const Op& op, Fold<T, Op> fold) {
  stretch.each_window([&](Index64 first, int count) {
    fold = scan_piece<Kind>(in.window(first, count), out.window(first, count), Piece{0, count}, op,
                            fold);
  });
  return fold;
}

// Entry p is `seed` folded with the totals of the first p parts, for p up to `parts`.
template <class Exec, class T, class Op, class TotalOf>
Strip<Fold<T, Op>> fold_parts(Runner<Exec>& run, int parts, const Op& op, const Fold<T, Op>& seed,
                              const TotalOf& total_of) {
  const auto folds = run.template take<Fold<T, Op>>(parts + 1);
  if (!run.live()) return folds;
  run.tasks("reduce", parts,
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
void reduce_view(Runner<Exec>& run, const In& in, const Op& op, const Fold<T, Op>& seed,
                 const Total& total) {
  const Split split = run.split(in.size());
  const auto folds = fold_parts(run, split.parts, op, seed, [&](int part) {
    return fold_stretch(in, split[part], op, Fold<T, Op>{});
  });
  if (run.live()) total.put(0, folds[split.parts].value());
}

template <ScanKind Kind, class Exec, class In, class Out, class T, class Op, class Total>
void scan_view(Runner<Exec>& run, const In& in, const Out& out, const Op& op,
               const Fold<T, Op>& seed, const Total& total) {
  const Split split = run.split(in.size());
  const auto before = fold_parts(run, split.parts - 1, op, seed, [&](int part) {
    return fold_stretch(in, split[part], op, Fold<T, Op>{});
  });
  run.stretches("scan", split, [&](int part, Stretch own) {
    const Fold<T, Op> upto = scan_stretch<Kind>(in, out, own, op, before[part]);
    if (part == split.parts - 1) total.put(0, upto.value());
  });
}

}  // namespace teamprim::detail::host
