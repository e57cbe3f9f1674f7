// BlockAdjacentDifference, BlockDiscontinuity and BlockShuffle.

#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_shuffle.cuh>
#include <cuda/std/functional>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

enum class Neighbor { left, right };

template <class Io, Neighbor Side>
struct Difference {
  using Block = cub::BlockAdjacentDifference<Word, Io::threads>;
  using Storage = typename Block::TempStorage;

  __device__ static void apply(Storage& storage, Word (&items)[Io::items], const Job& /*job*/) {
    Word differences[Io::items];
    if constexpr (Side == Neighbor::left) {
      Block(storage).SubtractLeft(items, differences, cuda::std::minus<Word>{});
    } else {
      Block(storage).SubtractRight(items, differences, cuda::std::minus<Word>{});
    }
    for (int i = 0; i < Io::items; ++i) items[i] = differences[i];
  }
};

template <class Io, Neighbor Side>
struct Flags {
  using Block = cub::BlockDiscontinuity<Word, Io::threads>;
  using Storage = typename Block::TempStorage;

  __device__ static void apply(Storage& storage, Word (&items)[Io::items], const Job& /*job*/) {
    Word flags[Io::items];
    if constexpr (Side == Neighbor::left) {
      Block(storage).FlagHeads(flags, items, cuda::std::not_equal_to<Word>{});
    } else {
      Block(storage).FlagTails(flags, items, cuda::std::not_equal_to<Word>{});
    }
    for (int i = 0; i < Io::items; ++i) items[i] = flags[i];
  }
};

// The place that has no such neighbour gets 0.
template <class Io, Neighbor Side>
struct TakeNeighbor {
  using Block = cub::BlockShuffle<Word, Io::threads>;
  using Storage = typename Block::TempStorage;

  __device__ static void apply(Storage& storage, Word (&items)[Io::items], const Job& /*job*/) {
    Word moved[Io::items] = {};
    if constexpr (Side == Neighbor::left) {
      Block(storage).Up(items, moved);
    } else {
      Block(storage).Down(items, moved);
    }
    for (int i = 0; i < Io::items; ++i) items[i] = moved[i];
  }
};

template <bool Rotate>
struct MoveRight : BlockShape<256, 1> {
  using Block = cub::BlockShuffle<Word, threads>;
  using Storage = typename Block::TempStorage;

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    const Word item = job.in[first + threadIdx.x];
    Word moved = 0;
    if constexpr (Rotate) {
      Block(storage).Rotate(item, moved, threads - shift_distance);
    } else {
      Block(storage).Offset(item, moved, -shift_distance);
    }
    job.out[first + threadIdx.x] = moved;
  }
};

const Registration registration([] {
  for_fast_io([](auto io) {
    using Io = decltype(io);
    add_cub<BlockedBody<Io, Difference<Io, Neighbor::left>>>("tile/difference_left", Io::name);
    add_cub<BlockedBody<Io, Difference<Io, Neighbor::right>>>("tile/difference_right", Io::name);
    add_cub<BlockedBody<Io, Flags<Io, Neighbor::left>>>("tile/head_flags", Io::name);
    add_cub<BlockedBody<Io, Flags<Io, Neighbor::right>>>("tile/tail_flags", Io::name);
    add_cub<BlockedBody<Io, TakeNeighbor<Io, Neighbor::left>>>("tile/shift_right", Io::name);
    add_cub<BlockedBody<Io, TakeNeighbor<Io, Neighbor::right>>>("tile/shift_left", Io::name);
  });
  add_cub<MoveRight<false>>("tile/shift_256", "");
  add_cub<MoveRight<true>>("tile/rotate_256", "");
});

}  // namespace
}  // namespace perf::PERF_FILE
