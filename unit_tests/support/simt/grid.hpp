// A kernel launch on Simt, with the limits and the scratch that Kokkos has on CUDA.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "support/simt/space.hpp"

namespace support::simt {

/// Exactly the bytes asked for, full of junk, between guard bytes.
class Scratch {
 public:
  explicit Scratch(std::size_t bytes) : bytes_(bytes), memory_(new unsigned char[bytes + 2 * guard + 32]) {}

  /// Starts a block's use of the scratch, at an address that is `misalignment` modulo 16.
  void* open(std::size_t misalignment) {
    unsigned char* const earliest = memory_.get() + guard;
    // A large area keeps what the last block left, which is junk too.
    const bool fill = first_ == nullptr || bytes_ <= 64 * 1024;
    first_ = earliest + (misalignment - reinterpret_cast<std::uintptr_t>(earliest)) % 16;
    if (fill) std::memset(first_, 0xA5, bytes_);
    for (unsigned char* side : {first_ - guard, first_ + bytes_}) {
      std::memset(side, guard_byte, guard);
      set_poisoned(side, guard, true);
    }
    return first_;
  }

  void close() const {
    for (const unsigned char* side : {first_ - guard, first_ + bytes_}) {
      set_poisoned(side, guard, false);
      if (side[0] != guard_byte || std::memcmp(side, side + 1, guard - 1) != 0) {
        fail(side < first_ ? "a team wrote in front of its scratch" : "a team wrote past the end of its scratch");
      }
    }
  }

 private:
  static constexpr std::size_t guard = 1024;
  static constexpr unsigned char guard_byte = 0xC3;

  std::size_t bytes_;
  std::unique_ptr<unsigned char[]> memory_;
  unsigned char* first_ = nullptr;
};

/// Why Kokkos would refuse this request with `threads` threads a team, or null.
inline const char* objection(const Request& request, int threads) {
  const int most = request.launch_bound > 0 ? request.launch_bound : Block::max_threads;
  if (request.league_size < 0) return "negative league size";
  if (threads < 1 || threads * request.vector_length > std::min(most, Block::max_threads)) return "bad team size";
  if (request.scratch(0, threads) + 8 * static_cast<std::size_t>(threads + 2) > std::size_t{48} * 1024) {
    return "too much level-0 scratch";
  }
  return request.scratch(1, threads) > std::size_t{20} * 1024 * 1024 ? "too much level-1 scratch" : nullptr;
}

/// Runs every league rank. Each block takes up to `ranks_per_block` of them, on one scratch with no barrier between.
inline void run_grid(const Request& request, int ranks_per_block, const std::function<void(const Member&)>& body) {
  int threads = request.team_size;
  if (threads < 0) {
    threads = 128 / request.vector_length;
    while (threads > 1 && objection(request, threads) != nullptr) threads /= 2;
  }
  if (const char* why = objection(request, threads)) throw std::runtime_error(std::string("SIMT simulator: ") + why);

  const std::size_t bytes[2] = {request.scratch(0, threads), request.scratch(1, threads)};
  Scratch level0(bytes[0]);
  Scratch level1(bytes[1]);
  const int blocks = (request.league_size + ranks_per_block - 1) / ranks_per_block;
  static std::size_t turn = 0;
  for (int block = 0; block < blocks; ++block, ++turn) {
    // Level 0 is only 8-byte aligned. The level-1 areas of resident teams lie end to end, however odd their size.
    const Simt::scratch_memory_space scratch(level0.open(turn % 3 == 2 ? 0 : 8), bytes[0],
                                             level1.open(8 + turn * bytes[1]), bytes[1]);
    Block::instance.run(request.vector_length, threads, turn % 2 == 1, [&] {
      for (int rank = block; rank < request.league_size; rank += blocks) {
        body(Member(rank, request.league_size, scratch));
      }
    });
    level0.close();
    level1.close();
  }
}

/// A launch as Kokkos Tools sees one. Teams start first to last, last to first or from the middle, by turns.
inline void run_kernel(const std::string& label, const Simt& space, const Request& request,
                       const std::function<void(const Member&)>& body) {
  static unsigned launches = 0;
  const unsigned order = (launches++ * 0x9E3779B9U >> 16) % 3;
  std::uint64_t handle = 0;
  Kokkos::Tools::beginParallelFor(label, space.instance, &handle);
  run_grid(request, 1, [&](const Member& member) {
    const int teams = member.league_size();
    const int rank = member.league_rank();
    body(member.with_league_rank(order == 0 ? rank : order == 1 ? teams - 1 - rank : (rank + teams / 2) % teams));
  });
  Kokkos::Tools::endParallelFor(handle);
}

}  // namespace support::simt
