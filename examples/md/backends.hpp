// The execution spaces that the example runs on.
#pragma once

#include <Kokkos_Core.hpp>

namespace md {

template <class Exec>
struct Backend {
  using execution_space = Exec;
};

// Calls f(Backend<Exec>{}) for each one that this Kokkos has, in Kokkos's own order of preference
// for the default.
template <class F>
void for_each_backend(const F& f) {
#ifdef KOKKOS_ENABLE_CUDA
  f(Backend<Kokkos::Cuda>{});
#endif
#ifdef KOKKOS_ENABLE_OPENMP
  f(Backend<Kokkos::OpenMP>{});
#endif
#ifdef KOKKOS_ENABLE_SERIAL
  f(Backend<Kokkos::Serial>{});
#endif
}

}  // namespace md
