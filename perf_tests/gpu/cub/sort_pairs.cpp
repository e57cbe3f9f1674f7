// Stable sorts of keys with values, and the first positions of such a sort as the check on top_k.

#include "gpu/cub/sort.hpp"

namespace perf::PERF_FILE {
namespace {

template <int Threads, int Items, class Sort>
struct Pairs : BlockShape<Threads, Items> {
  using KeyIo = TransposeIo<Threads, Items>;
  using ValueIo = BlockedIo<Threads, Items, false, int>;
  using Exchange = cub::BlockExchange<int, Threads, Items>;

  union Storage {
    typename KeyIo::Storage keys;
    typename ValueIo::Storage values;
    typename Exchange::TempStorage exchange;
    typename Sort::TempStorage sort;
  };

  // Both reads are under way before the first barrier.
  __device__ static void load(Storage& storage, const Job& job, std::size_t first,
                              Word (&keys)[Items], int (&values)[Items]) {
    cub::LoadDirectWarpStriped(threadIdx.x, job.in_ints() + first, values);
    KeyIo::load(storage.keys, job.in + first, keys);
    Exchange(storage.exchange).WarpStripedToBlocked(values, values);
    __syncthreads();
  }
};

template <int Threads, int Items, int Bits,
          class Sort = cub::BlockRadixSort<Word, Threads, Items, int, Bits>>
struct RadixPairs : Pairs<Threads, Items, Sort> {
  using Base = Pairs<Threads, Items, Sort>;

  __device__ static void run(typename Base::Storage& storage, const Job& job, std::size_t first) {
    Word keys[Items];
    int values[Items];
    Base::load(storage, job, first, keys, values);
    Sort(storage.sort).SortBlockedToStriped(keys, values);
    cub::StoreDirectStriped<Threads>(threadIdx.x, job.out + first, keys);
    cub::StoreDirectStriped<Threads>(threadIdx.x, job.out_ints() + first, values);
  }
};

template <int Threads, int Items, class Sort = cub::BlockMergeSort<Word, Threads, Items, int>>
struct MergePairs : Pairs<Threads, Items, Sort> {
  using Base = Pairs<Threads, Items, Sort>;

  __device__ static void run(typename Base::Storage& storage, const Job& job, std::size_t first) {
    Word keys[Items];
    int values[Items];
    Base::load(storage, job, first, keys, values);
    Sort(storage.sort).StableSort(keys, values, UserLess{});
    Base::KeyIo::store(storage.keys, job.out + first, keys);
    Base::ValueIo::store(storage.values, job.out_ints() + first, values);
  }
};

template <int Threads, int Items, int Bits>
struct TopPositions : BlockShape<Threads, Items> {
  using Io = TransposeIo<Threads, Items>;
  using Sort = cub::BlockRadixSort<Word, Threads, Items, int, Bits>;

  union Storage {
    typename Io::Storage io;
    typename Sort::TempStorage sort;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word keys[Items];
    int positions[Items];
    Io::load(storage.io, job.in + first, keys);
    for (int i = 0; i < Items; ++i) positions[i] = threadIdx.x * Items + i;
    Sort(storage.sort).SortBlockedToStriped(keys, positions);
    if (threadIdx.x < top_count)
      job.out_ints()[blockIdx.x * top_count + threadIdx.x] = positions[0];
  }
};

const Registration registration([] {
  for (const char* name : {"tile/sort_pairs", "tile/sort_pairs_ties"}) {
    add_cub<RadixPairs<256, 8, 4>>(name, "radix4");
    add_cub<RadixPairs<128, 16, 4>>(name, "radix4");
    add_cub<RadixPairs<64, 32, 4>>(name, "radix4");
    add_cub<RadixPairs<128, 16, 5>>(name, "radix5");
    add_cub<RadixPairs<64, 32, 5>>(name, "radix5");
    add_cub<RadixPairs<128, 16, 6>>(name, "radix6");
    add_cub<RadixPairs<64, 32, 6>>(name, "radix6");
    add_cub<MergePairs<256, 8>>(name, "merge");
    add_cub<MergePairs<128, 16>>(name, "merge");
    add_cub<MergePairs<64, 32>>(name, "merge");
  }
  for (const char* name : {"tile/top32", "team/top32"}) {
    add_cub<TopPositions<128, 16, 5>>(name, "radix5");
    add_cub<TopPositions<64, 32, 5>>(name, "radix5");
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
