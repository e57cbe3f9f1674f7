// Integer maths for host and device. All of it is constexpr, and takes any integer type.
#pragma once

#include <cstddef>
#include <type_traits>

#include <teamprim/core/qualifiers.hpp>

namespace teamprim {

/// False for zero and for negative numbers.
template <class Int>
KOKKOS_INLINE_FUNCTION constexpr bool is_pow2(Int x) {
  return x > 0 && (x & (x - 1)) == 0;
}

/// The logarithm rounded down; 0 for x < 1.
template <class Int>
KOKKOS_INLINE_FUNCTION constexpr int log2_floor(Int x) {
  int log = 0;
  for (int step = 4 * static_cast<int>(sizeof(Int)); step > 0; step /= 2) {
    if ((x >> step) > 0) {
      x = static_cast<Int>(x >> step);
      log += step;
    }
  }
  return log;
}

/// The logarithm rounded up; 0 for x < 1.
template <class Int>
KOKKOS_INLINE_FUNCTION constexpr int log2_ceil(Int x) {
  return x > 1 ? log2_floor(x - 1) + 1 : 0;
}

/// The greatest power of two that is at most x; 0 for x < 1.
template <class Int>
KOKKOS_INLINE_FUNCTION constexpr Int floor_pow2(Int x) {
  return x > 0 ? static_cast<Int>(Int{1} << log2_floor(x)) : Int{0};
}

/// The least power of two that is at least x; 0 if Int cannot hold it.
template <class Int>
KOKKOS_INLINE_FUNCTION constexpr Int ceil_pow2(Int x) {
  constexpr int value_bits = 8 * static_cast<int>(sizeof(Int)) - (std::is_signed_v<Int> ? 1 : 0);
  const int log = log2_ceil(x);
  return log < value_bits ? static_cast<Int>(Int{1} << log) : Int{0};
}

/// Only zero is a multiple of zero.
template <class Int, class Divisor>
KOKKOS_INLINE_FUNCTION constexpr bool is_multiple(Int x, Divisor divisor) {
  using Common = std::common_type_t<Int, Divisor>;
  return divisor == 0 ? x == 0 : static_cast<Common>(x) % static_cast<Common>(divisor) == 0;
}

/// The quotient rounded up, for a positive divisor. It cannot overflow.
template <class Int, class Divisor>
KOKKOS_INLINE_FUNCTION constexpr std::common_type_t<Int, Divisor> ceil_div(Int x, Divisor divisor) {
  using Common = std::common_type_t<Int, Divisor>;
  const auto top = static_cast<Common>(x);
  const auto bottom = static_cast<Common>(divisor);
  return static_cast<Common>(top / bottom + (top % bottom > 0 ? 1 : 0));
}

namespace detail {

// The standard library's are not device functions.
template <class T>
TEAMPRIM_DETAIL_FN constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
TEAMPRIM_DETAIL_FN constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

template <class T>
TEAMPRIM_DETAIL_FN constexpr T clamped(T x, T low, T high) {
  return lesser(larger(x, low), high);
}

template <class T>
TEAMPRIM_DETAIL_FN constexpr T round_up(T x, T step) {
  return ceil_div(x, step) * step;
}

// Whether a limit in bytes was a negative number before it became a size. The greatest size stands
// for no limit.
TEAMPRIM_DETAIL_FN constexpr bool went_negative(std::size_t limit) {
  return static_cast<std::ptrdiff_t>(limit) < -1;
}

template <class T>
inline constexpr int size_v = static_cast<int>(sizeof(T));

}  // namespace detail
}  // namespace teamprim
