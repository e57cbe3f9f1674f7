// Launches CUB's block primitives. A body has the constants `threads` and `items`, a `Storage` type
// for shared memory, and a function run(storage, job, place of its tile's first item).

#pragma once

#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <type_traits>

#include "gpu/vendor/cuda.hpp"

namespace perf {

template <class Body>
__global__ void __launch_bounds__(Body::threads) block_kernel(const Job job) {
  __shared__ typename Body::Storage storage;
  Body::run(storage, job, std::size_t{blockIdx.x} * (Body::threads * Body::items));
}

template <class Body>
void add_cub(const char* case_name, const std::string& variant,
             const std::string& shape = shape_name(Body::threads, Body::items)) {
  const auto run = [](const Job& job) {
    block_kernel<Body>
        <<<job.items / (Body::threads * Body::items), Body::threads, 0, stream()>>>(job);
  };
  // CUB's storage for nothing is a placeholder of a byte or two, which the compiler drops.
  constexpr int bytes =
      sizeof(typename Body::Storage) < sizeof(Word) ? 0 : sizeof(typename Body::Storage);
  add({case_name, "CUB", variant, shape, run,
       [] { return kernel_resources(block_kernel<Body>, bytes); }});
}

template <int Threads, int Items>
struct BlockShape {
  static constexpr int threads = Threads;
  static constexpr int items = Items;
};

// The two fast ways between memory and a blocked arrangement: 16-byte accesses, or a transpose in
// each warp.
template <int Threads, int Items, bool Vector, class Item = Word>
struct BlockedIo : BlockShape<Threads, Items> {
  using Load = cub::BlockLoad<Item, Threads, Items,
                              Vector ? cub::BLOCK_LOAD_VECTORIZE : cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store =
      cub::BlockStore<Item, Threads, Items,
                      Vector ? cub::BLOCK_STORE_VECTORIZE : cub::BLOCK_STORE_WARP_TRANSPOSE>;
  static constexpr const char* name = Vector ? "vec" : "wt";

  union Storage {
    typename Load::TempStorage load;
    typename Store::TempStorage store;
  };

  // Both may share their storage with the step between them.
  __device__ static void load(Storage& storage, const Item* from, Item (&items)[Items]) {
    Load(storage.load).Load(from, items);
    if (!Vector) __syncthreads();
  }

  __device__ static void store(Storage& storage, Item* to, Item (&items)[Items]) {
    if (!Vector) __syncthreads();
    Store(storage.store).Store(to, items);
  }
};

template <int Threads, int Items>
using VectorIo = BlockedIo<Threads, Items, true>;
template <int Threads, int Items>
using TransposeIo = BlockedIo<Threads, Items, false>;

// A body that loads, calls Step::apply(storage, items, job) and stores.
template <class Io, class Step>
struct BlockedBody : BlockShape<Io::threads, Io::items> {
  union Storage {
    typename Io::Storage io;
    typename Step::Storage step;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Io::items];
    Io::load(storage.io, job.in + first, items);
    Step::apply(storage.step, items, job);
    Io::store(storage.io, job.out + first, items);
  }
};

// Calls visit(Io{}) for the settings that can reach the copy limit.
template <class Visit>
void for_fast_io(Visit visit) {
  visit(VectorIo<512, 4>{});
  visit(VectorIo<256, 8>{});
  visit(TransposeIo<256, 8>{});
  visit(TransposeIo<128, 16>{});
  visit(TransposeIo<64, 32>{});
}

template <class Visit>
void for_shapes(Visit visit) {
  visit(BlockShape<512, 4>{});
  visit(BlockShape<256, 8>{});
  visit(BlockShape<128, 16>{});
  visit(BlockShape<64, 32>{});
}

}  // namespace perf
