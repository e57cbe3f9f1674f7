// The orders that sorts, merges and searches take. Any strict weak order works in their place, but
// these sort by the key's encoding, which is faster.
#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>
#include <teamprim/core/key_traits.hpp>
#include <teamprim/core/tuples.hpp>

namespace teamprim {

/// Ascending. -0 equals +0; every NaN is greater than everything else and equal to other NaNs,
/// inside a pair or a tuple too.
struct Less {
  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(const T& a, const T& b) const {
    if constexpr (std::is_floating_point_v<T> && !detail::assumes_finite_math) {
      return detail::sorts_before(a, b);
    } else if constexpr (detail::has_encoding_v<T> && !detail::is_integral_v<T>) {
      return detail::sort_code(a) < detail::sort_code(b);
    } else if constexpr (detail::has_float_member<T>()) {
      return detail::lexicographic_less(a, b, *this);
    } else {
      detail::require_less<T>();
      return a < b;
    }
  }
};

/// Descending, and as stable as Less.
struct Greater {
  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(const T& a, const T& b) const {
    return Less{}(b, a);
  }
};

/// Ascending by bits [begin, end) of an integer key's encoding.
struct Bits {
  int begin;
  int end;

  template <class T>
  TEAMPRIM_DETAIL_FN auto of(const T& key) const {
    static_assert(detail::is_integer_key_v<T>, "teamprim: Bits orders integer keys only.");
    using Code = std::common_type_t<typename KeyTraits<T>::bits_type, std::uint32_t>;
    constexpr int width = 8 * static_cast<int>(sizeof(Code));
    const Code mask = end > begin ? ~Code{0} >> (width - (end - begin)) : Code{0};
    return (static_cast<Code>(KeyTraits<T>::encode(key)) >> (begin % width)) & mask;
  }
  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(const T& a, const T& b) const {
    return of(a) < of(b);
  }
};

/// Ascending, for integer keys known to lie in [0, bound).
struct Below : Less {
  template <class Int>
  TEAMPRIM_DETAIL_FN constexpr explicit Below(Int limit)
      : bound(static_cast<std::uint64_t>(limit)) {}
  std::uint64_t bound;
};

/// An option of bin and histogram: items may arrive in any order, which can differ from run to run.
struct AnyOrder {};

namespace detail {

// Whether an order compares unsigned codes of at most 64 bits.
template <class Key, class Order>
inline constexpr bool has_code_v =
    has_encoding_v<Key> && sizeof(Key) <= 8 && is_one_of_v<Order, Less, Greater, Bits, Below>;

template <class Key>
struct IsEncoded : std::bool_constant<has_encoding_v<Key>> {};

// Whether an order is known to be a strict weak one. Under any other, threads may disagree on where
// an item goes, and the algorithms check that they did not.
template <class Key, class Order>
inline constexpr bool is_strict_v =
    is_one_of_v<Order, Less, Greater, Bits, Below>&& all_members_v<IsEncoded, Key>;

// Whether every pattern of bits is a key, so that padding can be treated as one.
template <class Key>
inline constexpr bool is_plain_v = is_arithmetic_v<Key> && !std::is_same_v<Key, bool>;

template <class Key>
using Code = std::conditional_t<sizeof(Key) <= 4, std::uint32_t, std::uint64_t>;

template <class Key, class Order>
TEAMPRIM_DETAIL_FN Code<Key> code_of(const Key& key, [[maybe_unused]] const Order& order) {
  if constexpr (std::is_same_v<Order, Bits>) {
    return order.of(key);
  } else {
    const Code<Key> code = detail::sort_code(key);
    return std::is_same_v<Order, Greater> ? ~code : code;
  }
}

// The low bits of the code in which keys can differ.
template <class Key, class Order>
int code_width([[maybe_unused]] const Order& order) {
  constexpr int all = 8 * static_cast<int>(sizeof(Key));
  if constexpr (std::is_same_v<Order, Bits>) return order.end - order.begin;
  if constexpr (std::is_same_v<Order, Below>) {
    // An enum or a user's key may have an encoding in which small keys differ in high bits.
    if (is_integral_v<Key>) return lesser(all, log2_ceil(order.bound));
  }
  return all;
}

template <class Key, class Order>
TEAMPRIM_DETAIL_FN auto check_order([[maybe_unused]] const Order& order) {
  static_assert(takes<Order, const Key&, const Key&>(),
                "teamprim: the order must be Less, Greater, Bits, Below or a functor that compares "
                "two keys.");
  static_assert(!std::is_same_v<Order, Below> || is_integer_key_v<Key>,
                "teamprim: Below orders integer keys only.");
  if constexpr (std::is_same_v<Order, Bits>) {
    require(0 <= order.begin && order.begin <= order.end &&
                order.end <= 8 * static_cast<int>(sizeof(Key)),
            "teamprim: Bits{begin, end} needs 0 <= begin <= end <= the key's width in bits.");
  }
}

}  // namespace detail
}  // namespace teamprim
