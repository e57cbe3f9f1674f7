// Candidates for top_k: each team picks the first k of a range, if its scratch holds twice as many.
#pragma once

#include <teamprim/backend/common/top_k.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

template <class Keys, class Index, class Order>
struct PickCandidates {
  static constexpr int entries =
      clamped(16384 / size_v<Ranked<ItemOf<Keys>>>, 4, 2 * tuning::most_picked);
  static constexpr int bytes = static_cast<int>(candidate_bytes<ItemOf<Keys>>(entries));
  Keys keys;
  Order order;
  LongSpan<Index> candidates;
  int k;
  int range_size;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    const Index64 first = Index64{part} * range_size;
    const auto own = keys.window(first, count_from(first, keys.size(), range_size));
    top_k_row(
        g, RowScratch::at_level0(scratch, bytes), own, lesser(k, own.size()),
        writer([&](int place, int at) { candidates.put(Index64{part} * k + place, first + at); }),
        order);
  }
};

template <class Index, class Exec, class Keys, class Order>
LongSpan<Index> pick_view(Runner<Exec>& runner, const Keys& keys, Index64 k, const Order& order) {
  using Pick = PickCandidates<Keys, Index, Order>;
  if (k > Pick::entries / 2) return {nullptr, 0};
  const Index64 sorted_whole =
      has_code_v<ItemOf<Keys>, Order>
          ? larger<Index64>(tuning::enumerated_keys, tuning::least_keys_per_pick * k)
          : larger<Index64>(tuning::compared_whole, tuning::least_compared_per_pick * k);
  if (keys.size() <= sorted_whole) return {nullptr, 0};
  // Short ranges keep the device busy, and long ones leave few candidates to sort.
  const Index64 teams = lesser<Index64>(runner.busy_groups(), tuning::wished_candidates / k);
  const auto range = static_cast<int>(
      clamped<Index64>(keys.size() / teams, tuning::least_pick_range, tuning::most_pick_range));
  const auto candidates =
      runner.template take<Index>(keys.size() / range * k + lesser(k, keys.size() % range));
  runner.template each_group<Pick::bytes>(
      "pick", ceil_div(keys.size(), range),
      Pick{keys, order, candidates, static_cast<int>(k), range});
  return candidates;
}

}  // namespace teamprim::detail::gpu
