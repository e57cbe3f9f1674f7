#include <cub/block/block_histogram.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Shape, cub::BlockHistogramAlgorithm Algorithm, bool Vector>
struct CountTopBytes : Shape {
  // The sorting algorithm makes a pass for every four bits of this type.
  using Bin = std::conditional_t<Algorithm == cub::BLOCK_HISTO_SORT, unsigned char, Word>;
  using Block = cub::BlockHistogram<Bin, Shape::threads, Shape::items, histogram_bins, Algorithm>;

  struct Storage {
    typename Block::TempStorage histogram;
    Word counts[histogram_bins];
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Shape::items];
    Bin bins[Shape::items];
    if constexpr (Vector) {
      cub::LoadDirectBlockedVectorized(threadIdx.x, const_cast<Word*>(job.in) + first, items);
    } else {
      cub::LoadDirectStriped<Shape::threads>(threadIdx.x, job.in + first, items);
    }
    for (int i = 0; i < Shape::items; ++i) bins[i] = static_cast<Bin>(TopByte{}(items[i]));
    Block(storage.histogram).Histogram(bins, storage.counts);
    __syncthreads();
    for (int bin = threadIdx.x; bin < histogram_bins; bin += Shape::threads) {
      job.out[blockIdx.x * histogram_bins + bin] = storage.counts[bin];
    }
  }
};

const Registration registration([] {
  const char* name = "tile/histogram";
  for_shapes([&](auto shape) {
    add_cub<CountTopBytes<decltype(shape), cub::BLOCK_HISTO_ATOMIC, true>>(name, "atomic+vec");
    add_cub<CountTopBytes<decltype(shape), cub::BLOCK_HISTO_ATOMIC, false>>(name, "atomic+striped");
  });
  add_cub<CountTopBytes<BlockShape<128, 16>, cub::BLOCK_HISTO_SORT, false>>(name, "sort+striped");
});

}  // namespace
}  // namespace perf::PERF_FILE
