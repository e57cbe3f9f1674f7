// A GPU instance that has never had level-1 scratch allocates zero bytes of it, and tells Kokkos
// Tools so, at every launch of teams. One launch that asks for a few ends that.
#pragma once

#include <teamprim/backend/gpu/vendor/chosen.hpp>

namespace teamprim::detail::gpu {

struct IdleTeam {
  template <class Member>
  KOKKOS_INLINE_FUNCTION void operator()(const Member& /*member*/) const {}
};

template <class Exec>
void settle_team_scratch([[maybe_unused]] const Exec& exec) {
  if constexpr (is_vendor_space_v<Exec>) {
    Kokkos::TeamPolicy<Exec> policy(exec, 1, 1);
    Kokkos::parallel_for("teamprim::workspace::settle",
                         policy.set_scratch_size(1, Kokkos::PerTeam(8)), IdleTeam{});
  }
}

}  // namespace teamprim::detail::gpu
