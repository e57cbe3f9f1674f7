// Scans, and the selection that CUB's users build from one.

#include <cub/block/block_exchange.cuh>
#include <cub/block/block_scan.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Io, cub::BlockScanAlgorithm Algorithm, bool Repeated>
struct ScanStep {
  using Scan = cub::BlockScan<Word, Io::threads, Algorithm>;
  using Storage = typename Scan::TempStorage;

  __device__ static void apply(Storage& storage, Word (&items)[Io::items], const Job& job) {
    Scan(storage).InclusiveSum(items, items);
    for (int round = 1; Repeated && round < job.rounds; ++round) {
      __syncthreads();
      Scan(storage).InclusiveSum(items, items);
    }
  }
};

template <class Io>
struct KeepOdd : BlockShape<Io::threads, Io::items> {
  using Scan = cub::BlockScan<int, Io::threads, cub::BLOCK_SCAN_WARP_SCANS>;
  using Exchange = cub::BlockExchange<Word, Io::threads, Io::items>;

  union Storage {
    typename Io::Storage io;
    typename Scan::TempStorage scan;
    typename Exchange::TempStorage exchange;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    Word items[Io::items];
    int kept[Io::items];
    int ranks[Io::items];
    int total = 0;
    Io::load(storage.io, job.in + first, items);
    for (int i = 0; i < Io::items; ++i) kept[i] = IsOdd{}(items[i]);
    Scan(storage.scan).ExclusiveSum(kept, ranks, total);
    __syncthreads();
    Exchange(storage.exchange).ScatterToStripedFlagged(items, items, ranks, kept);
    cub::StoreDirectStriped<Io::threads>(threadIdx.x, job.out + first, items, total);
  }
};

template <class Io, cub::BlockScanAlgorithm Algorithm, bool Repeated>
void add_scan(const std::string& algorithm) {
  add_cub<BlockedBody<Io, ScanStep<Io, Algorithm, Repeated>>>(
      Repeated ? "tile/scan_x32" : "tile/scan", algorithm + "+" + Io::name);
}

template <class Io, bool Repeated>
void add_scans() {
  add_scan<Io, cub::BLOCK_SCAN_WARP_SCANS, Repeated>("warp_scans");
  add_scan<Io, cub::BLOCK_SCAN_RAKING, Repeated>("raking");
  add_scan<Io, cub::BLOCK_SCAN_RAKING_MEMOIZE, Repeated>("memoize");
}

const Registration registration([] {
  for_fast_io([](auto io) {
    using Io = decltype(io);
    add_scans<Io, false>();
    add_cub<KeepOdd<Io>>("tile/keep_if", Io::name);
  });
  add_scans<TransposeIo<256, 8>, true>();
  add_scans<TransposeIo<128, 16>, true>();
  add_scans<TransposeIo<64, 32>, true>();
  add_scans<TransposeIo<32, 64>, true>();
  add_scan<VectorIo<64, 32>, cub::BLOCK_SCAN_WARP_SCANS, true>("warp_scans");
  add_scan<VectorIo<32, 64>, cub::BLOCK_SCAN_WARP_SCANS, true>("warp_scans");
});

}  // namespace
}  // namespace perf::PERF_FILE
