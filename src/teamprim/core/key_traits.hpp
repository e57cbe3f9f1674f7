// What sorts and identities need to know about a key type.
//
// KeyTraits<T> covers arithmetic types, enums and Kokkos's half types. For a type of your own,
// specialise it with
//   category             a KeyCategory
//   bits_type            an unsigned integer of the same size
//   encode, decode       inverse to each other, and a < b exactly when encode(a) < encode(b)
//   least, greatest      the extreme keys; for floats, the infinities
// and Less and Greater sort it by its encoding. A float's encoding is reversible, so it tells -0
// from +0 and one NaN from another; sorts equate those on top of it.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <teamprim/core/integers.hpp>
#include <teamprim/core/kokkos_versions.hpp>
#include <teamprim/core/word_traits.hpp>

namespace teamprim {

enum class KeyCategory { Signed, Unsigned, Floating, Other };

namespace detail {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 16, Uint128, Word<sizeof(T)>>;

template <class T, class Number = T>
struct IntegerKeyTraits {
  static constexpr KeyCategory category =
      is_signed_v<Number> ? KeyCategory::Signed : KeyCategory::Unsigned;
  using bits_type = BitsOf<T>;

  TEAMPRIM_DETAIL_FN static constexpr bits_type encode(T key) {
    return static_cast<bits_type>(key) ^ sign;
  }
  TEAMPRIM_DETAIL_FN static constexpr T decode(bits_type bits) {
    return static_cast<T>(static_cast<Number>(bits ^ sign));
  }
  TEAMPRIM_DETAIL_FN static constexpr T least() { return decode(0); }
  TEAMPRIM_DETAIL_FN static constexpr T greatest() {
    return decode(static_cast<bits_type>(~bits_type{0}));
  }

 private:
  static constexpr bits_type sign = is_signed_v<Number> ? bits_type{1} << (8 * sizeof(T) - 1) : 0;
};

// Under -ffinite-math-only, which -ffast-math and -Ofast imply, a comparison with a NaN may give
// anything.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool assumes_finite_math = true;
#else
inline constexpr bool assumes_finite_math = false;
#endif

// Hides bits from the optimiser. Told that there are no infinities or NaNs, it drops code that it
// can see makes one, and tests on bits that it can see come from a float.
template <class Bits>
TEAMPRIM_DETAIL_FN Bits opaque(Bits bits) {
#ifndef TEAMPRIM_DETAIL_ON_DEVICE
  if constexpr (assumes_finite_math) asm("" : "+r"(bits));
#endif
  return bits;
}

// Width is below the size only for x87's long double, which also stores the leading bit of its
// significand.
template <class T, int ExponentBits, int Width = 8 * sizeof(T)>
struct FloatKeyTraits {
  static constexpr KeyCategory category = KeyCategory::Floating;
  using bits_type = BitsOf<T>;

  TEAMPRIM_DETAIL_FN static bits_type encode(T key) {
    const bits_type bits = opaque(detail::bit_cast<bits_type>(key)) & all;
    return bits ^ ((bits & sign) != 0 ? all : sign);
  }
  TEAMPRIM_DETAIL_FN static T decode(bits_type bits) {
    return detail::bit_cast<T>(static_cast<bits_type>(bits ^ ((bits & sign) != 0 ? sign : all)));
  }
  TEAMPRIM_DETAIL_FN static T least() {
    return detail::bit_cast<T>(opaque(static_cast<bits_type>(sign | infinity)));
  }
  TEAMPRIM_DETAIL_FN static T greatest() {
    return detail::bit_cast<T>(opaque(bits_type{infinity}));
  }

  // The code of greatest(); that of least() is its complement.
  TEAMPRIM_DETAIL_FN static constexpr bits_type greatest_code() { return sign | infinity; }
  TEAMPRIM_DETAIL_FN static constexpr bits_type least_code() { return all ^ greatest_code(); }

