// The first item that passes, a register load at a time.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>

namespace teamprim::detail::gpu {

// Every load ends with a vote, which for a block is a barrier.
template <int Rounds = 0, class G, class In, class Pred>
TEAMPRIM_DETAIL_FN int find_row(const G& g, const In& in, const Pred& pred) {
  using T = ItemOf<In>;
  constexpr int rounds = Rounds > 0 ? Rounds : tuning::select_items<T, is_span_v<In>>;
  if constexpr (constexpr int few = tuning::short_select_items; Rounds == 0 && rounds > few) {
    if (in.size() <= 2 * few * g.size()) return find_row<few>(g, in, pred);
  }
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < in.size(); first += g.size() * rounds) {
    const auto position = [&](int round) { return first + round * g.size() + g.rank(); };
    Items<T, rounds> x{};
    each_slot<rounds>([&](int round) {
      if (position(round) < in.size()) x[round] = in[position(round)];
    });
    int own = in.size();
    each_slot<rounds>([&](int round) {
      const T& item = x[round];
      if (position(round) < own && static_cast<bool>(pred(item))) own = position(round);
    });
    if (g.any(own < in.size())) return reduce_threads(g, own, Min{}).value();
  }
  return in.size();
}

}  // namespace teamprim::detail::gpu
