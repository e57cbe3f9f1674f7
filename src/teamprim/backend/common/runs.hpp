// The checks on the lengths of a tile of runs.

#pragma once

#include <cstdint>

#include <teamprim/core/counts.hpp>

namespace teamprim::detail {

TEAMPRIM_DETAIL_FN void require_sound_lengths(bool hold) {
  require(hold,
          "teamprim::run_length_decode: lengths has a negative entry, or adds up to 2^63 or more.");
}

// The lengths of a tile cannot wrap a 64-bit sum unless they are that wide themselves.
template <class Length>
using LengthSum = std::conditional_t<(sizeof(Length) < sizeof(std::int64_t)), Sum, CountSum>;

}  // namespace teamprim::detail
