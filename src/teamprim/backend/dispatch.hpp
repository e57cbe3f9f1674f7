// The one place where an execution space is given its back end.
#pragma once

#include <type_traits>

#include <teamprim/backend/cuda/backend.hpp>
#include <teamprim/backend/host/backend.hpp>

namespace teamprim {
namespace detail {

template <class Exec>
struct BackendOf {
  using type = void;
};

#ifdef KOKKOS_ENABLE_SERIAL
template <>
struct BackendOf<Kokkos::Serial> {
  using type = host::Backend;
};
#endif

#ifdef KOKKOS_ENABLE_OPENMP
template <>
struct BackendOf<Kokkos::OpenMP> {
  using type = host::Backend;
};
#endif

#ifdef KOKKOS_ENABLE_CUDA
template <>
struct BackendOf<Kokkos::Cuda> {
  using type = cuda::Backend;
};
#endif

}  // namespace detail

template <class Exec>
inline constexpr bool is_supported_v = !std::is_void_v<typename detail::BackendOf<Exec>::type>;

namespace detail {

// Goes on with the host back end after the error, so that it stays the only one.
template <class Exec>
struct CheckedBackend {
  static_assert(is_supported_v<Exec>, "teamprim: only the Cuda, OpenMP and Serial execution spaces are supported.");
  using type = std::conditional_t<is_supported_v<Exec>, typename BackendOf<Exec>::type, host::Backend>;
};

template <class Exec>
using BackendFor = typename CheckedBackend<Exec>::type;

// The scopes call an algorithm unqualified, and the namespace of the group selects the back end. Before C++20 that
// look-up needs a template of the same name in sight when the call has template arguments.
// clang-format off
template <class> void broadcast_item() = delete;
template <class> void decode_items() = delete;
template <class> void each_item() = delete;
template <class> void each_with_neighbour() = delete;
template <class> void fill_items() = delete;
template <class> void gather_items() = delete;
template <class> void keep_items() = delete;
template <class> void load_items() = delete;
template <class> void rank_digits() = delete;
template <class> void rearrange() = delete;
template <class> void reduce_items() = delete;
template <class> void scan_items() = delete;
template <class> void scan_row() = delete;
template <class> void scatter_items() = delete;
template <class> void segmented_scan_row() = delete;
template <class> void select_row() = delete;
template <class> void store_chosen() = delete;
template <class> void store_items() = delete;
// clang-format on

}  // namespace detail
}  // namespace teamprim
