// What both back ends take a run's length to be.
#pragma once

#include <cstdint>

#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>

namespace teamprim::detail {

// A negative length counts as none, so that it cannot send an access out of bounds.
template <class Length>
TEAMPRIM_DETAIL_FN std::int64_t run_length(Length length) {
  static_assert(std::is_integral_v<Length>, "teamprim: the lengths of runs are integers.");
  const auto wide = static_cast<std::int64_t>(length);
  if constexpr (checks_enabled) require(wide >= 0, "teamprim::run_length_decode: a length is negative.");
  return larger<std::int64_t>(wide, 0);
}

}  // namespace teamprim::detail
