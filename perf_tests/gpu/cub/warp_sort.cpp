#include <cub/warp/warp_merge_sort.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

constexpr int row_items = 128;
constexpr int block_threads = 128;

// In a blocked tile, each run of Lanes threads holds one row.
template <int Lanes>
struct SortRows {
  using Sort = cub::WarpMergeSort<Word, row_items / Lanes, Lanes>;

  struct Storage {
    typename Sort::TempStorage rows[block_threads / Lanes];
  };

  __device__ static void apply(Storage& storage, Word (&keys)[row_items / Lanes],
                               const Job& /*job*/) {
    Sort(storage.rows[threadIdx.x / Lanes]).Sort(keys, UserLess{});
  }
};

template <int Lanes, bool Vector>
void add_sort() {
  using Io = BlockedIo<block_threads, row_items / Lanes, Vector>;
  add_cub<BlockedBody<Io, SortRows<Lanes>>>("lanes/sort_128", std::string("warp_merge+") + Io::name,
                                            shape_name(Lanes, Io::items));
}

const Registration registration([] {
  add_sort<32, true>();
  add_sort<16, true>();
  add_sort<8, true>();
  add_sort<4, true>();
  add_sort<16, false>();
  add_sort<8, false>();
  add_sort<4, false>();
});

}  // namespace
}  // namespace perf::PERF_FILE
