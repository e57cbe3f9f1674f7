// Which GPU the tests run on: a real one, or the simulator.
//
// The simulator imitates CUDA, unless TEAMPRIM_TEST_IMITATES_HIP or TEAMPRIM_TEST_IMITATES_SYCL is
// defined. It then has that vendor's offer and tuning: waves of 64 for HIP, and for SYCL the
// sub-group size that the environment variable TEAMPRIM_TEST_WARP_WIDTH names.

#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdlib>

#if !defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ENABLE_HIP) && !defined(KOKKOS_ENABLE_SYCL)
#define TEAMPRIM_TEST_SIMULATOR
#endif

// Whether Serial is a space beside the host's default one.
#if defined(KOKKOS_ENABLE_SERIAL) && \
    (defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_THREADS))
#define TEAMPRIM_TEST_ALSO_SERIAL
#endif

// The vendor, real or imitated.
#if defined(KOKKOS_ENABLE_HIP) || defined(TEAMPRIM_TEST_IMITATES_HIP)
#define TEAMPRIM_TEST_HIP
#elif defined(KOKKOS_ENABLE_SYCL) || defined(TEAMPRIM_TEST_IMITATES_SYCL)
#define TEAMPRIM_TEST_SYCL
#else
#define TEAMPRIM_TEST_CUDA
#endif

namespace support {

/// The width that the environment names, or 0.
inline int asked_warp_width() {
  const char* const text = std::getenv("TEAMPRIM_TEST_WARP_WIDTH");
  return text == nullptr ? 0 : static_cast<int>(std::strtol(text, nullptr, 10));
}

}  // namespace support
