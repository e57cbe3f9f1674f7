// Each team reduces a stretch of the input, and one team their results. The stretches depend on the length alone.
#pragma once

#include <teamprim/backend/cuda/reduce.hpp>
#include <teamprim/backend/cuda/view/chain.hpp>

namespace teamprim::detail::cuda {

template <class In, class Out, class T, class Op>
struct ReduceBody : TeamBody<256, 8 * size_v<T>> {
  In in;
  Out out;
  Op op;
  Fold<T, Op> seed;
  int stretch;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = Index64{team} * stretch;
    const Fold<T, Op> total = reduce_row(g, in.window(first, count_from(first, in.size(), stretch)), op, seed);
    if (g.rank() == 0) out.put(team, total.value());
  }
};

// The input is not empty, or there is a seed.
template <class Exec, class In, class T, class Op, class Total>
void reduce_view(Runner<Exec>& run, const In& in, const Op& op, const Fold<T, Op>& seed, const Total& total) {
  constexpr Index64 unit = tuning::reduce_team_items;
  const auto stretch =
      static_cast<int>(clamped<Index64>(round_up(in.size() / tuning::reduce_teams, unit), unit, 1 << 30));
  const Strip<T> partials = run.template take<T>(ceil_div(in.size(), stretch));
  run.teams("stretches", partials.size(), ReduceBody<In, Strip<T>, T, Op>{{}, in, partials, op, {}, stretch});
  run.teams("total", 1, ReduceBody<Strip<T>, Total, T, Op>{{}, partials, total, op, seed, 1 << 30});
}

}  // namespace teamprim::detail::cuda
