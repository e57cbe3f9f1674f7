// Everything that differs between the supported versions of Kokkos, 3.4 to 5.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstring>
#include <string>
#include <type_traits>

#include <teamprim/core/qualifiers.hpp>

namespace teamprim::detail {

// Both are plain float in builds without a GPU back end, and 3.4 has no bhalf_t.
template <class T>
inline constexpr bool is_half_v =
#if defined(KOKKOS_HALF_T_IS_FLOAT) && !KOKKOS_HALF_T_IS_FLOAT
    std::is_same_v<T, Kokkos::Experimental::half_t>;
#else
    false;
#endif

template <class T>
inline constexpr bool is_bhalf_v =
#if defined(KOKKOS_BHALF_T_IS_FLOAT) && !KOKKOS_BHALF_T_IS_FLOAT
    std::is_same_v<T, Kokkos::Experimental::bhalf_t>;
#else
    false;
#endif

// Level-0 scratch that every version grants a CUDA team of any size, less room for a reduction's
// own shared memory.
inline constexpr int level0_limit = 40 * 1024 - 512;

// Level-1 scratch that every version grants one team.
inline constexpr std::size_t level1_team_limit = std::size_t{20} << 20;

// Before 3.6, a CUDA launch allocates level 1 for all the teams that can be resident, however small
// its league.
inline constexpr bool level1_follows_league = KOKKOS_VERSION >= 30600;

// For an uninitialised View on the device of this instance. Without the instance, Kokkos takes the
// default one's.
template <class Exec>
auto allocation_on([[maybe_unused]] const Exec& exec, const std::string& label) {
  if constexpr (std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>) {
    return Kokkos::view_alloc(label, Kokkos::WithoutInitializing);
  } else {
    return Kokkos::view_alloc(exec, label, Kokkos::WithoutInitializing);
  }
}

// There is no public query before 4.0.
template <class Policy>
int vector_length_of(const Policy& policy) {
  return policy.impl_vector_length() > 0 ? policy.impl_vector_length() : 1;
}

struct ScratchRequest {
  std::size_t per_team;
  std::size_t per_thread;
};

// Only the sum for a team size can be asked of every policy. Serial's teams have one thread, and it
// ignores the size.
template <class Policy>
ScratchRequest scratch_request_of(const Policy& policy, int level) {
  const std::size_t per_team = policy.scratch_size(level, 0);
  return {per_team, policy.scratch_size(level, 1) - per_team};
}

// 3.4 takes the sizes as int.
template <class Policy>
void set_scratch_request(Policy& policy, int level, const ScratchRequest& request) {
  policy.set_scratch_size(level, Kokkos::PerTeam(static_cast<int>(request.per_team)));
  policy.set_scratch_size(level, Kokkos::PerThread(static_cast<int>(request.per_thread)));
}

}  // namespace teamprim::detail
