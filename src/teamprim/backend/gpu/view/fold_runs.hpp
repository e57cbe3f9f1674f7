// Folds runs strictly from the left. A selection lists their heads. A thread then folds each short
// run, and a warp loads each long one together while all its lanes fold it alike.
#pragma once

#include <teamprim/backend/common/view/run_offsets.hpp>
#include <teamprim/backend/gpu/view/select.hpp>

namespace teamprim::detail::gpu {

template <class T, class Values, class Out, class Op, class Total>
struct FoldRunsBody : TeamBody<256> {
  static constexpr int rounds = tuning::fold_loads<T>;
  RunOffsets runs;
  Values values;
  Out out;
  Op op;
  Total total;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    if (team == 0 && g.rank() == 0) total.put(0, *runs.count);
    const Index64 count = lesser(*runs.count, out.size());
    // Few runs are spread over all warps.
    const Index64 warps = Index64{teams} * g.warps();
    const auto each = static_cast<int>(clamped<Index64>(ceil_div(count, warps), 1, g.lanes()));
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 first = (Index64{g.warp()} * teams + team) * each; first < count;
         first += warps * each) {
      const Index64 run = first + g.lane();
      const bool has_run = g.lane() < each && run < count;
      const LongRange own = has_run ? LongRange{runs(run), runs(run + 1)} : LongRange{0, 0};
      // Many long runs of a warp go faster side by side than one after the other.
      const Index64 all = reduce_threads(g.own_lanes(), own.size(), Sum{}).value();
      const bool is_long = own.size() > larger<Index64>(tuning::longest_thread_fold, all / 4);
      if (has_run && !is_long) {
        auto fold = static_cast<T>(values[own.begin]);
        for (Index64 at = own.begin + 1; at < own.end; ++at)
          fold = static_cast<T>(op(fold, static_cast<T>(values[at])));
        out.put(run, fold);
      }
      for (LaneMask lanes = g.votes(is_long); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_lane(lanes);
        const T fold = fold_together(g, g.from_lane(own, lane));
        if (g.lane() == lane) out.put(run, fold);
      }
    }
  }

 private:
  template <class G>
  TEAMPRIM_DETAIL_FN T fold_together(const G& g, LongRange run) const {
    auto fold = static_cast<T>(values[run.begin]);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 first = run.begin + 1; first < run.end; first += rounds * g.lanes()) {
      const int count = count_from(first, run.end, rounds * g.lanes());
      Items<T, rounds> x;
      each_slot<rounds>([&](int round) {
        x[round] = static_cast<T>(values[first + lesser(round * g.lanes() + g.lane(), count - 1)]);
      });
      each_slot<rounds>([&](int round) {
        const int lanes = lesser(g.lanes(), count - round * g.lanes());
        for (int lane = 0; lane < lanes; ++lane)
          fold = static_cast<T>(op(fold, g.from_lane(x[round], lane)));
      });
    }
    return fold;
  }
};

template <class T, class Exec, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Total>
void fold_runs_view(Runner<Exec>& runner, const Keys& keys, const Values& values,
                    const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                    const Total& total) {
  using Body = FoldRunsBody<T, Values, ValuesOut, Op, Total>;
  const RunOffsets runs = find_runs(runner, keys, values_out.size(), keys_out);
  runner.teams("fold",
               clamped<Index64>(ceil_div(keys.size(), Body::threads), 1, tuning::sharing_teams),
               Body{{}, runs, values, values_out, op, total});
}

}  // namespace teamprim::detail::gpu
