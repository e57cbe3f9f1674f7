// The offer and the tuning of the vendor that the simulator imitates.

#pragma once

#include "support/vendors.hpp"

#if defined(TEAMPRIM_TEST_HIP)
#include <teamprim/backend/gpu/vendor/hip/limits.hpp>
#include <teamprim/backend/gpu/vendor/hip/tuning.hpp>
#elif defined(TEAMPRIM_TEST_SYCL)
#include <teamprim/backend/gpu/vendor/sycl/limits.hpp>
#include <teamprim/backend/gpu/vendor/sycl/tuning.hpp>
#else
#include <teamprim/backend/gpu/vendor/cuda/limits.hpp>
#include <teamprim/backend/gpu/vendor/cuda/tuning.hpp>
#endif

#include <teamprim/backend/gpu/vendor/launch_shape.hpp>

namespace support::simt {

namespace offer = teamprim::detail::gpu;

/// The lanes of every simulated warp.
inline const int warp_width = offer::narrowest_warp < offer::widest_warp && asked_warp_width() > 0
                                  ? asked_warp_width()
                                  : offer::narrowest_warp;

}  // namespace support::simt
