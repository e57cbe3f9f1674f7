// Operators for reductions and scans. Any associative functor works in their place; it needs an
// identity, as a member `identity()` or `identity<T>()`, only to reduce no items without `init`.
#pragma once

#include <type_traits>

#include <teamprim/core/calls.hpp>
#include <teamprim/core/compare.hpp>
#include <teamprim/core/key_traits.hpp>

namespace teamprim {
namespace detail {

template <class T, class... Candidates>
inline constexpr bool is_one_of_v = (std::is_same_v<T, Candidates> || ...);

// Integers wrap: regrouping a sum must not turn a result that fits into undefined behaviour.
template <class T, bool = is_integral_v<T>>
struct Wrapping {
  using type = T;
};
template <class T>
struct Wrapping<T, true> {
  using type = make_unsigned_t<std::common_type_t<T, int>>;
};

template <class T>
TEAMPRIM_DETAIL_FN constexpr typename Wrapping<T>::type wrapping(const T& x) {
  return static_cast<typename Wrapping<T>::type>(x);
}

}  // namespace detail

/// By `+`, or else by `+=`.
struct Sum {
  template <class A, class B, class T = typename detail::Common<A, B>::type>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const A& a, const B& b) const {
    if constexpr (detail::is_detected_v<detail::HasPlus, T>) {
      return static_cast<T>(detail::wrapping(static_cast<T>(a)) +
                            detail::wrapping(static_cast<T>(b)));
    } else {
      static_assert(detail::is_detected_v<detail::HasPlusAssign, T>,
                    "teamprim: these items have neither + nor +=; give them one, or pass an "
                    "operator.");
      auto sum = static_cast<T>(a);
      sum += static_cast<T>(b);
      return sum;
    }
  }
  template <class T, class = decltype(T{})>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return T{};
  }
};

/// By `*`, or else by `*=`.
struct Product {
  template <class A, class B, class T = typename detail::Common<A, B>::type>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const A& a, const B& b) const {
    if constexpr (detail::is_detected_v<detail::HasTimes, T>) {
      const auto product =
          detail::wrapping(static_cast<T>(a)) * detail::wrapping(static_cast<T>(b));
      return static_cast<T>(product);
    } else {
      static_assert(detail::is_detected_v<detail::HasTimesAssign, T>,
                    "teamprim: these items have neither * nor *=; give them one, or pass "
                    "another operator.");
      auto product = static_cast<T>(a);
      product *= static_cast<T>(b);
      return product;
    }
  }
  template <class T,
            class = std::enable_if_t<std::is_constructible_v<T, int> && !std::is_aggregate_v<T>>>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return static_cast<T>(1);
  }
};

/// Returns the first NaN if there is one, and the left operand on a tie.
struct Min {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& a, const T& b) const {
    return detail::is_less(b, a) || (detail::is_nan(b) && !detail::is_nan(a)) ? b : a;
  }
  template <class T, class = typename KeyTraits<T>::bits_type>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return KeyTraits<T>::greatest();
  }
};

/// Returns the first NaN if there is one, and the left operand on a tie.
struct Max {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& a, const T& b) const {
    return detail::is_less(a, b) || (detail::is_nan(b) && !detail::is_nan(a)) ? b : a;
  }
  template <class T, class = typename KeyTraits<T>::bits_type>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return KeyTraits<T>::least();
  }
};

struct BitAnd {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(a & b);
  }
  template <class T, class = decltype(static_cast<T>(-1))>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return static_cast<T>(-1);
  }
};

struct BitOr {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(a | b);
  }
  template <class T, class = decltype(T{})>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return T{};
  }
};

struct BitXor {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(a ^ b);
  }
  template <class T, class = decltype(T{})>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return T{};
  }
};

/// The item of ArgMin and ArgMax.
template <class T, class Index = int>
struct Indexed {
  T value;
  Index index;
};

