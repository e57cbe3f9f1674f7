#include <cub/block/block_radix_rank.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

// Counts in each thread, and ranks in blocked order.
template <class Io, int Bits, bool Memoize>
struct CounterRanks : BlockShape<Io::threads, Io::items> {
  using Rank = cub::BlockRadixRank<Io::threads, Bits, false, Memoize>;

  union Storage {
    typename Io::Storage io;
    typename Rank::TempStorage rank;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Io::items];
    int ranks[Io::items];
    Io::load(storage.io, job.in + first, items);
    Rank(storage.rank).RankKeys(items, ranks, cub::ShiftDigitExtractor<Word>(first_rank_bit, Bits));
    for (int i = 0; i < Io::items; ++i) items[i] = ranks[i];
    Io::store(storage.io, job.out + job.items + first, items);
  }
};

// Counts in each warp, and ranks in warp-striped order, which needs no transpose.
template <class Shape, int Bits, class Rank>
struct MatchRanks : Shape {
  using Storage = typename Rank::TempStorage;

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word keys[Shape::items];
    int ranks[Shape::items];
    cub::LoadDirectWarpStriped(threadIdx.x, job.in + first, keys);
    Rank(storage).RankKeys(keys, ranks, cub::ShiftDigitExtractor<Word>(first_rank_bit, Bits));
    cub::StoreDirectWarpStriped(threadIdx.x, job.out_ints() + first, ranks);
  }
};

template <int Threads, int Bits, cub::WarpMatchAlgorithm Match>
using EarlyCounts =
    cub::BlockRadixRankMatchEarlyCounts<Threads, Bits, false, cub::BLOCK_SCAN_WARP_SCANS, Match>;

template <int Bits>
void add_matches(const char* name) {
  for_shapes([&](auto shape) {
    using Shape = decltype(shape);
    constexpr int threads = Shape::threads;
    add_cub<MatchRanks<Shape, Bits, cub::BlockRadixRankMatch<threads, Bits, false>>>(name, "match");
    // These need at least as many digits as a warp has lanes.
    if constexpr (Bits >= 5) {
      add_cub<MatchRanks<Shape, Bits, EarlyCounts<threads, Bits, cub::WARP_MATCH_ANY>>>(
          name, "match_early");
      add_cub<MatchRanks<Shape, Bits, EarlyCounts<threads, Bits, cub::WARP_MATCH_ATOMIC_OR>>>(
          name, "match_or");
    }
  });
}

const Registration registration([] {
  for_fast_io([](auto io) {
    using Io = decltype(io);
    add_cub<CounterRanks<Io, 4, true>>("tile/radix_rank4", std::string("counters+") + Io::name);
  });
  // With more threads, 256 counters for each do not fit in 48 KiB.
  using Narrow = TransposeIo<64, 32>;
  add_cub<CounterRanks<Narrow, 8, true>>("tile/radix_rank8", "counters_memoize");
  add_cub<CounterRanks<Narrow, 8, false>>("tile/radix_rank8", "counters");
  add_matches<4>("tile/radix_rank4");
  add_matches<8>("tile/radix_rank8");
});

}  // namespace
}  // namespace perf::PERF_FILE
