// The one place where an execution space is given its back end.
#pragma once

#include <type_traits>

#include <teamprim/backend/gpu/backend.hpp>
#include <teamprim/backend/host/backend.hpp>
#include <teamprim/backend/interface.hpp>

namespace teamprim {
namespace detail {

template <class Exec>
struct BackendOf {
  using type = std::conditional_t<gpu::is_vendor_space_v<Exec>, gpu::Backend, void>;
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

#ifdef KOKKOS_ENABLE_THREADS
template <>
struct BackendOf<Kokkos::Threads> {
  using type = host::Backend;
};
#endif

}  // namespace detail

template <class Exec>
inline constexpr bool is_supported_v = !std::is_void_v<typename detail::BackendOf<Exec>::type>;

namespace detail {

// Goes on with the host back end after the error, so that it stays the only one.
template <class Exec>
struct CheckedBackend {
  static_assert(is_supported_v<Exec>,
                "teamprim: only the Cuda, HIP, SYCL, OpenMP, Threads and Serial execution spaces "
                "are supported.");
  using type =
      std::conditional_t<is_supported_v<Exec>, typename BackendOf<Exec>::type, host::Backend>;
};

template <class Exec>
using BackendFor = typename CheckedBackend<Exec>::type;

}  // namespace detail
}  // namespace teamprim
