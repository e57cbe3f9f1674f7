// Simt: an execution space that behaves like a GPU's and runs on the host. It has team
// policies and nothing else.

#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "support/simt/block.hpp"
#include "support/simt/limits.hpp"

namespace support {

struct Simt {
  using execution_space = Simt;
  using memory_space = Kokkos::HostSpace;
  using scratch_memory_space = Kokkos::DefaultHostExecutionSpace::scratch_memory_space;

  static const char* name() { return "Simt"; }
  static int concurrency() { return 132 * 2048; }  // as an H100

  /// Every launch is finished when it returns, so this only tells Kokkos Tools.
  void fence() const {
    std::uint64_t handle = 0;
    Kokkos::Tools::beginFence("Simt::fence", instance, &handle);
    Kokkos::Tools::endFence(handle);
  }

  std::uint32_t instance = 0;  // what Kokkos Tools gets as the device's number
};

namespace simt {

class Member {
 public:
  using execution_space = Simt;
  using scratch_memory_space = Simt::scratch_memory_space;

  Member(int league_rank, int league_size, const scratch_memory_space& scratch)
      : league_rank_(league_rank), league_size_(league_size), scratch_(scratch) {}

  int league_rank() const { return league_rank_; }
  int league_size() const { return league_size_; }
  int team_rank() const { return Block::running().thread() / Block::running().width(); }
  int team_size() const { return Block::running().height(); }
  void team_barrier() const { Block::running().sync(false); }

  const scratch_memory_space& team_shmem() const { return team_scratch(0); }
  const scratch_memory_space& team_scratch(int level) const {
    return scratch_.set_team_thread_mode(level, 1, 0);
  }
  const scratch_memory_space& thread_scratch(int level) const {
    return scratch_.set_team_thread_mode(level, team_size(), team_rank());
  }

 private:
  int league_rank_;
  int league_size_;
  scratch_memory_space scratch_;
};

template <class Property>
inline constexpr int max_threads_in = 0;
template <unsigned Threads, unsigned Teams>
inline constexpr int max_threads_in<Kokkos::LaunchBounds<Threads, Teams>> = Threads;

template <class Property>
inline constexpr int min_teams_in = 0;
template <unsigned Threads, unsigned Teams>
inline constexpr int min_teams_in<Kokkos::LaunchBounds<Threads, Teams>> = Teams;

}  // namespace simt
}  // namespace support

namespace Kokkos {

template <class... Properties>
class TeamPolicy<support::Simt, Properties...> {
  using PerTeamBytes = decltype(Kokkos::PerTeam(0));
  using PerThreadBytes = decltype(Kokkos::PerThread(0));

 public:
  using execution_space = support::Simt;
  using member_type = support::simt::Member;
  using launch_bounds = LaunchBounds<(0 + ... + support::simt::max_threads_in<Properties>),
                                     (0 + ... + support::simt::min_teams_in<Properties>)>;

  TeamPolicy(int league, int team, int vector = 1) {
    request_.league_size = league;
    request_.team_size = team;
    // Rounded down to a power of two within a warp.
    while (request_.vector_length < vector_length_max() && 2 * request_.vector_length <= vector)
      request_.vector_length *= 2;
    request_.max_threads = launch_bounds::maxTperB;
    request_.min_teams = launch_bounds::minBperSM;
  }
  TeamPolicy(int league, const AUTO_t&, int vector = 1) : TeamPolicy(league, -1, vector) {}
  template <class Size>
  TeamPolicy(const execution_space& space, int league, const Size& team, int vector = 1)
      : TeamPolicy(league, team, vector) {
    space_ = space;
  }

  static int vector_length_max() { return support::simt::offer::widest_warp; }
  void impl_set_vector_length(int length) { request_.vector_length = length; }
  void impl_set_team_size(int size) { request_.team_size = size; }

  execution_space space() const { return space_; }
  int league_size() const { return request_.league_size; }
  int team_size() const { return request_.team_size; }
  int impl_vector_length() const { return request_.vector_length; }
  bool impl_auto_team_size() const { return request_.team_size < 0; }
  std::size_t scratch_size(int level, int threads = -1) const {
    return request_.scratch(level, threads < 0 ? request_.team_size : threads);
  }
  std::size_t team_scratch_size(int level) const { return request_.per_team[level]; }
  std::size_t thread_scratch_size(int level) const { return request_.per_thread[level]; }

  TeamPolicy& set_scratch_size(int level, const PerTeamBytes& bytes) {
    request_.per_team[level] = static_cast<std::size_t>(bytes.value);
    return *this;
  }
  TeamPolicy& set_scratch_size(int level, const PerThreadBytes& bytes) {
    request_.per_thread[level] = static_cast<std::size_t>(bytes.value);
    return *this;
  }
  TeamPolicy& set_scratch_size(int level, const PerTeamBytes& team, const PerThreadBytes& thread) {
    return set_scratch_size(level, team).set_scratch_size(level, thread);
  }

  const support::simt::Request& request() const { return request_; }

 private:
  execution_space space_;
  support::simt::Request request_;
};

}  // namespace Kokkos
