// `<` and `==` by value: for floats as IEEE 754 has them under any compiler flags, and for numbers
// of two types exactly.
//
// Under flush to zero the hardware takes all subnormals for zero, and on the host any library in
// the program can switch that on. Under fast math it may say anything of a NaN. Where it cannot be
// trusted, the bits decide.

#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <teamprim/backend/gpu/vendor/scalar.hpp>
#include <teamprim/core/functors.hpp>
#include <teamprim/core/key_traits.hpp>
#include <teamprim/core/storage.hpp>

namespace teamprim::detail {

template <class T>
TEAMPRIM_DETAIL_FN constexpr bool is_less(const T& a, const T& b) {
  if constexpr (std::is_floating_point_v<T> && !assumes_finite_math) {
    if constexpr (has_unflushed_instructions) {
      return detail::unflushed_less(a, b);
    } else {
      return a < b || (a == b && detail::sort_code(a) < detail::sort_code(b));
    }
  } else if constexpr (is_floating_v<T>) {
    return detail::sort_code(a) < detail::sort_code(b) && !detail::is_nan(b);
  } else {
    require_less<T>();
    return a < b;
  }
}

template <class T>
TEAMPRIM_DETAIL_FN constexpr bool is_equal(const T& a, const T& b) {
  if constexpr (std::is_floating_point_v<T> && !assumes_finite_math) {
    if constexpr (has_unflushed_instructions) {
      return detail::unflushed_equal(a, b);
    } else if constexpr (sizeof(T) <= sizeof(std::uint64_t)) {
      const auto x = detail::bit_cast<Word<sizeof(T)>>(a);
      const auto y = detail::bit_cast<Word<sizeof(T)>>(b);
      return x == y ? a == b : (x | y) << 1 == 0;
    } else {
      return a == b && (a != 0 || detail::sort_code(a) == detail::sort_code(b));
    }
  } else if constexpr (is_floating_v<T>) {
    return detail::sort_code(a) == detail::sort_code(b) && !detail::is_nan(a);
  } else {
    static_assert(is_detected_v<HasEqual, T>,
                  "teamprim: these items have no operator==; give them a const one.");
    return a == b;
  }
}

template <class T>
inline constexpr bool is_short_float_v = is_half_v<T> || is_bhalf_v<T>;

template <class T>
inline constexpr bool is_number_v = is_arithmetic_v<T> || is_short_float_v<T>;

template <class T>
using Builtin = std::conditional_t<is_short_float_v<T>, float, T>;

// As std::common_type. That takes a half for the common type of a half and a float, since the float
// converts implicitly.
template <class A, class B,
          bool =
              (is_short_float_v<A> || is_short_float_v<B>)&&is_floating_v<A>&& is_floating_v<B> &&
              !std::is_same_v<A, B>>
struct Common : std::common_type<A, B> {};
template <class A, class B>
struct Common<A, B, true> : std::common_type<Builtin<A>, Builtin<B>> {};

template <class T>
TEAMPRIM_DETAIL_FN constexpr bool is_negative([[maybe_unused]] T x) {
  if constexpr (is_signed_v<T>) {
    return x < 0;
  } else {
    return false;
  }
}

// -1, 0 or 1 as an integer is less than, equal to or greater than a float that is no NaN.
template <class Int, class Float>
TEAMPRIM_DETAIL_FN int compare_integer(Int i, Float x) {
  const auto rounded = static_cast<Float>(i);
  if (!detail::is_equal(rounded, x)) return detail::is_less(rounded, x) ? -1 : 1;
  if constexpr (digits_v < Int >> std::numeric_limits<Float>::digits) {
    // So x is whole, and within Int's range or one past it.
    if (x >= static_cast<Float>(KeyTraits<Int>::greatest())) return -1;
    return i < static_cast<Int>(x) ? -1 : i > static_cast<Int>(x) ? 1 : 0;
  }
  return 0;
}

// a < b, by value for numbers of any two types.
template <class A, class B>
TEAMPRIM_DETAIL_FN constexpr bool number_less(const A& a, const B& b) {
  if constexpr (std::is_same_v<A, B>) {
    return detail::is_less(a, b);
  } else if constexpr (!is_number_v<A> || !is_number_v<B>) {
    return a < b;
  } else if constexpr (is_floating_v<A> && is_floating_v<B>) {
    using Both = typename Common<A, B>::type;
    return detail::is_less(static_cast<Both>(static_cast<Builtin<A>>(a)),
                           static_cast<Both>(static_cast<Builtin<B>>(b)));
  } else if constexpr (is_floating_v<A>) {
    return !detail::is_nan(a) && compare_integer(b, static_cast<Builtin<A>>(a)) > 0;
  } else if constexpr (is_floating_v<B>) {
    return !detail::is_nan(b) && compare_integer(a, static_cast<Builtin<B>>(b)) < 0;
  } else if constexpr (is_signed_v<A> != is_signed_v<B>) {
    if (is_negative(a) || is_negative(b)) return is_negative(a);
    using Unsigned = make_unsigned_t<std::common_type_t<A, B, int>>;
    return static_cast<Unsigned>(a) < static_cast<Unsigned>(b);
  } else {
    return a < b;
  }
}

// The same with NaNs greatest, as sorts have them.
template <class A, class B>
TEAMPRIM_DETAIL_FN bool sorts_before(const A& a, const B& b) {
  return detail::number_less(a, b) || (detail::is_nan(b) && !detail::is_nan(a));
}

}  // namespace teamprim::detail
