// Team kernels on any space of the tests. Simt has no Kokkos::parallel_for, single or nested
// ranges: use these.

#pragma once

#include "support/spaces.hpp"

namespace support {

/// Kokkos::parallel_for, then a fence.
template <class Exec, class... Properties, class Body>
void launch(const Kokkos::TeamPolicy<Exec, Properties...>& policy, const Body& body) {
#ifdef TEAMPRIM_TEST_SIMULATOR
  if constexpr (is_device<Exec>) {
    simt::run_grid(policy.request(), 1, std::cref(body));
  } else
#endif
  {
    Kokkos::parallel_for("teamprim::test::launch", policy, body);
    policy.space().fence();
  }
}

/// The caller's vector lane and the number of lanes that run the kernel body: 0 of 1 on the host
/// back end.
struct Lane {
  int rank;
  int count;
};

template <class Member>
KOKKOS_INLINE_FUNCTION Lane lane(const Member&) {
  if constexpr (is_device<typename Member::execution_space>) {
    return {tp::detail::gpu::thread_x(), tp::detail::gpu::block_x()};
  } else {
    return {0, 1};
  }
}

/// Kokkos adds up every lane's share on SYCL, and only the first lane's on CUDA and HIP.
template <class Exec, class Body>
struct FirstLaneAdds {
  Body body;

  KOKKOS_FUNCTION void operator()(const typename Kokkos::TeamPolicy<Exec>::member_type& member,
                                  long long& sum) const {
    long long own = 0;
    body(member, own);
    if (lane(member).rank == 0) sum += own;
  }
};

/// Kokkos::parallel_reduce of body(member, long long& sum). Each Kokkos thread adds once, whatever
/// its vector length. Simt runs up to four league ranks on one scratch with no barrier between, as
/// CUDA does above 32768 teams.
template <class Exec, class... Properties, class Body>
long long launch_sum(const Kokkos::TeamPolicy<Exec, Properties...>& policy, const Body& body) {
  long long sum = 0;
  const FirstLaneAdds<Exec, Body> adds{body};
#ifdef TEAMPRIM_TEST_SIMULATOR
  if constexpr (is_device<Exec>) {
    simt::run_grid(policy.request(), 4, [&](const simt::Member& member) { adds(member, sum); });
  } else
#endif
  {
    Kokkos::parallel_reduce("teamprim::test::launch_sum", policy, adds, sum);
  }
  return sum;
}

/// The caller's rank among all the threads and lanes of its team, and their number.
template <class Member>
KOKKOS_INLINE_FUNCTION int hardware_rank(const Member& member) {
  return member.team_rank() * lane(member).count + lane(member).rank;
}

template <class Member>
KOKKOS_INLINE_FUNCTION int hardware_size(const Member& member) {
  return member.team_size() * lane(member).count;
}

}  // namespace support
