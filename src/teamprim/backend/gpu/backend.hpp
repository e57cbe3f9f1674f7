// The GPU back end: its algorithms, and how the scopes get their groups and scratch.
#pragma once

#include <teamprim/backend/gpu/adjacent.hpp>
#include <teamprim/backend/gpu/exact.hpp>
#include <teamprim/backend/gpu/find.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/merge.hpp>
#include <teamprim/backend/gpu/radix_rank.hpp>
#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/runs.hpp>
#include <teamprim/backend/gpu/segmented.hpp>
#include <teamprim/backend/gpu/select.hpp>
#include <teamprim/backend/gpu/sort.hpp>
#include <teamprim/backend/gpu/tile_scratch.hpp>
#include <teamprim/backend/gpu/top_k.hpp>
#include <teamprim/backend/gpu/top_many.hpp>
#include <teamprim/backend/gpu/weights.hpp>

namespace teamprim::detail::gpu {

struct Backend {
  // Whether the threads share a tile and level 0 is faster than level 1.
  static constexpr bool is_device = true;
  static constexpr int fewest_auto_threads = narrowest_warp;
  static constexpr bool level1_for_whole_league = level1_per_league_rank;
  // The most vector lanes that every kernel gets.
  static constexpr int most_tile_lanes = narrowest_warp;
  using TeamGroup = gpu::TeamGroup;
  using LaneGroup = gpu::LaneGroup;

  template <int Threads, int Lanes, int Capacity>
  TEAMPRIM_DETAIL_FN static TileGroup<Threads * Lanes, Capacity> tile_group(int league_rank,
                                                                            char* scratch) {
    constexpr int launched = lesser(Lanes, most_tile_lanes);
    const int rank = launched == 1 ? thread_y() : thread_y() * launched + thread_x();
    return {kept_in_loop(rank, league_rank), Threads * Lanes, scratch};
  }

  TEAMPRIM_DETAIL_FN static void check_team() { check_warps(); }
  TEAMPRIM_DETAIL_FN static char* tile_scratch(char* level0) { return as_shared<true>(level0); }

  template <class Member>
  TEAMPRIM_DETAIL_FN static TeamGroup team_group(const Member& member, char* scratch) {
    check_warps();
    return {kept_in_loop(thread_y() * block_x() + thread_x(), member.league_rank()),
            block_x() * block_y(), scratch};
  }

  TEAMPRIM_DETAIL_FN static LaneGroup lane_group(int league_rank, char* scratch) {
    if constexpr (!has_partial_collectives) {
      if (block_x() > 1) check_warps();
      require(block_x() == 1 || block_x() == warp_width(),
              "teamprim: on this device plan.lanes() needs the vector length that reserve_lanes() "
              "left in its policy.");
    }
    const LaneMask mask = all_lanes >> (8 * size_v<LaneMask> - block_x())
                                           << (thread_y() * block_x() & (warp_width() - 1));
    return {kept_in_loop(thread_x(), league_rank), block_x(), scratch, mask};
  }

  TEAMPRIM_DETAIL_FN static int vector_length() { return block_x(); }

  // The hardware threads of a team, where a team size of 0 is AUTO: at most, and as expected.
  static int most_threads(int team_size, int lanes) {
    return team_size > 0 ? team_size * lanes : most_team_threads;
  }
  static int usual_team_size(int lanes) { return tuning::auto_threads_low / lanes; }
  static int in_whole_warps(int team_size, int lanes) {
    return ceil_div(round_up(team_size * lanes, narrowest_warp), lanes);
  }
  static int lanes_of(int vector_length) { return vector_length; }

