#include <cub/block/block_reduce.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

// A sum does not depend on the order, so either load will do.
template <class Shape, cub::BlockReduceAlgorithm Algorithm, bool Vector, bool Repeated>
struct Sum : Shape {
  using Reduce = cub::BlockReduce<Word, Shape::threads, Algorithm>;

  struct Once {
    typename Reduce::TempStorage reduce;
  };
  struct Shared : Once {
    Word sum;
  };
  using Storage = std::conditional_t<Repeated, Shared, Once>;

  // CUB's sum is in thread 0 only. The barrier here also frees the reduction's storage, and the one
  // inside the next reduction frees `sum`.
  __device__ static Word broadcast(Shared& storage, Word sum) {
    if constexpr (Shape::threads == 32) {
      __syncwarp();
      return __shfl_sync(~0U, sum, 0);
    } else {
      if (threadIdx.x == 0) storage.sum = sum;
      __syncthreads();
      return storage.sum;
    }
  }

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Shape::items];
    if constexpr (Vector) {
      cub::LoadDirectBlockedVectorized(threadIdx.x, const_cast<Word*>(job.in) + first, items);
    } else {
      cub::LoadDirectStriped<Shape::threads>(threadIdx.x, job.in + first, items);
    }
    Word sum = Reduce(storage.reduce).Sum(items);
    if constexpr (Repeated) {
      for (int round = 1; round < job.rounds; ++round) {
        sum = broadcast(storage, sum);
        for (Word& item : items) item ^= sum;
        sum = Reduce(storage.reduce).Sum(items);
      }
    }
    if (threadIdx.x == 0) job.out[blockIdx.x] = sum;
  }
};

template <class Shape, bool Repeated>
void add_sums() {
  const char* name = Repeated ? "tile/reduce_x32" : "tile/reduce";
  add_cub<Sum<Shape, cub::BLOCK_REDUCE_WARP_REDUCTIONS, true, Repeated>>(name, "warps+vec");
  add_cub<Sum<Shape, cub::BLOCK_REDUCE_WARP_REDUCTIONS, false, Repeated>>(name, "warps+striped");
  add_cub<Sum<Shape, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, true, Repeated>>(name,
                                                                                 "raking+vec");
}

const Registration registration([] {
  for_shapes([](auto shape) { add_sums<decltype(shape), false>(); });
  add_sums<BlockShape<256, 8>, true>();
  add_sums<BlockShape<128, 16>, true>();
  add_sums<BlockShape<64, 32>, true>();
  add_sums<BlockShape<32, 64>, true>();
});

}  // namespace
}  // namespace perf::PERF_FILE
