// Each team reduces a stretch of the input, and one team their results. The stretches depend on the length alone.
#pragma once

#include <teamprim/backend/cuda/reduce.hpp>
#include <teamprim/backend/cuda/view/chain.hpp>

namespace teamprim::detail::cuda {

// A single team writes the total, and several write their partial results.
template <class In, class Total, class T, class Op>
struct ReduceBody : TeamBody<256, 8 * size_v<T>> {
  In in;
  Strip<T> partials;
  Total total;
  Op op;
  Fold<T, Op> seed;
  int stretch;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const Index64 first = Index64{team} * stretch;
    const Fold<T, Op> own = reduce_row(g, in.window(first, count_from(first, in.size(), stretch)), op, seed);
    if (g.rank() != 0) return;
    if (teams == 1) {
      total.put(0, own.value());
    } else {
      partials.put(team, own.value());
    }
  }
};

// The input is not empty, or there is a seed.
template <class Exec, class In, class T, class Op, class Total>
void reduce_view(Runner<Exec>& run, const In& in, const Op& op, const Fold<T, Op>& seed, const Total& total) {
  constexpr int least = tuning::reduce_least_items<T, is_commutative_v<Op, T>>;
  constexpr int most = 1 << 30;
  if (in.size() <= 2 * least) {
    run.teams("total", 1, ReduceBody<In, Total, T, Op>{{}, in, {}, total, op, seed, most});
    return;
  }
  const Index64 unit = clamped<Index64>(round_up<Index64>(in.size() / tuning::reduce_busy_teams, least), least,
                                        tuning::reduce_team_items);
  const auto stretch = static_cast<int>(clamped<Index64>(round_up(in.size() / tuning::reduce_teams, unit), unit, most));
  const Strip<T> partials = run.template take<T>(ceil_div(in.size(), stretch));
  run.teams("stretches", partials.size(), ReduceBody<In, Total, T, Op>{{}, in, partials, total, op, {}, stretch});
  run.teams("total", 1, ReduceBody<Strip<T>, Total, T, Op>{{}, partials, {}, total, op, seed, most});
}

}  // namespace teamprim::detail::cuda
