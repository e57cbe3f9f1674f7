#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Shape, cub::BlockLoadAlgorithm LoadMethod, cub::BlockStoreAlgorithm StoreMethod>
struct LoadStore : Shape {
  using Load = cub::BlockLoad<Word, Shape::threads, Shape::items, LoadMethod>;
  using Store = cub::BlockStore<Word, Shape::threads, Shape::items, StoreMethod>;

  union Storage {
    typename Load::TempStorage load;
    typename Store::TempStorage store;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Shape::items];
    Load(storage.load).Load(job.in + first, items);
    if (sizeof(Storage) >= sizeof(Word)) __syncthreads();
    Store(storage.store).Store(job.out + first, items);
  }
};

template <cub::BlockLoadAlgorithm LoadMethod, cub::BlockStoreAlgorithm StoreMethod>
void add_method(const char* name) {
  for_shapes([&](auto shape) {
    add_cub<LoadStore<decltype(shape), LoadMethod, StoreMethod>>("tile/load_store", name);
  });
}

const Registration registration([] {
  add_method<cub::BLOCK_LOAD_DIRECT, cub::BLOCK_STORE_DIRECT>("direct");
  add_method<cub::BLOCK_LOAD_STRIPED, cub::BLOCK_STORE_STRIPED>("striped");
  add_method<cub::BLOCK_LOAD_VECTORIZE, cub::BLOCK_STORE_VECTORIZE>("vectorize");
  add_method<cub::BLOCK_LOAD_TRANSPOSE, cub::BLOCK_STORE_TRANSPOSE>("transpose");
  add_method<cub::BLOCK_LOAD_WARP_TRANSPOSE, cub::BLOCK_STORE_WARP_TRANSPOSE>("warp_transpose");
  add_method<cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED, cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>(
      "timesliced");
});

}  // namespace
}  // namespace perf::PERF_FILE
