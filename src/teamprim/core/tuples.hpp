// Items that are pairs, tuples or arrays of others.

#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <Kokkos_Pair.hpp>

#include <teamprim/core/key_traits.hpp>

namespace teamprim::detail {

// The types of the members, as a std::tuple; void for any other item.
template <class T>
struct MembersOf {
  using type = void;
};
template <class A, class B>
struct MembersOf<std::pair<A, B>> {
  using type = std::tuple<A, B>;
};
template <class A, class B>
struct MembersOf<Kokkos::pair<A, B>> {
  using type = std::conditional_t<std::is_void_v<B>, void, std::tuple<A, B>>;
};
template <class... Types>
struct MembersOf<std::tuple<Types...>> {
  using type = std::tuple<Types...>;
};
template <class T, std::size_t N>
struct MembersOf<std::array<T, N>> {
  using type = std::tuple<T>;
};

// Whether Test holds for the item, or else for all its members, at any depth.
template <template <class> class Test, class T, class Members = typename MembersOf<T>::type>
inline constexpr bool all_members_v = Test<T>::value;
template <template <class> class Test, class T, class... Members>
inline constexpr bool all_members_v<Test, T, std::tuple<Members...>> =
    (all_members_v<Test, std::remove_cv_t<Members>> && ...);

template <class T>
struct IsNoFloat : std::bool_constant<!is_floating_v<T>> {};

template <class T>
TEAMPRIM_DETAIL_FN constexpr bool has_float_member() {
  return !all_members_v<IsNoFloat, T>;
}

// By the first member in which they differ. The members of a pair have names, so device code can
// reach them.
template <class Pair, class Order>
TEAMPRIM_DETAIL_FN auto lexicographic_less(const Pair& a, const Pair& b, const Order& less)
    -> decltype(a.first, true) {
  return less(a.first, b.first) || (!less(b.first, a.first) && less(a.second, b.second));
}

template <std::size_t From = 0, class... Types, class Order>
TEAMPRIM_DETAIL_FN bool lexicographic_less([[maybe_unused]] const std::tuple<Types...>& a,
                                           [[maybe_unused]] const std::tuple<Types...>& b,
                                           [[maybe_unused]] const Order& less) {
  if constexpr (From == sizeof...(Types)) {
    return false;
  } else {
    return less(std::get<From>(a), std::get<From>(b)) ||
           (!less(std::get<From>(b), std::get<From>(a)) &&
            lexicographic_less<From + 1>(a, b, less));
  }
}

template <class T, std::size_t N, class Order>
TEAMPRIM_DETAIL_FN bool lexicographic_less(const std::array<T, N>& a, const std::array<T, N>& b,
                                           const Order& less) {
  for (std::size_t i = 0; i < N; ++i) {
    if (less(a[i], b[i])) return true;
    if (less(b[i], a[i])) return false;
  }
  return false;
}

}  // namespace teamprim::detail
