// Contract 5: a result that goes into a wider type is computed in one.

#pragma once

#include <cstdint>
#include <type_traits>

#include <Kokkos_Complex.hpp>

#include <teamprim/core/fitting.hpp>

namespace teamprim::detail {

// T, or a wider type of T's kind that holds all its values, for a result that is Wanted.
template <class T, class Wanted, class = void>
struct Wider {
  using type = T;
};

template <class T, class Wanted>
struct Wider<
    T, Wanted,
    std::enable_if_t<is_integer_v<T> && is_integer_v<Wanted> && (sizeof(T) < sizeof(Wanted))>> {
  using type = std::conditional_t<is_signed_v<T>, make_signed_t<Wanted>, Wanted>;
};

template <class T, class Wanted>
struct Wider<T, Wanted, std::enable_if_t<is_integer_v<T> && is_floating_v<Wanted>>>
    : Wider<T, std::int64_t> {};

template <class T, class Wanted>
struct Wider<
    T, Wanted,
    std::enable_if_t<is_floating_v<T> && is_floating_v<Wanted> && (sizeof(T) < sizeof(Wanted))>> {
  using type = Wanted;
};

template <class T, class Wanted>
struct Wider<Kokkos::complex<T>, Kokkos::complex<Wanted>> {
  using type = Kokkos::complex<typename Wider<T, Wanted>::type>;
};

// Whether widening can change a result: an operator that picks or masks has no use for it, and a
// user's must compute in the wider type.
template <class Op, class T, class Wide>
constexpr bool gains_by_width() {
  if constexpr (std::is_same_v<T, Wide> || is_one_of_v<Op, Min, Max, BitAnd, BitOr, BitXor>) {
    return false;
  } else if constexpr (is_operator_v<Op, Wide>) {
    using Result = std::decay_t<std::invoke_result_t<const Op&, const Wide&, const Wide&>>;
    return std::is_same_v<typename Wider<Result, Wide>::type, Result>;
  } else {
    return false;
  }
}

template <class T, class Wanted, class Op>
struct WidenedFor {
  using Wide = typename Wider<T, Wanted>::type;
  using type = std::conditional_t<gains_by_width<Op, T, Wide>(), Wide, T>;
};

template <class T, class Wanted, class Op>
using Widened = typename WidenedFor<T, Wanted, Op>::type;

// What adjacent_difference puts into an output of Wanted. In the items' own type it wraps, as a sum
// does. Into a signed output, the difference of unsigned items has its sign.
template <class Wanted, class Op, class Item, class Where>
TEAMPRIM_DETAIL_FN auto difference_of(const Op& op, const Item& item, const Item& left,
                                      [[maybe_unused]] const Where& site) {
  if constexpr (std::is_same_v<Op, Minus> && is_integer_v<Item> && is_integer_v<Wanted> &&
                !std::is_same_v<Item, Wanted>) {
    using Wide = std::common_type_t<Item, Wanted, std::int64_t>;
    const auto difference = static_cast<make_signed_t<Wide>>(detail::wrapping<Wide>(item) -
                                                             detail::wrapping<Wide>(left));
    // Wanted can only hold a difference that is not negative, and may be too wide for a signed
    // type.
    if (!is_signed_v<Wanted> && !(item < left))
      return detail::fit<Wanted>(detail::wrapping(difference), site);
    return detail::fit<Wanted>(difference, site);
  } else if constexpr (may_not_fit_v<std::decay_t<decltype(op(item, left))>, Wanted> &&
                       !std::is_same_v<Item, Wanted>) {
    return detail::fit<Wanted>(op(item, left), site);
  } else {
    return op(item, left);
  }
}

}  // namespace teamprim::detail
