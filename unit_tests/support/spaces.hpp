// The execution spaces that typed tests run on, and the library itself. Include this before any
// teamprim header: in builds without a GPU it makes the simulator the vendor of the GPU back end,
// as the space Simt.

#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <string>
#include <type_traits>

#include "support/vendors.hpp"

#ifdef TEAMPRIM_TEST_SIMULATOR
#define TEAMPRIM_DETAIL_GPU_VENDOR "support/simt/vendor.hpp"
#include "support/simt/kernel.hpp"
#endif

#include <teamprim/teamprim.hpp>

namespace tp = teamprim;

#ifdef TEAMPRIM_TEST_SIMULATOR
template <>
struct teamprim::detail::BackendOf<support::Simt> {
  using type = teamprim::detail::gpu::Backend;
};

template <>
struct teamprim::detail::Launcher<support::Simt> {
  template <class Policy, class Body>
  static void launch(const std::string& label, const Policy& policy, const Body& body) {
    support::simt::run_kernel(label, policy.space(), policy.request(), body);
  }
};
#endif

namespace support {

/// The space that runs the GPU back end.
#ifdef TEAMPRIM_TEST_SIMULATOR
using Device = Simt;
#else
using Device = Kokkos::DefaultExecutionSpace;
#endif
using Host = Kokkos::DefaultHostExecutionSpace;

template <class Exec>
inline constexpr bool is_device = std::is_same_v<Exec, Device>;

/// Whether a space has the speed for billions of items. The simulator and SYCL's CPU device do not.
template <class Exec>
bool is_real_gpu() {
#ifdef KOKKOS_ENABLE_SYCL
  if (Device().sycl_queue().get_device().is_cpu()) return false;
#endif
  return !std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>;
}

/// Every space, and one space for each back end, for tests that are slow to compile.
#if defined(TEAMPRIM_TEST_DEVICE_ONLY)
using Spaces = testing::Types<Device>;
using Backends = Spaces;
#elif defined(TEAMPRIM_TEST_HOST_ONLY)
using Spaces = testing::Types<Host>;
using Backends = Spaces;
#elif defined(TEAMPRIM_TEST_ALSO_SERIAL) && !defined(TEAMPRIM_TEST_ONE_HOST_SPACE)
using Spaces = testing::Types<Kokkos::Serial, Host, Device>;
using Backends = testing::Types<Host, Device>;
#else
using Spaces = testing::Types<Host, Device>;
using Backends = Spaces;
#endif

struct SpaceName {
  template <class Exec>
  static std::string GetName(int) {
    return Exec::name();
  }
};

}  // namespace support

/// Declares a typed suite over a list of spaces. In its TYPED_TESTs, TypeParam is the space.
#define TEAMPRIM_TEST_SUITE(Suite, List) \
  template <class Exec>                  \
  class Suite : public testing::Test {}; \
  TYPED_TEST_SUITE(Suite, List, support::SpaceName)
