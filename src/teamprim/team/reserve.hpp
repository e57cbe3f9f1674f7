// Adds teamprim's scratch to a user's own TeamPolicy, of any team size and vector length.
//
// Call it after your own set_scratch_size. `longest` is the longest row that the kernel will sort
// or search with top_k; the other primitives take any length, but on a GPU short rows get a
// smaller team for Kokkos::AUTO. Level 1 holds what level 0 cannot, up
// to `level1_total` bytes over all resident teams. Rows longer than that allows are merged in
// place, which is slower and needs no memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <teamprim/team/needs.hpp>
#include <teamprim/team/plan.hpp>

namespace teamprim {

/// The default of `level1_total`.
inline constexpr std::size_t level1_limit = std::size_t{256} << 20;

namespace detail {

template <class Policy>
std::int64_t scratch_in_use(const Policy& policy, int level, int team_size) {
  const ScratchRequest request = scratch_request_of(policy, level);
  return static_cast<std::int64_t>(request.per_team + request.per_thread * team_size);
}

// How many level-1 areas Kokkos allocates: one per team that can be resident, or on the host one
// per thread.
template <class Backend, class Policy>
std::int64_t level1_areas(const Policy& policy, bool lanes) {
  const std::int64_t concurrency = policy.space().concurrency();
  const int team_size = policy.team_size();
  if constexpr (Backend::is_device) {
    const int width = vector_length_of(policy);
    const std::int64_t league = level1_follows_league ? policy.league_size() : concurrency;
    if (Backend::level1_for_whole_league)
      return std::int64_t{policy.league_size()} * (lanes ? team_size : 1);
    if (lanes)
      return lesser(concurrency / width, league * Backend::most_threads(team_size, width) / width);
    return lesser(concurrency / (team_size > 0 ? team_size * width : Backend::fewest_auto_threads),
                  league);
  } else {
    return concurrency * (lanes ? larger(team_size, 1) : 1);
  }
}

template <class... Tags, class Policy>
Reservation plan_reservation(const Policy& policy, bool lanes, int longest,
                             std::size_t level1_total) {
  using Backend = BackendFor<typename Policy::execution_space>;
  constexpr auto slack = static_cast<std::int64_t>(TagList<Tags...>::alignment);
  const bool is_auto = policy.team_size() <= 0;
  const int width = Backend::lanes_of(vector_length_of(policy));
  const int team_size = is_auto ? Backend::usual_team_size(width) : policy.team_size();
  const int team_threads = Backend::most_threads(policy.team_size(), width);
  const auto usable = [&](std::int64_t bytes) {
    return larger<std::int64_t>(0, bytes / 16 * 16 - slack);
  };

  // Kokkos checks a team's scratch as if its last warp were full.
  const int charged = lanes ? Backend::in_whole_warps(team_size, width) : team_size;
  const std::int64_t room =
      Backend::is_device
          ? usable((level0_limit - scratch_in_use(policy, 0, charged)) / (lanes ? charged : 1))
          : 0;
  const RowShape shape{lanes ? width : team_threads, is_auto && !lanes, lanes, longest, room};
  const RowNeed need = RowNeeds<Backend>(shape).template of_all<Tags...>();

  const int largest_team = Backend::is_device ? team_threads / width : team_size;
  const std::int64_t per_team =
      static_cast<std::int64_t>(level1_team_limit) - scratch_in_use(policy, 1, largest_team);
  const auto share = level1_total / static_cast<std::size_t>(larger<std::int64_t>(
                                        1, level1_areas<Backend>(policy, lanes)));
  std::int64_t level1_room =
      usable(lesser(per_team / (lanes ? largest_team : 1),
                    static_cast<std::int64_t>(lesser(share, level1_team_limit))));

  const int level = Backend::is_device && need.least <= room ? 0 : 1;
  std::int64_t bytes = round_up<std::int64_t>(
      clamped(need.wanted, need.least, larger(need.least, level == 0 ? room : level1_room)), 16);
  if (level == 0 && lanes)
    bytes = lesser(room, bytes + Backend::lane_padding(bytes + slack, width));
  if (level == 1) level1_room = usable(level1_room - bytes);
  const std::int64_t overflow = lesser(round_up<std::int64_t>(need.overflow, 16), level1_room);
  return {lanes ? Reserved::Lanes : Reserved::Team,          level,   static_cast<int>(bytes),
          overflow > bytes ? static_cast<int>(overflow) : 0, longest, team_threads};
}

template <class... Tags, class Policy, class Length>
auto reserve_scope(Policy& policy, bool lanes, Length longest, std::size_t level1_total) {
  static_assert(std::is_integral_v<Length>, "teamprim: the longest row is an integer.");
  if (static_cast<std::uint64_t>(longest) > longest_row) {
    throw std::invalid_argument(std::string("teamprim::") + (lanes ? "reserve_lanes" : "reserve") +
                                ": the longest row, " + std::to_string(longest) +
                                ", must lie between 0 and " + std::to_string(longest_row) + ".");
  }
  if (went_negative(level1_total)) {
    throw std::invalid_argument(
        std::string("teamprim::") + (lanes ? "reserve_lanes" : "reserve") + ": level1_total = " +
        std::to_string(static_cast<std::ptrdiff_t>(level1_total)) + " is negative.");
  }
  using Backend = BackendFor<typename Policy::execution_space>;
  bool pooled = false;
  if constexpr (Backend::is_device) {
    Backend::adapt(policy, lanes);
    pooled = Backend::pools_lane_scratch;
  }
  Plan<typename Policy::execution_space, Tags...> plan;
  Inside::reservation(plan) =
      plan_reservation<Tags...>(policy, lanes, static_cast<int>(longest), level1_total);
  for (int level = 0; level < 2; ++level) {
    ScratchRequest request = scratch_request_of(policy, level);
    const bool per_thread = lanes && !(pooled && level == 0);
    const std::size_t copies = lanes && !per_thread ? policy.team_size() : 1;
    // Kokkos rounds what a kernel takes, so the user's part must end on a whole word.
    std::size_t& bytes = per_thread ? request.per_thread : request.per_team;
    if (plan.scratch_bytes(level) > 0) {
      if (lanes) request.per_thread = round_up<std::size_t>(request.per_thread, 8);
      bytes = round_up<std::size_t>(bytes, 8) + copies * plan.scratch_bytes(level);
    }
    set_scratch_request(policy, level, request);
  }
  if constexpr (Backend::is_device) {
    if (!lanes) Backend::template narrow_for_rows<Tags...>(policy, static_cast<int>(longest));
  }
  return plan;
}

template <class... Tags>
constexpr int no_longest() {
  static_assert(!(needs_longest_v<Tags> || ...),
                "teamprim: Sort, and TopK without MaxK, need the longest row as the second "
                "argument of reserve().");
  return 0;
}

}  // namespace detail

namespace calls {

/// For plan.team(member).
template <class... Tags, class Policy, class Length>
Plan<typename Policy::execution_space, Tags...> reserve(Policy& policy, Length longest,
                                                        std::size_t level1_total = level1_limit) {
  return detail::reserve_scope<Tags...>(policy, false, longest, level1_total);
}

template <class... Tags, class Policy>
Plan<typename Policy::execution_space, Tags...> reserve(Policy& policy) {
  return reserve<Tags...>(policy, detail::no_longest<Tags...>());
}

/// For plan.lanes(member).
template <class... Tags, class Policy, class Length>
Plan<typename Policy::execution_space, Tags...> reserve_lanes(
    Policy& policy, Length longest, std::size_t level1_total = level1_limit) {
  return detail::reserve_scope<Tags...>(policy, true, longest, level1_total);
}

template <class... Tags, class Policy>
Plan<typename Policy::execution_space, Tags...> reserve_lanes(Policy& policy) {
  return reserve_lanes<Tags...>(policy, detail::no_longest<Tags...>());
}

}  // namespace calls

}  // namespace teamprim
