// The execution spaces that the example runs on.
#pragma once

#include <Kokkos_Core.hpp>

// The GPU, if this Kokkos has one. It is then the default execution space.
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
#define MD_HAS_GPU
#endif
// OpenMP or Threads, which is then the host's default.
#if defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_THREADS)
#define MD_HAS_HOST_THREADS
#endif

namespace md {

template <class Exec>
struct Backend {
  using execution_space = Exec;
};

// Calls f(Backend<Exec>{}) for each one that this Kokkos has, in Kokkos's own order of preference
// for the default.
template <class F>
void for_each_backend(const F& f) {
#ifdef MD_HAS_GPU
  f(Backend<Kokkos::DefaultExecutionSpace>{});
#endif
#ifdef MD_HAS_HOST_THREADS
  f(Backend<Kokkos::DefaultHostExecutionSpace>{});
#endif
#ifdef KOKKOS_ENABLE_SERIAL
  f(Backend<Kokkos::Serial>{});
#endif
}

}  // namespace md
