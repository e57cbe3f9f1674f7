// An unsigned integer of 128 bits, with the little arithmetic that bins need. SYCL's devices lack
// the built-in one.
#pragma once

#include <cstdint>

#include <teamprim/core/compare.hpp>

namespace teamprim::detail {

struct TwoWords {
  std::uint64_t low;
  std::uint64_t high;

  // A negative number wraps.
  template <class Int>
  TEAMPRIM_DETAIL_FN explicit TwoWords(Int x)
      : low(static_cast<std::uint64_t>(x)), high(is_negative(x) ? ~std::uint64_t{0} : 0) {
    if constexpr (sizeof(Int) > 8) high = static_cast<std::uint64_t>(x >> 64);
  }
  TEAMPRIM_DETAIL_FN TwoWords(std::uint64_t low_word, std::uint64_t high_word)
      : low(low_word), high(high_word) {}

  TEAMPRIM_DETAIL_FN explicit operator std::uint32_t() const {
    return static_cast<std::uint32_t>(low);
  }
  TEAMPRIM_DETAIL_FN explicit operator double() const {
    return static_cast<double>(low) + 0x1p64 * static_cast<double>(high);
  }

  TEAMPRIM_DETAIL_FN TwoWords operator-(const TwoWords& other) const {
    return {low - other.low, high - other.high - (low < other.low ? 1 : 0)};
  }
  TEAMPRIM_DETAIL_FN TwoWords operator*(std::uint32_t factor) const {
    const std::uint64_t carry = ((low & 0xffffffffU) * factor >> 32) + (low >> 32) * factor;
    return {low * factor, high * factor + (carry >> 32)};
  }
  TEAMPRIM_DETAIL_FN bool operator==(const TwoWords& other) const {
    return low == other.low && high == other.high;
  }
  TEAMPRIM_DETAIL_FN bool operator<(const TwoWords& other) const {
    return high < other.high || (high == other.high && low < other.low);
  }
};

}  // namespace teamprim::detail
