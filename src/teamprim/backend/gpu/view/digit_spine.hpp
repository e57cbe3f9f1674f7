// Reduce-then-scan for a radix pass, where teams may not wait for each other. A kernel counts each
// tile's digits into a table, digit by digit, and a scan of the table turns the counts into places.
#pragma once

#include <teamprim/backend/gpu/view/digit_look_back.hpp>

namespace teamprim::detail::gpu {

// Stands in for a DigitLookBack.
struct DigitSpine {
  std::uint64_t* table;
  Index64 tiles;

  static Index64 words(Index64 /*keys*/, Index64 tiles) { return tiles * radix_digits; }

  TEAMPRIM_DETAIL_FN std::uint64_t& entry(int tile, int digit) const {
    return table[digit * tiles + tile];
  }

  TEAMPRIM_DETAIL_FN void announce(int /*tile*/, int /*digit*/, int /*count*/) const {}
  template <int Window>
  TEAMPRIM_DETAIL_FN Index64 place(int tile, int digit, int /*count*/,
                                   std::uint64_t /*start*/) const {
    return static_cast<Index64>(entry(tile, digit));
  }
};

using DigitPrefixes = std::conditional_t<has_team_progress, DigitLookBack, DigitSpine>;

}  // namespace teamprim::detail::gpu
