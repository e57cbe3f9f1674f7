// The identity of an operator: its own, or for items that we know nothing of, Kokkos's.
#pragma once

#include <teamprim/core/operators.hpp>

namespace teamprim {
namespace detail {

#define TEAMPRIM_DETAIL_KOKKOS_IDENTITY(Op, name)                         \
  template <class T>                                                      \
  TEAMPRIM_DETAIL_FN constexpr auto kokkos_identity(const Op& /*op*/)     \
      ->decltype(static_cast<T>(Kokkos::reduction_identity<T>::name())) { \
    return static_cast<T>(Kokkos::reduction_identity<T>::name());         \
  }
TEAMPRIM_DETAIL_KOKKOS_IDENTITY(Sum, sum)
TEAMPRIM_DETAIL_KOKKOS_IDENTITY(Product, prod)
TEAMPRIM_DETAIL_KOKKOS_IDENTITY(Min, min)
TEAMPRIM_DETAIL_KOKKOS_IDENTITY(Max, max)
TEAMPRIM_DETAIL_KOKKOS_IDENTITY(BitAnd, band)
TEAMPRIM_DETAIL_KOKKOS_IDENTITY(BitOr, bor)
#undef TEAMPRIM_DETAIL_KOKKOS_IDENTITY

template <class Op, class T>
using KokkosIdentity = decltype(detail::kokkos_identity<T>(std::declval<const Op&>()));
template <class Op, class T>
using TypedIdentity = decltype(std::declval<const Op&>().template identity<T>());
template <class Op>
using PlainIdentity = decltype(std::declval<const Op&>().identity());

// Kokkos's least float is finite, so ours come first wherever we know the type. For a struct, T{}
// and T(1) are only guesses.
template <class Op, class T>
TEAMPRIM_DETAIL_FN constexpr bool takes_kokkos_identity() {
  if constexpr (is_number_v<T> || !is_one_of_v<Op, Sum, Product, Min, Max, BitAnd, BitOr> ||
                (has_encoding_v<T> && is_one_of_v<Op, Min, Max>)) {
    return false;
  } else {
    return is_detected_v<KokkosIdentity, Op, T>;
  }
}

template <class Op, class T>
inline constexpr bool has_identity_v =
    takes_kokkos_identity<Op, T>() || is_detected_v<TypedIdentity, Op, T> ||
    is_detected_v<PlainIdentity, Op>;

TEAMPRIM_DETAIL_FN constexpr const char* no_identity_text() {
  return "teamprim::reduce: the input is empty, and the operator has no identity; pass an init.";
}

}  // namespace detail

namespace calls {

/// The identity of `op` for items of type T.
template <class T, class Op>
TEAMPRIM_DETAIL_FN constexpr T identity(const Op& op) {
  static_assert(detail::has_identity_v<Op, T>,
                "teamprim: this operator has no identity; give it an identity(), or the items a "
                "Kokkos::reduction_identity.");
  if constexpr (detail::takes_kokkos_identity<Op, T>()) {
    return detail::kokkos_identity<T>(op);
  } else if constexpr (detail::is_detected_v<detail::TypedIdentity, Op, T>) {
    return op.template identity<T>();
  } else {
    return op.identity();
  }
}

}  // namespace calls

namespace detail {

// The result of a reduce without init, in a kernel. `total` means nothing if there were no items.
template <class T, class Op>
TEAMPRIM_DETAIL_FN T total_or_identity(const T& total, int items, [[maybe_unused]] const Op& op) {
  if constexpr (has_identity_v<Op, T>) {
    return items > 0 ? total : teamprim::identity<T>(op);
  } else {
    require(items > 0, no_identity_text());
    return total;
  }
}

}  // namespace detail
}  // namespace teamprim
