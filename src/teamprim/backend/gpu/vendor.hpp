// Chooses the vendor: the intrinsics, limits and tuning constants on which all else in this folder
// is plain C++.
#pragma once

#ifdef TEAMPRIM_DETAIL_GPU_VENDOR
#include TEAMPRIM_DETAIL_GPU_VENDOR  // the tests' simulator
#else
#include <teamprim/backend/gpu/vendor/cuda.hpp>
#endif
