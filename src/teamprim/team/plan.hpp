// A Plan records what reserve() added to a policy, and makes the team or lanes scope inside the
// kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include <teamprim/backend/dispatch.hpp>
#include <teamprim/core/inside.hpp>
#include <teamprim/core/scratch_array.hpp>

namespace teamprim {
namespace detail {

// Positions are int, and loops step past the end by less than the gap above this.
inline constexpr int longest_row = 0x7fff0000;

enum class Reserved { Nothing, Team, Lanes };

// Bytes are per team, or per Kokkos thread for lanes.
struct Reservation {
  Reserved scope = Reserved::Nothing;
  int level = 0;
  int bytes = 0;
  int overflow_bytes = 0;
  int longest = 0;
  int most_threads = 0;
};

}  // namespace detail

/// A plain value: copy it into kernels, or keep it in a class. It belongs to the policy that it was
/// reserved for.
template <class Exec, class... Listed>
class Plan {
  using Backend = detail::BackendFor<Exec>;
  using List = detail::TagList<Listed...>;
  using Area = ScratchArray<char, List::alignment>;

  // The first argument of the calls on Views. As a member, it brings no private namespace into a
  // program's calls.
  template <bool IsLanes>
  struct Scope {
    using execution_space = Exec;
    using plan_type = Plan;
    using Tags = List;
    static constexpr bool is_lanes = IsLanes;
    std::conditional_t<IsLanes, typename Backend::LaneGroup, typename Backend::TeamGroup> group;
    detail::RowScratch scratch;
    int longest;
  };

 public:
  using team_type = Scope<false>;
  using lanes_type = Scope<true>;

  /// Empty, to be assigned from reserve() or reserve_lanes().
  Plan() = default;

  /// The scope in which all hardware threads of the team work together. Make it once per kernel
  /// body.
  template <class Member>
  TEAMPRIM_DETAIL_FN team_type team(const Member& member) const {
    detail::require(reserved_.scope == detail::Reserved::Team,
                    "teamprim: plan.team() needs a plan from reserve().");
    detail::require(member.team_size() * Backend::vector_length() <= reserved_.most_threads,
                    "teamprim: this launch has larger teams than the plan was reserved for; "
                    "reserve on its own policy.");
    const auto space_at = [&](int level) -> const auto& { return member.team_scratch(level); };
    char* const start = take_start(space_at);
    return {Backend::team_group(member, start), take_rest(start, space_at), reserved_.longest};
  }

  /// The scope of one Kokkos thread's vector lanes. Every thread makes it, once per kernel body.
  template <class Member>
  TEAMPRIM_DETAIL_FN lanes_type lanes(const Member& member) const {
    detail::require(reserved_.scope == detail::Reserved::Lanes,
                    "teamprim: plan.lanes() needs a plan from reserve_lanes().");
    const auto space_at = [&](int level) -> const auto& { return member.thread_scratch(level); };
    char* const start = take_start(space_at);
    return {Backend::lane_group(member.league_rank(), start), take_rest(start, space_at),
            reserved_.longest};
  }

  /// What was added to the policy at that level: per team by reserve(), per thread by
  /// reserve_lanes().
  TEAMPRIM_DETAIL_FN std::size_t scratch_bytes(int level) const {
    return (level == reserved_.level ? Area::bytes(reserved_.bytes) : 0) +
           (level == 1 ? Area::bytes(reserved_.overflow_bytes) : 0);
  }

 private:
  friend struct detail::Inside;

  // Constant levels keep Kokkos's allocator in registers.
  template <class SpaceAt>
  TEAMPRIM_DETAIL_FN char* take_start(const SpaceAt& space_at) const {
    return reserved_.level == 0 ? Area(space_at(0), reserved_.bytes).data()
                                : Area(space_at(1), reserved_.bytes).data();
  }

  // The result is built in the scope itself: a copy of it stalls a CPU for as long as a short row
  // takes.
  template <class SpaceAt>
  TEAMPRIM_DETAIL_FN detail::RowScratch take_rest(char* start, const SpaceAt& space_at) const {
    char* overflow = nullptr;
    if constexpr (List::template has_kind<Sort>)
      overflow = Area(space_at(1), reserved_.overflow_bytes).data();
    return {start, reserved_.bytes, reserved_.level == 0, overflow,
            overflow != nullptr ? reserved_.overflow_bytes : 0};
  }

  detail::Reservation reserved_;
};

}  // namespace teamprim
