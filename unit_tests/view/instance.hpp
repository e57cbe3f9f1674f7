// An instance of an execution space that is not the default one: a stream on a GPU. The host has
// only the default.

#pragma once

#include "support/spaces.hpp"

#include <memory>
#include <vector>

namespace view_test {

template <class Exec>
struct Instance {
  Exec space = Exec();
};

#ifdef KOKKOS_ENABLE_CUDA
template <>
struct Instance<Kokkos::Cuda> {
  static cudaStream_t create() {
    cudaStream_t created = nullptr;
    EXPECT_EQ(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking), cudaSuccess);
    return created;
  }

  std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)> stream{create(), cudaStreamDestroy};
  Kokkos::Cuda space{stream.get()};
};
#elif !defined(TEAMPRIM_TEST_SIMULATOR)
template <>
struct Instance<support::Device> {
  support::Device space =
      Kokkos::Experimental::partition_space(support::Device(), std::vector{1})[0];
};
#else
template <>
struct Instance<support::Simt> {
  static inline std::uint32_t made = 0;
  support::Simt space{++made};
};
#endif

}  // namespace view_test
