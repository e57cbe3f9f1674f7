// A superaccumulator (Kulisch's long accumulator): one fixed-point number that holds any sum of a
// format's floats exactly. It works on bits alone, so no compiler flag or rounding mode changes it.
//
// Its digits have 32 bits, and each lies in a signed word of 64. The spare bits put off the carries
// (carry-save), so an addition touches three words, and two accumulators add word by word in any
// order. Up to 2^31 additions may come between two carries.
#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/key_traits.hpp>

namespace teamprim::detail {

template <class T>
inline constexpr bool is_summable_v = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class T>
struct FloatFormat {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int fraction_bits = sizeof(T) == 4 ? 23 : 52;
  static constexpr int special_field = sizeof(T) == 4 ? 255 : 2047;
  static constexpr int least_exponent = 2 - (special_field + 1) / 2 - fraction_bits;
  static constexpr Bits sign = Bits{1} << (8 * sizeof(T) - 1);
  static constexpr Bits infinity = Bits{special_field} << fraction_bits;
  static constexpr Bits quiet_nan = infinity | Bits{1} << (fraction_bits - 1);

  TEAMPRIM_DETAIL_FN static T from_bits(Bits bits) {
    return detail::bit_cast<T>(detail::opaque(bits));
  }
};

// A float as ± magnitude * 2^exponent. The magnitude of an infinity is 0.
struct Unpacked {
  std::uint64_t magnitude;
  int exponent;
  bool negative;
  bool special;  // an infinity or a NaN
};

template <class T>
TEAMPRIM_DETAIL_FN Unpacked unpacked(T x) {
  using F = FloatFormat<T>;
  constexpr std::uint64_t hidden = std::uint64_t{1} << F::fraction_bits;
  const auto bits = detail::opaque(detail::bit_cast<typename F::Bits>(x));
  const int field = static_cast<int>(bits >> F::fraction_bits) & F::special_field;
  const bool special = field == F::special_field;
  // Without a branch, which zeros among the items would make a poor guess.
  const int normal = static_cast<int>(field != 0) & static_cast<int>(!special);
  return {(bits & (hidden - 1)) | hidden * normal, F::least_exponent + field - normal,
          (bits & F::sign) != 0, special};
}

// A conversion that flush to zero leaves alone.
TEAMPRIM_DETAIL_FN double widened_exactly(float x) {
  if constexpr (has_unflushed_instructions) {
    return detail::unflushed_double(x);
  } else {
    const Unpacked parts = detail::unpacked(x);
    if (parts.special || parts.exponent > FloatFormat<float>::least_exponent) return x;
    return static_cast<int>(parts.magnitude) * (parts.negative ? -0x1p-149 : 0x1p-149);
  }
}

// Rounds ± magnitude * 2^exponent to nearest even. The magnitude is not 0. With `inexact`, the true
// one is a fraction greater, and this one has at least two bits more than To.
template <class To>
TEAMPRIM_DETAIL_FN To rounded_to(bool negative, std::uint64_t magnitude, int exponent,
                                 bool inexact) {
  using F = FloatFormat<To>;
  const int shift = detail::leading_zeros(magnitude);
  magnitude <<= shift;
  exponent -= shift;
  const int last = larger(exponent + 63 - F::fraction_bits, int{F::least_exponent});
  const int dropped = last - exponent;
  const std::uint64_t kept = dropped < 64 ? magnitude >> dropped : 0;
  const std::uint64_t rest = dropped <= 64 ? magnitude << (64 - dropped) : 0;
  const bool up = rest >> 63 != 0 && (rest << 1 != 0 || inexact || (kept & 1) != 0);
  // A normal number's leading bit adds 1 to the field, and so does a carry out of the fraction.
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(last - F::least_exponent) << F::fraction_bits) + kept +
      (up ? 1 : 0);
  return F::from_bits(static_cast<typename F::Bits>(lesser<std::uint64_t>(bits, F::infinity)) |
                      (negative ? F::sign : 0));
}

