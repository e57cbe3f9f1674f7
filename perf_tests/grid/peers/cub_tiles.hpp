// CUB's block primitives, in kernels of their own. Each call enters with both of the fast ways to
// load a blocked tile, and the sorts of numbers with both algorithms.

#pragma once

#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

#include "grid/peers/cub.hpp"
#include "grid/tile_job.hpp"

namespace perf::grid::library {

enum class Way { transposed, vectorized, by_radix };

template <class T, int Items, Way How>
struct BlockIo {
  static constexpr bool direct = How == Way::vectorized;
  using Load = cub::BlockLoad<T, tile_threads, Items,
                              direct ? cub::BLOCK_LOAD_VECTORIZE : cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store =
      cub::BlockStore<T, tile_threads, Items,
                      direct ? cub::BLOCK_STORE_VECTORIZE : cub::BLOCK_STORE_WARP_TRANSPOSE>;
  union Storage {
    typename Load::TempStorage load;
    typename Store::TempStorage store;
  };

  __device__ static void load(Storage& storage, const T* from, int count, T padding,
                              T (&x)[Items]) {
    if (count == tile_threads * Items) {
      Load(storage.load).Load(from, x);
    } else {
      Load(storage.load).Load(from, x, count, padding);
    }
    if (!direct) __syncthreads();
  }
  __device__ static void store(Storage& storage, T* to, int count, T (&x)[Items]) {
    if (!direct) __syncthreads();
    if (count == tile_threads * Items) {
      Store(storage.store).Store(to, x);
    } else {
      Store(storage.store).Store(to, x, count);
    }
  }
};

template <TileCall What, Way How, class T>
auto block_primitive() {
  using Value = std::conditional_t<What == TileCall::sort_by_key, int, cub::NullType>;
  if constexpr (What == TileCall::reduce) {
    return std::add_pointer_t<cub::BlockReduce<T, tile_threads>>{};
  } else if constexpr (What == TileCall::adjacent_difference) {
    return std::add_pointer_t<cub::BlockAdjacentDifference<T, tile_threads>>{};
  } else if constexpr (What == TileCall::keep_if) {
    return std::add_pointer_t<cub::BlockExchange<T, tile_threads, tile_items<T>>>{};
  } else if constexpr (What < TileCall::sort) {
    return std::add_pointer_t<cub::BlockScan<T, tile_threads, cub::BLOCK_SCAN_WARP_SCANS>>{};
  } else if constexpr (How == Way::by_radix) {
    return std::add_pointer_t<cub::BlockRadixSort<T, tile_threads, tile_items<T>, Value>>{};
  } else {
    return std::add_pointer_t<cub::BlockMergeSort<T, tile_threads, tile_items<T>, Value>>{};
  }
}

template <TileCall What, Way How, class Block, class T, class Op>
__global__ void __launch_bounds__(tile_threads) block_kernel(const TileJob<T> job, Op op) {
  constexpr int items = tile_items<T>;
  constexpr bool pairs = What == TileCall::sort_by_key;
  using Io = BlockIo<T, items, How>;
  using ValueIo = BlockIo<int, pairs ? items : 1, How>;
  using Places = cub::BlockScan<int, tile_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ union {
    typename Io::Storage io;
    typename ValueIo::Storage value_io;
    typename Block::TempStorage block;
    typename Places::TempStorage places;
  } storage;
  const int first = static_cast<int>(blockIdx.x) * tile_size<T>;
  const int count = min(tile_size<T>, job.n - first);
  T x[items];
  // The greatest key sorts last and is not kept.
  Io::load(storage.io, job.in + first, count,
           What < TileCall::keep_if ? T{} : item_at<T>(~std::uint64_t{0}), x);
  Block block(storage.block);
  if constexpr (What == TileCall::reduce) {
    const T total = block.Reduce(x, op);
    if (threadIdx.x == 0) job.out[blockIdx.x] = total;
  } else if constexpr (What == TileCall::keep_if) {
    int kept[items];
    int places[items];
    int total = 0;
    for (int i = 0; i < items; ++i) kept[i] = job.pred(x[i]) ? 1 : 0;
    Places(storage.places).ExclusiveSum(kept, places, total);
    __syncthreads();
    block.ScatterToStripedFlagged(x, x, places, kept);
    cub::StoreDirectStriped<tile_threads>(threadIdx.x, job.out + first, x, total);
  } else {
    if constexpr (What == TileCall::inclusive_scan) {
      block.InclusiveScan(x, x, op);
    } else if constexpr (What == TileCall::exclusive_scan) {
      block.ExclusiveScan(x, x, T{}, op);
    } else if constexpr (What == TileCall::adjacent_difference) {
      block.SubtractLeft(x, x, OwnMinus{});
    } else if constexpr (pairs) {
      int values[items];
      ValueIo::load(storage.value_io, job.values + first, count, 0, values);
      if constexpr (How == Way::by_radix) {
        block.Sort(x, values);
      } else {
        block.StableSort(x, values, OwnLess{});
      }
      ValueIo::store(storage.value_io, job.moved + first, count, values);
    } else if constexpr (How == Way::by_radix) {
      block.Sort(x);
    } else {
      block.StableSort(x, OwnLess{});
    }
    Io::store(storage.io, job.out + first, count, x);
  }
}

template <TileCall What, Way How, bool Custom, class T>
void enter_block(Contest& c, const char* name, const TileJob<T>& job) {
  using Block = std::remove_pointer_t<decltype(block_primitive<What, How, T>())>;
  using Op = std::conditional_t<Custom || !is_number<T> || sizeof(T) < 4, SumIn<T>, Sum>;
  c.peer({std::string("CUB/") + name, [=] {
            block_kernel<What, How, Block>
                <<<tp::ceil_div(job.n, tile_size<T>), tile_threads, 0, stream()>>>(job, Op{});
          }});
}

template <TileCall What, bool Custom, class T>
void tiles(Contest& c, const TileJob<T>& job) {
  enter_block<What, Way::transposed, Custom>(c, "transposed", job);
  // Its vectors do not look at the address.
  if constexpr (What < TileCall::sort) {
    if (c.job.form != Form::misaligned)
      enter_block<What, Way::vectorized, Custom>(c, "vectorized", job);
  } else if constexpr (!Custom && is_number<T>) {
    enter_block<What, Way::by_radix, Custom>(c, "radix", job);
  }
}

}  // namespace perf::grid::library
