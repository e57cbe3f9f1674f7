// Keeps a GPU busy from a second stream, so that a call's teams start late, few at a time and in no
// order.

#pragma once

#include "support/random.hpp"
#include "view/instance.hpp"

namespace view_test {

template <class Exec>
struct Crowd {
  static void gather(support::Random& /*random*/) {}
};

#ifdef KOKKOS_ENABLE_CUDA
template <>
struct Crowd<Kokkos::Cuda> {
  struct Linger {
    unsigned cycles;

    KOKKOS_FUNCTION void operator()(
        [[maybe_unused]] const Kokkos::TeamPolicy<Kokkos::Cuda>::member_type& member) const {
#ifdef __CUDA_ARCH__
      const long long end = clock64() + (member.league_rank() + 1) * 2654435761U % cycles;
      while (clock64() < end) {
      }
#endif
    }
  };

  /// Starts more teams than the device holds. Each stays for its own time, up to half a
  /// millisecond.
  void gather(support::Random& random) const {
    const int threads = 64 << random.below(5);
    const Kokkos::TeamPolicy<Kokkos::Cuda> policy(
        instance.space, 3 * instance.space.concurrency() / threads, threads);
    Kokkos::parallel_for("teamprim::test::crowd", policy, Linger{1U << (14 + random.below(7))});
  }

  Instance<Kokkos::Cuda> instance;
};
#endif

}  // namespace view_test
