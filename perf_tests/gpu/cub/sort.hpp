// CUB's two block sorts, on keys alone. Equal keys have equal bits, so the cheapest load will do.

#pragma once

#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>

#include "gpu/cub/block.hpp"

namespace perf {

template <class Key, int Threads, int Items, int Bits>
struct RadixKeys : BlockShape<Threads, Items> {
  using Sort = cub::BlockRadixSort<Key, Threads, Items, cub::NullType, Bits>;
  using Storage = typename Sort::TempStorage;

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Key keys[Items];
    cub::LoadDirectStriped<Threads>(threadIdx.x, reinterpret_cast<const Key*>(job.in) + first,
                                    keys);
    Sort(storage).SortBlockedToStriped(keys);
    cub::StoreDirectStriped<Threads>(threadIdx.x, reinterpret_cast<Key*>(job.out) + first, keys);
  }
};

template <class Key, int Threads, int Items>
struct MergeKeys : BlockShape<Threads, Items> {
  using Sort = cub::BlockMergeSort<Key, Threads, Items>;
  using Io = BlockedIo<Threads, Items, false, Key>;

  union Storage {
    typename Sort::TempStorage sort;
    typename Io::Storage io;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Key keys[Items];
    cub::LoadDirectStriped<Threads>(threadIdx.x, reinterpret_cast<const Key*>(job.in) + first,
                                    keys);
    Sort(storage.sort).StableSort(keys, UserLess{});
    Io::store(storage.io, reinterpret_cast<Key*>(job.out) + first, keys);
  }
};

template <class Key>
void add_radix_sorts(const char* case_name) {
  add_cub<RadixKeys<Key, 256, 8, 4>>(case_name, "radix4");
  add_cub<RadixKeys<Key, 128, 16, 4>>(case_name, "radix4");
  add_cub<RadixKeys<Key, 64, 32, 4>>(case_name, "radix4");
  add_cub<RadixKeys<Key, 128, 16, 5>>(case_name, "radix5");
  add_cub<RadixKeys<Key, 64, 32, 5>>(case_name, "radix5");
  add_cub<RadixKeys<Key, 128, 16, 6>>(case_name, "radix6");
  add_cub<RadixKeys<Key, 64, 32, 6>>(case_name, "radix6");
}

template <class Key>
void add_merge_sorts(const char* case_name) {
  add_cub<MergeKeys<Key, 256, 8>>(case_name, "merge");
  add_cub<MergeKeys<Key, 128, 16>>(case_name, "merge");
  add_cub<MergeKeys<Key, 64, 32>>(case_name, "merge");
}

}  // namespace perf