// The words of an accumulator for T. It has room for 2^64 of the greatest T.
template <class T>
struct Superaccumulator {
  using Word = std::int64_t;
  static constexpr int unit = FloatFormat<T>::least_exponent;  // of the lowest digit
  static constexpr int digits = sizeof(T) == 4 ? 11 : 67;
  // After the digits come the counts of the two infinities, to both of which a NaN adds.
  static constexpr int plus_infinities = digits;
  static constexpr int minus_infinities = digits + 1;
  static constexpr int words = digits + 2;
  static constexpr Word digit_mask = 0xffffffff;

  // Calls add(word, amount) for the words that x adds to. It is a sum of Ts.
  template <class Float, class Add>
  TEAMPRIM_DETAIL_FN static void spread(Float x, const Add& add) {
    Unpacked parts = detail::unpacked(x);
    if (parts.special) {
      if (parts.magnitude != 0 || !parts.negative) add(int{plus_infinities}, Word{1});
      if (parts.magnitude != 0 || parts.negative) add(int{minus_infinities}, Word{1});
      return;
    }
    int place = parts.exponent - unit;
    if constexpr (sizeof(Float) > sizeof(T)) {
      parts.magnitude >>= clamped(-place, 0, 63);
      place = larger(place, 0);
    }
    const int shift = place & 31;
    const Word flip = parts.negative ? -1 : 0;
    const auto put = [&](int above, std::uint64_t digit) {
      add((place >> 5) + above, (static_cast<Word>(digit) ^ flip) - flip);
    };
    put(0, parts.magnitude << shift & digit_mask);
    put(1, parts.magnitude << shift >> 32);
    if constexpr (sizeof(Float) == 8) put(2, parts.magnitude >> 1 >> (63 - shift));
  }

  // Leaves the one form that a sum has: the last digit signed, the others below 2^32.
  TEAMPRIM_DETAIL_FN static void carry(Word* sum) {
    Word carried = 0;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = 0; i < digits - 1; ++i) {
      carried += sum[i];
      sum[i] = carried & digit_mask;
      carried >>= 32;
    }
    sum[digits - 1] += carried;
    sum[plus_infinities] = sum[plus_infinities] != 0 ? 1 : 0;
    sum[minus_infinities] = sum[minus_infinities] != 0 ? 1 : 0;
  }

  // What word i adds to another accumulator. That is at most one addition's worth and a half, since
  // its upper half goes to the next.
  TEAMPRIM_DETAIL_FN static Word passed_on(const Word* sum, int i) {
    if (i >= digits) return sum[i];
    return (i < digits - 1 ? sum[i] & digit_mask : sum[i]) + (i > 0 ? sum[i - 1] >> 32 : 0);
  }

  template <class To>
  TEAMPRIM_DETAIL_COLD static To rounded(const Word* sum) {
    using F = FloatFormat<To>;
    if (sum[minus_infinities] != 0)
      return F::from_bits(sum[plus_infinities] != 0 ? F::quiet_nan : F::infinity | F::sign);
    if (sum[plus_infinities] != 0) return F::from_bits(F::infinity);
    // Without an early exit, no load waits for the one before.
    int first = digits;
    int end = 0;
    for (int i = 0; i < digits; ++i) {
      first = sum[i] != 0 ? lesser(first, i) : first;
      end = sum[i] != 0 ? i + 1 : end;
    }
    Word carried = 0;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = first; i < end; ++i) carried = (carried + sum[i]) >> 32;
    const bool negative = carried < 0;

    // The digits of the magnitude, from the lowest. Each that is not 0 may be the highest.
    std::uint64_t two_below = 0;
    bool has_lower = false;
    std::uint64_t magnitude = 0;
    int exponent = 0;
    bool inexact = false;
    carried = 0;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = first; i < end || carried != 0; ++i, carried >>= 32) {
      if (i < end) carried += negative ? -sum[i] : sum[i];
      const auto digit = static_cast<std::uint64_t>(carried & digit_mask);
      if (digit != 0) {
        const int room = detail::leading_zeros(digit);
        magnitude = digit << room | two_below >> (64 - room);
        exponent = unit + 32 * i - room;
        inexact = has_lower || two_below << room != 0;
      }
      has_lower = has_lower || (two_below & digit_mask) != 0;
      two_below = digit << 32 | two_below >> 32;
    }
    return magnitude == 0 ? F::from_bits(0)
                          : detail::rounded_to<To>(negative, magnitude, exponent, inexact);
  }
};

}  // namespace teamprim::detail
