#include <cub/block/block_run_length_decode.cuh>

#include "gpu/cub/block.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Io>
struct Decode : BlockShape<Io::threads, Io::items> {
  static constexpr int runs = runs_per_tile / Io::threads;
  using Block = cub::BlockRunLengthDecode<Word, Io::threads, runs, Io::items>;

  union Storage {
    typename Block::TempStorage decode;
    typename Io::Storage io;
  };

  __device__ static void run(Storage& storage, const Job& job, std::size_t first) {
    const std::size_t first_run = std::size_t{blockIdx.x} * runs_per_tile;
    Word values[runs];
    int lengths[runs];
    cub::LoadDirectBlockedVectorized(threadIdx.x, const_cast<Word*>(job.in) + first_run, values);
    cub::LoadDirectBlockedVectorized(threadIdx.x, const_cast<int*>(job.in_ints()) + first_run,
                                     lengths);
    Word total = 0;
    Word items[Io::items];
    Block decoder(storage.decode, values, lengths, total);
    decoder.RunLengthDecode(items);
    Io::store(storage.io, job.out + first, items);
  }
};

const Registration registration([] {
  for_fast_io(
      [](auto io) { add_cub<Decode<decltype(io)>>("tile/run_length_decode", decltype(io)::name); });
});

}  // namespace
}  // namespace perf::PERF_FILE
