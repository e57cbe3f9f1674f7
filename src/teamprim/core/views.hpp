// What counts as a View: whatever of Kokkos's keeps its items in strided memory. Relatives are told
// by their members, since their headers would slow every program's compilation.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include <Kokkos_Core.hpp>

#include <teamprim/core/qualifiers.hpp>

namespace teamprim::detail {

template <class, template <class...> class Expression, class... Types>
inline constexpr bool detects_v = false;
template <template <class...> class Expression, class... Types>
inline constexpr bool detects_v<std::void_t<Expression<Types...>>, Expression, Types...> = true;

// Whether Expression<Types...> is well formed.
template <template <class...> class Expression, class... Types>
inline constexpr bool is_detected_v = detects_v<void, Expression, Types...>;

template <class Data, class... Properties>
void takes_view(const Kokkos::View<Data, Properties...>* view);

template <class T>
using DerivesFromView = decltype(detail::takes_view(std::declval<const T*>()));
template <class T>
using IsOffsetView = std::void_t<typename T::traits, decltype(std::declval<const T&>().begins())>;
template <class T>
using IsDynRankView = decltype(std::declval<const T&>().ConstDownCast());

template <class T>
inline constexpr bool has_dynamic_rank_v = is_detected_v<IsDynRankView, T>;

template <class T>
inline constexpr bool is_view_v =
    is_detected_v<DerivesFromView, T> || is_detected_v<IsOffsetView, T> || has_dynamic_rank_v<T>;

// For a DynRankView, the greatest. `rank` is an enumerator in Kokkos 3 and an object later.
template <class View>
inline constexpr int rank_v = static_cast<int>(View::traits::dimension::rank);

template <class View, int Rank>
inline constexpr bool may_have_rank_v = has_dynamic_rank_v<View> || rank_v<View> == Rank;

template <class View>
TEAMPRIM_DETAIL_FN int rank_of([[maybe_unused]] const View& view) {
  if constexpr (has_dynamic_rank_v<View>) {
    return static_cast<int>(view.rank());
  } else {
    return rank_v<View>;
  }
}

// In items. The DynRankView of Kokkos 3 only gives all its strides at once.
template <class View>
TEAMPRIM_DETAIL_FN std::int64_t stride_of(const View& view, int axis) {
  if constexpr (has_dynamic_rank_v<View>) {
    std::size_t strides[rank_v<View> + 1] = {};
    view.stride(strides);
    return static_cast<std::int64_t>(strides[axis]);
  } else {
    return static_cast<std::int64_t>(view.stride(axis));
  }
}

template <class Exec, class Space>
inline constexpr bool can_access_v =
    std::disjunction_v<std::is_same<Space, typename Exec::scratch_memory_space>,
                       std::is_same<Space, typename Exec::memory_space>,
                       std::bool_constant<Kokkos::Impl::MemorySpaceAccess<
                           typename Exec::memory_space, Space>::accessible>>;

// Whether the space's kernels can assign a T. A vendor names the exceptions.
template <class Exec, class T>
inline constexpr bool can_assign_v = true;

// The checks here and in their like return `auto`. That makes a compiler run them where they stand,
// so their sentence is its first error.
template <class Exec, class View>
TEAMPRIM_DETAIL_FN constexpr auto require_reach() {
  static_assert(can_access_v<Exec, typename View::memory_space>,
                "teamprim: this View lies in memory that the execution space cannot access.");
  static_assert(
      can_assign_v<Exec, std::remove_const_t<typename View::value_type>>,
      "teamprim: a GPU cannot assign a std::pair or std::tuple; use Kokkos::pair or a struct.");
}

template <class T>
using IsDualView = decltype(std::declval<const T&>().view_device());
template <class T>
using IsDynamicView = decltype(std::declval<T&>().resize_serial(0));
template <class T>
using IsListOfViews =
    std::enable_if_t<is_view_v<typename T::value_type>, decltype(std::declval<const T&>().begin())>;

// What looks like a View, and is none.
template <class T>
TEAMPRIM_DETAIL_FN constexpr auto refuse_look_alikes() {
  static_assert(!is_detected_v<IsDualView, T>,
                "teamprim: a DualView is two Views; pass its view_device() or view_host().");
  static_assert(!is_detected_v<IsDynamicView, T>,
                "teamprim: a DynamicView lies in chunks; read it with generate, write it with a "
                "sink, or give permute an accessor.");
  static_assert(!is_detected_v<IsListOfViews, T>,
                "teamprim: a container of Views is no View; pass them one by one, or add them to "
                "an ArrayList.");
}

}  // namespace teamprim::detail
