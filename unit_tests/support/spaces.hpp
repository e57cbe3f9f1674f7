// The execution spaces that typed tests run on, and the library itself. Include this before any teamprim header: in
// builds without CUDA it points the CUDA back end at the simulator, which is then the space Simt.

#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <string>
#include <type_traits>

#ifndef KOKKOS_ENABLE_CUDA
#define TEAMPRIM_DETAIL_SIMULATE_CUDA
#include "support/simt/kernel.hpp"
#endif

#include <teamprim/teamprim.hpp>

namespace tp = teamprim;

#ifdef TEAMPRIM_DETAIL_SIMULATE_CUDA
template <>
struct teamprim::detail::BackendOf<support::Simt> {
  using type = teamprim::detail::cuda::Backend;
};

template <>
struct teamprim::detail::Launcher<support::Simt> {
  template <class Policy, class Body>
  static void launch(const std::string& label, const Policy& policy, const Body& body) {
    support::simt::run_kernel(label, policy.space(), policy.request(), body);
  }
};

namespace teamprim::detail::cuda::simulator {
inline Place place() {
  const auto& block = support::simt::Block::running();
  return {block.thread() % block.width(), block.thread() / block.width(), block.width(), block.height()};
}
inline bool sync_block(bool vote) { return support::simt::Block::running().sync(vote); }
inline unsigned meet(unsigned mask, unsigned value, unsigned* values) {
  return support::simt::Block::running().meet(mask, value, values);
}
inline void before_load(const void* address) { support::simt::Block::running().before_load(address); }
inline void before_write(const void* address) { support::simt::Block::running().before_write(address); }
inline void nap() { support::simt::Block::running().nap(); }
}  // namespace teamprim::detail::cuda::simulator
#endif

namespace support {

/// The space that runs the CUDA back end.
#ifdef KOKKOS_ENABLE_CUDA
using Device = Kokkos::Cuda;
#else
using Device = Simt;
#endif
using Host = Kokkos::DefaultHostExecutionSpace;

template <class Exec>
inline constexpr bool is_device = std::is_same_v<Exec, Device>;

/// Every space.
#if defined(KOKKOS_ENABLE_SERIAL) && defined(KOKKOS_ENABLE_OPENMP)
using Spaces = testing::Types<Kokkos::Serial, Kokkos::OpenMP, Device>;
#else
using Spaces = testing::Types<Host, Device>;
#endif

/// One space for each back end, for tests that are slow to compile.
using Backends = testing::Types<Host, Device>;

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
