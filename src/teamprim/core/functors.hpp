// What counts as a functor in each role.
#pragma once

#include <type_traits>
#include <utility>

#include <teamprim/core/views.hpp>

namespace teamprim::detail {

template <class F, class... Arguments>
inline constexpr bool lacks_const_v =
    std::conjunction_v<std::negation<std::is_invocable<const F&, Arguments...>>,
                       std::is_invocable<F&, Arguments...>>;

// Whether F takes these arguments. If it only lacks `const`, the compiler stops here and says so.
template <class F, class... Arguments>
TEAMPRIM_DETAIL_FN constexpr bool takes() {
  static_assert(!lacks_const_v<F, Arguments...>,
                "teamprim: threads share a functor, so its operator() must be const, and a lambda "
                "cannot be mutable.");
  return std::is_invocable_v<const F&, Arguments...> || lacks_const_v<F, Arguments...>;
}

template <class F, class T>
TEAMPRIM_DETAIL_FN constexpr auto require_unary() {
  static_assert(takes<F, const T&>(), "teamprim: this functor must take one item.");
}

template <class F, class T>
TEAMPRIM_DETAIL_FN constexpr auto require_binary() {
  static_assert(takes<F, const T&, const T&>(), "teamprim: this functor must take two items.");
}

template <class F, class Index>
TEAMPRIM_DETAIL_FN constexpr auto require_visitor() {
  static_assert(takes<F, Index, Index, Index>(),
                "teamprim: the functor of for_each_in_segments takes (position, segment, rank).");
}

template <class T>
using HasPlus = decltype(std::declval<T>() + std::declval<T>());
template <class T>
using HasPlusAssign = decltype(std::declval<T&>() += std::declval<const T&>());
template <class T>
using HasTimes = decltype(std::declval<T>() * std::declval<T>());
template <class T>
using HasTimesAssign = decltype(std::declval<T&>() *= std::declval<const T&>());
template <class T>
using HasMinus = decltype(std::declval<const T&>() - std::declval<const T&>());
template <class T>
using HasLess = decltype(std::declval<const T&>() < std::declval<const T&>());
template <class T>
using HasEqual = decltype(std::declval<const T&>() == std::declval<const T&>());

template <class T>
TEAMPRIM_DETAIL_FN constexpr auto require_less() {
  static_assert(
      is_detected_v<HasLess, T>,
      "teamprim: these keys have no operator<; give them a const one, or pass a functor.");
}

}  // namespace teamprim::detail
