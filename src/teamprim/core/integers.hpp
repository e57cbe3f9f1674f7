// The standard traits of integers, with __int128 among them under -std=c++17 as under -std=gnu++17.
#pragma once

#include <type_traits>

namespace teamprim::detail {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class T>
inline constexpr bool is_int128_v =
    std::is_same_v<std::remove_cv_t<T>, Int128> || std::is_same_v<std::remove_cv_t<T>, Uint128>;

template <class T>
inline constexpr bool is_integral_v = std::is_integral_v<T> || is_int128_v<T>;
template <class T>
inline constexpr bool is_arithmetic_v = std::is_arithmetic_v<T> || is_int128_v<T>;
template <class T>
inline constexpr bool is_signed_v =
    std::is_signed_v<T> || std::is_same_v<std::remove_cv_t<T>, Int128>;

template <class T>
using make_signed_t =
    typename std::conditional_t<is_int128_v<T>, std::remove_cv<Int128>, std::make_signed<T>>::type;
template <class T>
using make_unsigned_t = typename std::conditional_t<is_int128_v<T>, std::remove_cv<Uint128>,
                                                    std::make_unsigned<T>>::type;

// The bits of an integer's magnitude.
template <class T>
inline constexpr int digits_v = 8 * static_cast<int>(sizeof(T)) - (is_signed_v<T> ? 1 : 0);

}  // namespace teamprim::detail
