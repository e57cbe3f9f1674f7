// Each team reduces a range of the input, and the last to finish their results. The ranges
// depend on the length alone.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

// Folds the `count` items from `first` on, at most Rounds per lane, in their order. Lane 0 gets the
// result.
//
// Each round reads neighbouring items. Two lanes then trade half of their rounds and join what they
// hold, until each has a single one. That takes about a shuffle per round, where a scan of the
// round takes five.
template <int Rounds, class T, class G, class In, class Op>
TEAMPRIM_DETAIL_FN T fold_rounds(const G& g, const In& in, int first, int count, const Op& op) {
  constexpr int trades = log2_floor(Rounds);
  const int lane = g.lane();
  Items<T, Rounds> x{};
  each_slot<Rounds>([&](int round) {
    if (const int at = round * warp_width() + lane; at < count)
      x[round] = static_cast<T>(in[first + at]);
  });
  each_slot<trades>([&](int trade) {
    const int bit = 1 << trade;
    const int low = lane & (2 * bit - 1);
    each_slot<Rounds / 2>([&](int i) {
      if (i >= Rounds / (2 * bit)) return;
      T left = x[2 * i];
      T right = x[2 * i + 1];
      if ((lane & bit) != 0) detail::swap_items(left, right);
      right = g.from_lane(right, lane ^ bit);
      if ((lane & bit) != 0) detail::swap_items(left, right);
      if ((2 * i * bit + low) * warp_width() + lane - low + bit < count)
        left = static_cast<T>(op(left, right));
      x[i] = left;
    });
  });

  // The low bits of a lane now name its round, so they are joined last.
  int joined = 0;
  const int steps = count_ones(static_cast<unsigned>(warp_width() - 1));
  each_slot<log2_floor(widest_warp)>([&](int step) {
    if (step >= steps) return;
    const int bit = 1 << (trades + step) % steps;
    const int other = lane + bit;
    const T right = g.from_above(x[0], bit);
    joined |= bit;
    if ((lane & joined) == 0 && other % Rounds * warp_width() + other / Rounds * Rounds < count)
      x[0] = static_cast<T>(op(x[0], right));
  });
  return x[0];
}

// The first thread gets the result. Wide items go a part per warp, with no barrier until the end.
template <class G, class In, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_range(const G& g, const In& in, const Op& op,
                                            const Fold<T, Op>& seed) {
  if constexpr (constexpr int rounds = tuning::fold_rounds<T>;
                !is_commutative_v<Op, T> && rounds > 1) {
    const int load = rounds * warp_width();
    const int part = ceil_div(larger(in.size(), 1), g.warps() * load) * load;
    const int end = lesser(in.size(), (g.warp() + 1) * part);
    Fold<T, Op> own;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = g.warp() * part; first < end; first += load) {
      const T next = fold_rounds<rounds, T>(g, in, first, end - first, op);
      if (g.lane() == 0) own.add(op, next);
    }
    return across_warps(g, own, g.lane() == 0, ceil_div(in.size(), part), op, seed).total;
  } else {
    return reduce_row(g, in, op, seed);
  }
}

template <class In, class Total, class T, class Op>
struct ReduceBody : TeamBody<256, per_warp_bytes<T>(256)> {
  In in;
  T* partials;
  std::uint64_t* finished;
  Total total;
  Op op;
  Fold<T, Op> seed;
  int range_size;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const Index64 first = Index64{team} * range_size;
    const auto own = in.window(first, count_from(first, in.size(), range_size));
    Fold<T, Op> result = reduce_range(g, own, op, team == 0 ? seed : Fold<T, Op>{});
    if (teams > 1) {
      if (g.rank() == 0) partials[team] = result.value();
      if (!finishes_last(g, finished, teams)) return;
      result = reduce_range(g, Span<T>{partials, teams}, op, Fold<T, Op>{});
    }
    if (g.rank() == 0) total.put(0, result.value());
  }
};

// The input is not empty, or there is a seed.
template <class Exec, class In, class T, class Op, class Total>
void reduce_view(Runner<Exec>& runner, const In& in, const Op& op, const Fold<T, Op>& seed,
                 const Total& total) {
  using Body = ReduceBody<In, Total, T, Op>;
  constexpr int least = tuning::reduce_least_items<T, is_commutative_v<Op, T>>;
  constexpr int most = 1 << 30;
  if (in.size() <= 2 * least) {
    runner.teams("reduce", 1,
                 Body{{}, in, /*partials=*/nullptr, /*finished=*/nullptr, total, op, seed, most});
    return;
  }
  constexpr int packing =
      is_span_v<In> && folds_words_v<ItemOf<In>, T, Op> ? 4 / size_v<ItemOf<In>> : 1;
  const Index64 unit =
      clamped<Index64>(round_up<Index64>(in.size() / tuning::reduce_busy_teams, least), least,
                       tuning::reduce_team_items * packing);
  const auto range_size = static_cast<int>(
      clamped<Index64>(round_up(in.size() / tuning::reduce_teams, unit), unit, most));
  const LongSpan<T> partials = runner.template take<T>(ceil_div(in.size(), range_size));
  auto* const finished = runner.template counters<std::uint64_t>(1);
  runner.teams("reduce", partials.size(),
               Body{{}, in, partials.data, finished, total, op, seed, range_size});
}

}  // namespace teamprim::detail::gpu
