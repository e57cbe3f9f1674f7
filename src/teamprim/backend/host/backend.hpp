// The Serial and OpenMP back end: its algorithms, and how the scopes get their groups and scratch.
#pragma once

#include <teamprim/backend/host/adjacent.hpp>
#include <teamprim/backend/host/exact.hpp>
#include <teamprim/backend/host/exchange.hpp>
#include <teamprim/backend/host/find.hpp>
#include <teamprim/backend/host/load_store.hpp>
#include <teamprim/backend/host/merge.hpp>
#include <teamprim/backend/host/radix_rank.hpp>
#include <teamprim/backend/host/runs.hpp>
#include <teamprim/backend/host/segmented.hpp>
#include <teamprim/backend/host/select.hpp>
#include <teamprim/backend/host/sort.hpp>
#include <teamprim/backend/host/top_k.hpp>
#include <teamprim/backend/host/weights.hpp>

namespace teamprim::detail::host {

// Both scratch levels are the same memory here, and level 0 is capped at 32 KiB, so rows use level
// 1 only. Tiles keep their temporaries in Items.
struct Backend {
  static constexpr bool is_device = false;
  static constexpr int most_tile_lanes = 1;
  using TeamGroup = Group;
  using LaneGroup = Group;

  template <int Threads, int Lanes, int Capacity>
  TEAMPRIM_DETAIL_FN static Group tile_group(int /*league_rank*/, char* /*scratch*/) {
    return Group();
  }
  template <class Member>
  TEAMPRIM_DETAIL_FN static Group team_group(const Member& member, char* scratch) {
    return Group(member, scratch);
  }
  TEAMPRIM_DETAIL_FN static Group lane_group(int /*league_rank*/, char* scratch) {
    return Group(scratch);
  }
  TEAMPRIM_DETAIL_FN static int vector_length() { return 1; }

  static int most_threads(int team_size, int /*lanes*/) { return team_size > 0 ? team_size : 64; }
  static int usual_team_size(int /*lanes*/) { return 1; }
  static int in_whole_warps(int team_size, int /*lanes*/) { return team_size; }
  static int lanes_of(int /*vector_length*/) { return 1; }

  static int partials(const RowShape& shape) { return shape.most_threads; }
  static int top_k_entries(const RowShape& /*shape*/) { return 1024; }

  template <class Key>
  static RowNeed top_few_need(const RowShape& shape, int k) {
    return {std::int64_t{shape.most_threads} * k * size_v<Ranked<Key>>};
  }

  template <class Key, class Value>
  static RowNeed sort_need(const RowShape& shape) {
    RowNeed need;
    // argsort sorts indices under the tag of its keys.
    need.overflow = round_up<std::int64_t>(shape.longest, shape.most_threads) *
                    larger(PairBuffer<Key, Value>::item_bytes, size_v<int>);
    return need;
  }

  static std::int64_t lane_padding(std::int64_t /*bytes*/, int /*lanes*/) { return 0; }
};

}  // namespace teamprim::detail::host
