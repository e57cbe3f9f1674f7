#include <cub/block/block_exchange.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Shape, bool ViaWarpStriped>
struct RoundTrip : Shape {
  using Exchange = cub::BlockExchange<Word, Shape::threads, Shape::items>;
  using Storage = typename Exchange::TempStorage;

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Shape::items];
    cub::LoadDirectStriped<Shape::threads>(threadIdx.x, job.in + first, items);
    Exchange(storage).StripedToBlocked(items, items);
    __syncthreads();
    if constexpr (ViaWarpStriped) {
      Exchange(storage).BlockedToWarpStriped(items, items);
      __syncthreads();
      Exchange(storage).WarpStripedToBlocked(items, items);
      __syncthreads();
    }
    Exchange(storage).BlockedToStriped(items, items);
    cub::StoreDirectStriped<Shape::threads>(threadIdx.x, job.out + first, items);
  }
};

template <class Shape>
struct Scatter : Shape {
  using Exchange = cub::BlockExchange<Word, Shape::threads, Shape::items>;
  using Storage = typename Exchange::TempStorage;

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Shape::items];
    int ranks[Shape::items];
    cub::LoadDirectStriped<Shape::threads>(threadIdx.x, job.in + first, items);
    cub::LoadDirectStriped<Shape::threads>(threadIdx.x, job.in_ints() + first, ranks);
    Exchange(storage).ScatterToStriped(items, items, ranks);
    cub::StoreDirectStriped<Shape::threads>(threadIdx.x, job.out + first, items);
  }
};

const Registration registration([] {
  for_shapes([](auto shape) {
    using Shape = decltype(shape);
    add_cub<RoundTrip<Shape, false>>("tile/exchange", "");
    add_cub<RoundTrip<Shape, true>>("tile/exchange_warp", "");
    add_cub<Scatter<Shape>>("tile/scatter", "");
  });
});

}  // namespace
}  // namespace perf::PERF_FILE
