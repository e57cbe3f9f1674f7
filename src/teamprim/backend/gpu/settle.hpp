// What a workspace does once, so that its calls never allocate.
#pragma once

#include <cstring>

#include <teamprim/backend/gpu/vendor/chosen.hpp>

namespace teamprim::detail::gpu {

// Words that are zero between kernels: each one that counts in them puts them back. That spares a
// small call the launch that would clear them.
template <class Bytes, class Exec>
Bytes new_counters(const Exec& exec) {
  const Bytes counters(detail::allocation_on(exec, "teamprim::workspace::counters"),
                       tuning::kept_counters * sizeof(int));
  if constexpr (is_vendor_space_v<Exec>) {
    Kokkos::deep_copy(exec, counters, char{0});
  } else {
    std::memset(counters.data(), 0, counters.size());
  }
  return counters;
}

struct IdleTeam {
  template <class Member>
  KOKKOS_INLINE_FUNCTION void operator()(const Member& /*member*/) const {}
};

// A GPU instance that has never had level-1 scratch allocates zero bytes of it, and tells Kokkos
// Tools so, at every launch of teams. One launch that asks for a few ends that.
template <class Exec>
void settle([[maybe_unused]] const Exec& exec) {
  using Pinned = typename PinnedSpace<Exec>::type;
  if constexpr (!std::is_void_v<Pinned>) Mailboxes<Pinned>::give_back(Mailboxes<Pinned>::borrow());
  if constexpr (is_vendor_space_v<Exec>) {
    Kokkos::TeamPolicy<Exec> policy(exec, 1, 1);
    Kokkos::parallel_for("teamprim::workspace::settle",
                         policy.set_scratch_size(1, Kokkos::PerTeam(8)), IdleTeam{});
  }
}

}  // namespace teamprim::detail::gpu