 private:
  static constexpr bits_type sign = bits_type{1} << (Width - 1);
  static constexpr bits_type all = sign | (sign - 1);
  static constexpr bits_type infinity = sign - (sign >> (ExponentBits + (Width == 80 ? 1 : 0)));
};

struct OtherKeyTraits {
  static constexpr KeyCategory category = KeyCategory::Other;
};

template <class T>
auto builtin_key_traits() {
  if constexpr (is_integral_v<T>) {
    return IntegerKeyTraits<T>{};
  } else if constexpr (std::is_enum_v<T>) {
    return IntegerKeyTraits<T, std::underlying_type_t<T>>{};
  } else if constexpr (std::is_floating_point_v<T>) {
    using Limits = std::numeric_limits<T>;
    constexpr int exponent_bits = Limits::max_exponent == 128    ? 8
                                  : Limits::max_exponent == 1024 ? 11
                                                                 : 15;
    return FloatKeyTraits < T, exponent_bits,
           Limits::digits == 64 ? 80 : static_cast<int>(8 * sizeof(T)) > {};
  } else if constexpr (is_half_v<T>) {
    return FloatKeyTraits<T, 5>{};
  } else if constexpr (is_bhalf_v<T>) {
    return FloatKeyTraits<T, 8>{};
  } else {
    return OtherKeyTraits{};
  }
}

template <class T>
struct BuiltinKeyTraits {
  using type = decltype(builtin_key_traits<T>());
};

}  // namespace detail

template <class T, class Enable = void>
struct KeyTraits : detail::BuiltinKeyTraits<T>::type {};

namespace detail {

template <class T, class = void>
inline constexpr bool has_encoding_v = false;
template <class T>
inline constexpr bool has_encoding_v<T, std::void_t<typename KeyTraits<T>::bits_type>> = true;

template <class T>
inline constexpr bool is_floating_v = KeyTraits<T>::category == KeyCategory::Floating;

template <class T>
inline constexpr bool is_integer_key_v = KeyTraits<T>::category == KeyCategory::Signed ||
                                         KeyTraits<T>::category == KeyCategory::Unsigned;

// The codes of a float's infinities.
template <class T, class = void>
struct Infinities {
  TEAMPRIM_DETAIL_FN static auto low() { return KeyTraits<T>::encode(KeyTraits<T>::least()); }
  TEAMPRIM_DETAIL_FN static auto high() { return KeyTraits<T>::encode(KeyTraits<T>::greatest()); }
};
template <class T>
struct Infinities<T, std::void_t<decltype(KeyTraits<T>::least_code())>> {
  TEAMPRIM_DETAIL_FN static auto low() { return KeyTraits<T>::least_code(); }
  TEAMPRIM_DETAIL_FN static auto high() { return KeyTraits<T>::greatest_code(); }
};

template <class T, class Code>
TEAMPRIM_DETAIL_FN bool is_nan_code(Code code) {
  return static_cast<Code>(code - Infinities<T>::low()) >
         static_cast<Code>(Infinities<T>::high() - Infinities<T>::low());
}

template <class T>
TEAMPRIM_DETAIL_FN constexpr bool is_nan([[maybe_unused]] const T& x) {
  if constexpr (std::is_floating_point_v<T> && !assumes_finite_math) {
    return !(x == x);  // NOLINT(misc-redundant-expression)
  } else if constexpr (is_floating_v<T>) {
    return is_nan_code<T>(KeyTraits<T>::encode(x));
  } else {
    return false;
  }
}

// The encoding by which keys sort: the two zeros share one code, and all NaNs the one above
// infinity.
template <class T>
TEAMPRIM_DETAIL_FN typename KeyTraits<T>::bits_type sort_code(const T& key) {
  using Traits = KeyTraits<T>;
  using Code = typename Traits::bits_type;
#ifdef __HIP_DEVICE_COMPILE__
  constexpr bool from_bits = false;  // sorts of doubles would take far more registers, or spill
#else
  constexpr bool from_bits = std::is_floating_point_v<T> && sizeof(T) <= 8;
#endif
  if constexpr (from_bits) {
    // The same codes as below, faster. -0 and all NaNs count as positive.
    constexpr Code sign = Code{1} << (8 * sizeof(T) - 1);
    const Code nan = Infinities<T>::high() + 1;
    const Code bits = opaque(detail::bit_cast<Code>(key));
    const Code positive = bits | sign;
#ifdef TEAMPRIM_DETAIL_ON_DEVICE
    return bits - (sign + 1) < nan - (sign + 1) ? ~bits : positive < nan ? positive : nan;
#else
    // On the host GCC would branch on the sign, which costs a sort of both signs half of its time.
    if (__builtin_expect(positive >= nan, 0)) return nan;
    if (__builtin_expect(bits == sign, 0)) return sign;
    return bits ^ ((0 - (bits >> (8 * sizeof(T) - 1))) | sign);
#endif
  } else if constexpr (is_floating_v<T>) {
    const Code code = Traits::encode(key);
    const Code low = Infinities<T>::low();
    const Code high = Infinities<T>::high();
    const auto minus_zero = static_cast<Code>(low + (high - low) / 2);
    if (is_nan_code<T>(code)) return static_cast<Code>(high + 1);
    return code == minus_zero ? static_cast<Code>(code + 1) : code;
  } else {
    return Traits::encode(key);
  }
}

// Contract 5: floats never go silently into integers.
template <class From, class To>
TEAMPRIM_DETAIL_FN constexpr void require_no_narrowing() {
  static_assert(
      !(is_floating_v<From> && is_integral_v<To>),
      "teamprim: floating-point values cannot go into an integer output; convert them yourself.");
}

}  // namespace detail
}  // namespace teamprim
