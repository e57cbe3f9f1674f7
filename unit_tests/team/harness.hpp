// Runs a call on many cases and launch shapes, with one kernel for each space and scope.
//
// A call is a type that derives from Uses<its tags> and has `static void run(scope, const Io&)`. In
// the team scope each case gets a team. In the lanes scope the cases are dealt out to the threads,
// so that neighbours in a warp have different lengths, and some threads make several calls and
// others none.

#pragma once

#include "team/io.hpp"

#include "team/cases.hpp"

namespace team_test {

inline constexpr int automatic = 0;
inline constexpr int largest = -1;

struct Shape {
  int team;
  int vector;
};

/// Which launches a call is put through.
struct Sweep {
  enum Shapes { all, few, one } shapes = few;
  int level0_left = -1;  // if not negative, the user's own scratch takes all of level 0 but this
  std::size_t level1_total = tp::level1_limit;
  int repeats = 1;
};

inline constexpr Sweep all_shapes{Sweep::all};
inline constexpr Sweep level0_full{Sweep::few, 0};

struct Space {
  bool device;
  bool on_gpu;
  int concurrency;
};

template <class Exec>
Space space_of() {
  return {is_device<Exec>, !std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>,
          Exec().concurrency()};
}

vector<Shape> shapes_of(const Space& space, Sweep::Shapes which);

template <class Exec>
Kokkos::TeamPolicy<Exec> policy_of(int league, Shape shape) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  return shape.team == automatic ? Policy(league, Kokkos::AUTO, shape.vector)
                                 : Policy(league, shape.team, shape.vector);
}

/// The level-0 scratch that a user can take on that kind of space, with every version of Kokkos.
constexpr int level0_bytes(bool device) { return device ? 40 * 1024 - 512 : 30 * 1024; }

struct Launch {
  Shape shape;
  int longest;
  int own_level0;
  std::size_t level1_total;
  Work work;
};

/// Makes the cases for a scope of about `width` threads. The first argument of each counts as its
/// row.
using MakeCases = std::function<Cases(int width)>;

/// `launcher` returns 0, or without launching the largest team size, if that is less than asked
/// for.
void run_sweep(const Space& space, bool lanes, const Sweep& sweep, const MakeCases& make,
               int (*launcher)(const Launch&));

template <class... Tags>
struct Uses {
  template <class Exec>
  using Plan = tp::Plan<Exec, Tags...>;

  template <class Exec>
  static Plan<Exec> reserve(Kokkos::TeamPolicy<Exec>& policy, bool lanes, int longest,
                            std::size_t level1_total) {
    return lanes ? tp::reserve_lanes<Tags...>(policy, longest, level1_total)
                 : tp::reserve<Tags...>(policy, longest, level1_total);
  }
};

template <class Exec, class Call, bool Lanes>
struct Kernel {
  typename Call::template Plan<Exec> plan;
  Work work;

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Exec>::member_type& member) const {
    if constexpr (Lanes) {
      const auto lanes = plan.lanes(member);
      const Lane own = lane(member);
      const int threads = member.league_size() * member.team_size();
      const int thread = member.league_rank() * member.team_size() + member.team_rank();
      for (int i = (thread + work.cases / 2) % threads; i < work.cases; i += threads) {
        Call::run(lanes, Io{work.memory, places(i), own.rank == 0, own.rank, own.count});
      }
    } else {
      Call::run(plan.team(member),
                Io{work.memory, places(member.league_rank()), hardware_rank(member) == 0,
                   member.team_rank(), member.team_size()});
    }
  }

  KOKKOS_FUNCTION const Place* places(int i) const {
    return work.places + std::ptrdiff_t{i} * work.places_per_case;
  }
};

template <class Exec, class Call, bool Lanes>
int launch_cases(const Launch& given) {
  auto policy = policy_of<Exec>(Lanes ? 2 : given.work.cases, given.shape);
  policy.set_scratch_size(0, Kokkos::PerTeam(given.own_level0));
  const Kernel<Exec, Call, Lanes> kernel{
      Call::reserve(policy, Lanes, given.longest, given.level1_total), given.work};
#ifndef TEAMPRIM_TEST_SIMULATOR
  if constexpr (is_device<Exec>) {
    // Only registers may limit the team, so the question is put without scratch.
    const int most =
        policy_of<Exec>(1, {1, given.shape.vector}).team_size_max(kernel, Kokkos::ParallelForTag{});
    if (most < given.shape.team) return most;
  }
#endif
  launch(policy, kernel);
  return 0;
}

template <class Exec, class Call>
void check_team(const MakeCases& make, const Sweep& sweep = {}) {
  run_sweep(space_of<Exec>(), false, sweep, make, launch_cases<Exec, Call, false>);
}

template <class Exec, class Call>
void check_lanes(const MakeCases& make, const Sweep& sweep = {}) {
  run_sweep(space_of<Exec>(), true, sweep, make, launch_cases<Exec, Call, true>);
}

template <class Exec, class Call>
void check_both(const MakeCases& make, const Sweep& sweep = {}) {
  check_team<Exec, Call>(make, sweep);
  check_lanes<Exec, Call>(make, sweep);
}

/// One case for each of lengths(width), made by make(random, length, turn).
MakeCases each_length(const std::function<Case(Random& random, int length, int turn)>& make,
                      const Cases& more = {});

}  // namespace team_test

/// The head of a call's `run`, with the scope `s` and the arguments `io`.
#define TEAMPRIM_TEST_RUN \
  template <class Scope>  \
  KOKKOS_FUNCTION static void run(const Scope& s, const team_test::Io& io)