  // Changes what the vendor cannot run, before scratch is reserved. A vector length is a hint in
  // Kokkos, and so is AUTO.
  template <class Policy>
  static void adapt([[maybe_unused]] Policy& policy, [[maybe_unused]] bool for_lanes) {
    if constexpr (!has_partial_collectives) {
      // Kokkos cuts the greatest length to the warp. Any other might be a part of one.
      if (for_lanes && vector_length_of(policy) < Policy::vector_length_max())
        policy.impl_set_vector_length(1);
    }
    if constexpr (auto_fills_team) {
      if (policy.team_size() > 0) return;
      const int lanes = vector_length_of(policy);
      const ScratchRequest own = scratch_request_of(policy, 0);
      int size = larger(1, usual_team_size(lanes));
      while (size > 1 && own.per_team + own.per_thread * size * lanes > level0_limit) size /= 2;
      policy.impl_set_team_size(size);
    }
  }
  template <class Tag>
  static int longest_for_small_team(Tag /*tag*/) {
    return tuning::longest_small_row;
  }
  template <class Key, class Value>
  static int longest_for_small_team(Sort<Key, Value> /*tag*/) {
    return tuning::small_team * tuning::long_sort_items<Key>;  // what its registers hold
  }
  // After the scratch has been reserved for any team that Kokkos::AUTO might give.
  template <class... Tags, class Policy>
  static void narrow_for_rows(Policy& policy, int longest) {
    if (policy.team_size() > 0 || vector_length_of(policy) != 1 || longest == 0 ||
        policy.league_size() < tuning::least_warp_rows)
      return;
    if (((longest > larger(tuning::longest_warp_row, longest_for_small_team(Tags{}))) || ...))
      return;
    const int size = longest <= tuning::longest_warp_row ? widest_warp : tuning::small_team;
    // AUTO may have had to take an even smaller team.
    constexpr auto bound = static_cast<int>(Policy::launch_bounds::maxTperB);
    const ScratchRequest all = scratch_request_of(policy, 0);
    if ((bound == 0 || size <= bound) && all.per_team + all.per_thread * size <= level0_limit)
      policy.impl_set_team_size(size);
  }
  // Whether the lanes' level-0 scratch is asked for per team. Kokkos's limit on such a vendor's
  // teams counts scratch per thread once for each lane.
  static constexpr bool pools_lane_scratch = auto_fills_team;

  static int partials(const RowShape& shape) {
    return shape.lanes ? 0 : ceil_div(shape.most_threads, narrowest_warp);
  }
  // The bins that a histogram holds at a time. If a few lanes held many, few teams would fit.
  static void limit_bins(const RowShape& shape, int& least, int& wanted) {
    if (!shape.lanes) return;
    const int share = tuning::lane_bins * shape.most_threads;
    least = lesser(least, share);
    wanted = lesser(wanted, larger(share, ceil_div(wanted, tuning::most_bin_passes)));
  }
  static int top_k_entries(const RowShape& shape) {
    return shape.lanes ? larger(32, 8 * shape.most_threads) : 1024;
  }

  // Half of the buffer holds the best so far. The more room beside them, the fewer sorts.
  template <class Key>
  static RowNeed top_few_need(const RowShape& shape, int k) {
    const int entries = larger(ceil_pow2(2 * k), lesser(top_k_entries(shape), 256));
    return {candidate_bytes<Key>(2 * k), candidate_bytes<Key>(entries)};
  }

  template <class Key, class Value>
  static RowNeed sort_need(const RowShape& shape) {
    constexpr int items = tuning::long_sort_items<Key>;
    const int many = shape.is_auto ? tuning::auto_threads_high : shape.most_threads;
    const int few = shape.is_auto ? tuning::auto_threads_low : shape.most_threads;
    RowNeed need;
    need.least = has_code_v<Key, Less> ? partials(shape) * size_v<Ranked<Key>> : 0;
    need.wanted = std::int64_t{lesser(ceil_div(shape.longest, items), many)} * items *
                  sort_item_bytes_v<Key, Value>;
    if (shape.longest > few * items || need.wanted > shape.room) {
      need.overflow = PairBuffer<Key, Value>::bytes_for(shape.longest);
    }
    // A row a little longer than the registers hold merges at level 0, and spares every team the
    // lock on level 1.
    if (need.overflow <=
        lesser<std::int64_t>(shape.room, std::int64_t{few} * tuning::merge_bytes_per_thread)) {
      need.wanted = larger(need.wanted, need.overflow);
      need.overflow = 0;
    }
    return need;
  }

  // The parts of a warp stage their rows at the same time. Their areas lie one access apart in the
  // banks.
  static std::int64_t lane_padding(std::int64_t bytes, int lanes) {
    constexpr int bank_row = 128;
    if (bytes < 2 * bank_row || lanes >= widest_warp) return 0;
    return (bank_row + larger(widest_access, 4 * lanes) - bytes % bank_row) % bank_row;
  }
};

}  // namespace teamprim::detail::gpu
