// Launches our tile kernels. A body has the type `Item`, the alias template Policy<Shape>, and a
// function run<Policy>(team, arrays).

#pragma once

#include <teamprim/tile/load_store.hpp>

#include "harness/views.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include "gpu/vendor/cuda.hpp"
#endif

namespace perf {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;

template <class T, class... Tags>
struct TileBody {
  using Item = T;
  using Data = Arrays<Exec, T>;
  template <class Shape>
  using Policy = tp::TilePolicy<Exec, Shape, Tags...>;
};

// A body on words that loads and stores with Access::Auto.
template <class... Tags>
using WordBody = TileBody<Word, tp::Load<Word>, tp::Store<Word>, Tags...>;

template <class Body, class Policy>
struct TileKernel {
  Arrays<Exec, typename Body::Item> data;

  KOKKOS_INLINE_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    Body::template run<Policy>(team, data);
  }
};

#ifdef KOKKOS_ENABLE_CUDA
// Kokkos has no public way to name the kernel that it launches.
template <class Kernel, class Policy>
Resources tile_resources() {
  using Launched = typename Policy::kokkos_policy;
  using Driver = Kokkos::Impl::ParallelFor<Kernel, Launched, Exec>;
  using Launch = Kokkos::Impl::CudaParallelLaunch<Driver, typename Launched::launch_bounds>;
  // Without the bytes that align Kokkos's scratch: CUB's storage in a Kokkos team would need them
  // too.
  return kernel_resources(Launch::get_kernel_func(), tp::detail::TileTraits<Policy>::capacity);
}
#else
// There is no peer's kernel to hold them against.
template <class Kernel, class Policy>
inline constexpr std::nullptr_t tile_resources = nullptr;
#endif

template <class Body, int Threads, int Items>
void add_tile(const char* case_name, const char* variant = "") {
  using Policy = typename Body::template Policy<tp::Shape<Threads, Items>>;
  using Kernel = TileKernel<Body, Policy>;
  const auto run = [](const Job& job) {
    Kokkos::parallel_for("perf::tile", Policy::over(Exec(), job.items),
                         Kernel{typename Body::Data(job)});
  };
  add({case_name, "teamprim", variant, shape_name(Threads, Items), run,
       tile_resources<Kernel, Policy>});
}

template <class Body>
void add_tiles(const char* case_name, const char* variant = "") {
  add_tile<Body, 256, 8>(case_name, variant);
  add_tile<Body, 128, 16>(case_name, variant);
  add_tile<Body, 64, 32>(case_name, variant);
}

// For primitives that do so little that one 16-byte access for each thread may be best.
template <class Body>
void add_light_tiles(const char* case_name, const char* variant = "") {
  add_tile<Body, 512, 4>(case_name, variant);
  add_tiles<Body>(case_name, variant);
}

}  // namespace perf