namespace detail {

template <class Extreme>
struct ArgExtreme {
  template <class T, class Index>
  TEAMPRIM_DETAIL_FN constexpr Indexed<T, Index> operator()(const Indexed<T, Index>& a,
                                                            const Indexed<T, Index>& b) const {
    return replaces(a, b) ? b : a;
  }
  template <class Item>
  TEAMPRIM_DETAIL_FN static constexpr bool replaces(const Item& a, const Item& b) {
    return beats(b.value, a.value) || (b.index < a.index && !beats(a.value, b.value));
  }
  template <class Item, class = std::enable_if_t<has_encoding_v<decltype(Item::value)> &&
                                                 has_encoding_v<decltype(Item::index)>>>
  TEAMPRIM_DETAIL_FN static constexpr Item identity() {
    return {Extreme::template identity<decltype(Item::value)>(),
            KeyTraits<decltype(Item::index)>::greatest()};
  }

 private:
  template <class T>
  TEAMPRIM_DETAIL_FN static constexpr bool beats(const T& a, const T& b) {
    return (std::is_same_v<Extreme, Min> ? detail::is_less(a, b) : detail::is_less(b, a)) ||
           (detail::is_nan(a) && !detail::is_nan(b));
  }
};

}  // namespace detail

/// The least or greatest of Indexed items. A NaN wins, and the lower index breaks a tie.
struct ArgMin : detail::ArgExtreme<Min> {};
struct ArgMax : detail::ArgExtreme<Max> {};

/// A Kokkos reducer as an operator: its join, and its init as the identity. The reducer's result is
/// not written.
template <class Reducer>
struct ReducerOperator {
  using value_type = std::remove_cv_t<typename Reducer::value_type>;
  Reducer reducer;

  TEAMPRIM_DETAIL_FN value_type operator()(value_type a, const value_type& b) const {
    reducer.join(a, b);
    return a;
  }
  TEAMPRIM_DETAIL_FN value_type identity() const {
    value_type value{};
    reducer.init(value);
    return value;
  }
};

namespace calls {

template <class Reducer>
TEAMPRIM_DETAIL_FN ReducerOperator<Reducer> as_operator(const Reducer& reducer) {
  return {reducer};
}

}  // namespace calls

/// Makes reduce_by_key fold each run strictly from the left, which gives the same bits on every
/// back end.
template <class Op>
struct InOrder {
  TEAMPRIM_DETAIL_FN constexpr explicit InOrder(const Op& wrapped = Op{}) : op(wrapped) {}
  Op op;
};

namespace detail {

template <class Op>
inline constexpr bool is_in_order_v = false;
template <class Op>
inline constexpr bool is_in_order_v<InOrder<Op>> = true;

template <class Op>
struct Unwrapped {
  using type = Op;
};
template <class Op>
struct Unwrapped<InOrder<Op>> {
  using type = Op;
};

template <class Op>
TEAMPRIM_DETAIL_FN const typename Unwrapped<Op>::type& unwrapped(const Op& op) {
  if constexpr (is_in_order_v<Op>) {
    return op.op;
  } else {
    return op;
  }
}

// The functors behind adjacent_difference, the shifts, unique and the flags.
struct Minus {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr auto operator()(const T& a, const T& b) const {
    if constexpr (is_integral_v<T>) {
      return static_cast<decltype(a - b)>(detail::wrapping(a) - detail::wrapping(b));
    } else {
      static_assert(is_detected_v<HasMinus, T>,
                    "teamprim: these items have no operator-; give them one, or pass an operator.");
      return a - b;
    }
  }
};

struct Second {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& /*first*/, const T& second) const {
    return second;
  }
};

struct Equal {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr bool operator()(const T& a, const T& b) const {
    return detail::is_equal(a, b);
  }
};

struct Differs {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr bool operator()(const T& a, const T& b) const {
    return !detail::is_equal(a, b);
  }
};

}  // namespace detail

}  // namespace teamprim
