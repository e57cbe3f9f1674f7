// A kernel launch on Simt: a few teams are resident at a time, and take turns in a seeded order.
//
// A turn lasts a drawn number of steps (see Block), or until the team has to wait. A team that
// waits gets no turn until something has been written. A slow team seldom gets one, so the others
// overtake it and then have to wait for it.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/random.hpp"
#include "support/simt/scratch.hpp"
#include "support/simt/space.hpp"

namespace support::simt {

/// While it lives, this many teams are resident at most. Each costs a stack for every thread.
class Residency {
 public:
  explicit Residency(int teams) : before_(std::exchange(limit_, teams)) {}
  Residency(const Residency&) = delete;
  Residency& operator=(const Residency&) = delete;
  ~Residency() { limit_ = before_; }

  static int limit() { return limit_; }

 private:
  static inline int limit_ = 3;
  int before_;
};

class Grid {
 public:
  using Body = std::function<void(const Member&)>;

  Grid(const Request& request, int threads, int ranks_per_block, const Body& body)
      : request_(request),
        threads_(threads),
        blocks_((request.league_size + ranks_per_block - 1) / ranks_per_block),
        body_(body),
        random_(next_seed()),
        order_(start_order()) {}

  Waits run() {
    if (Block::in_kernel()) fail("a kernel launched a kernel");
    while (finished_ < blocks_) {
      if (Slot* const slot = choose()) {
        give_turn(*slot);
      } else {
        retry_all();
      }
    }
    return waits_;
  }

 private:
  // The place of one resident block.
  struct Slot {
    Block& block;
    Scratch scratch[2];
    std::function<void()> thread_body{};
    int number = -1;  // of the block, or -1 while the slot is free
    int pace = 0;
  };

  static constexpr int slow_pace = 1;
  static constexpr int usual_pace = 16;
  // A wait can take a few rounds to end after the write that it was for, since the lanes of a warp
  // poll together.
  static constexpr int most_idle_rounds = 100;

  // Counts start anew with each test, which so has the same schedule alone as among others.
  static std::uint64_t next_seed() {
    static std::pair<const void*, std::uint64_t> test;
    static std::uint64_t launches = 0;
    const decltype(test) now{testing::UnitTest::GetInstance()->current_test_info(), stress_seed()};
    if (std::exchange(test, now) != now) launches = blocks_of_test_ = 0;
    return launches++;
  }

  // Shuffled in half of the launches; otherwise first to last, or last to first.
  std::vector<int> start_order() {
    const int kind = random_.below(4);
    if (kind < 2) return random_.permutation(blocks_);
    std::vector<int> order(static_cast<std::size_t>(blocks_));
    std::iota(order.begin(), order.end(), 0);
    if (kind == 3) std::reverse(order.begin(), order.end());
    return order;
  }

  // A resident block that can go on, or a new one, by their paces. Null if all wait and no other
  // can start.
  Slot* choose() {
    const auto pace = [](const Slot& slot) {
      return slot.number < 0 || slot.block.waits_in_vain() ? 0 : slot.pace;
    };
    int total = started_ < blocks_ && started_ - finished_ < Residency::limit() ? usual_pace : 0;
    for (const Slot& slot : slots_) total += pace(slot);
    if (total == 0) return nullptr;
    int lot = random_.below(total);
    for (Slot& slot : slots_) {
      lot -= pace(slot);
      if (lot < 0) return &slot;
    }
    return &start_block();
  }

  Slot& free_slot() {
    for (Slot& slot : slots_) {
      if (slot.number < 0) return slot;
    }
    static std::deque<Block> pool;  // they keep their stacks
    if (pool.size() == slots_.size()) pool.emplace_back();
    slots_.push_back({pool[slots_.size()], {Scratch(bytes(0)), Scratch(bytes(1))}});
    return slots_.back();
  }

  Slot& start_block() {
    Slot& slot = free_slot();
    const std::size_t turn = blocks_of_test_++;
    // Level 0 is only 8-byte aligned. The level-1 areas of resident teams lie end to end, however
    // odd their size.
    void* const shared = slot.scratch[0].open(turn % 3 == 2 ? 0 : 8);
    const Simt::scratch_memory_space scratch(shared, bytes(0),
                                             slot.scratch[1].open(8 + turn * bytes(1)), bytes(1));
    slot.number = order_[started_++];
    slot.pace = random_.below(4) == 0 ? slow_pace : usual_pace;
    slot.thread_body = [this, scratch, first = slot.number] {
      for (int rank = first; rank < request_.league_size; rank += blocks_) {
        body_(Member(rank, request_.league_size, scratch));
      }
    };
    slot.block.start(request_.vector_length, threads_, turn % 2 == 1, slot.thread_body);
    slot.block.set_shared_memory(shared, bytes(0));
    return slot;
  }

  void give_turn(Slot& slot) {
    if (!slot.block.run_for(random_.of_any_size(random_.below(2) == 0 ? 3 : 1023))) return;
    for (const Scratch& scratch : slot.scratch) scratch.close();
    waits_ += slot.block.waits();
    slot.number = -1;
    ++finished_;
  }

  void retry_all() {
    const std::uint64_t progress = Block::writes() + static_cast<std::uint64_t>(finished_);
    idle_rounds_ = std::exchange(progress_, progress) == progress ? idle_rounds_ + 1 : 0;
    if (idle_rounds_ > most_idle_rounds) report_deadlock();
    for (Slot& slot : slots_) {
      if (slot.number >= 0) give_turn(slot);
    }
  }

  [[noreturn]] void report_deadlock() const {
    for (const Slot& slot : slots_) {
      if (slot.number >= 0) std::fprintf(stderr, "  team %d of %d waits\n", slot.number, blocks_);
    }
    std::fprintf(stderr, "  %d teams have finished, and %d have not started\n", finished_,
                 blocks_ - started_);
    fail("deadlock: every resident team waits for a word that none of them writes");
  }

  std::size_t bytes(int level) const { return request_.scratch(level, threads_); }

  static inline std::size_t blocks_of_test_ = 0;

  const Request& request_;
  int threads_;
  int blocks_;
  const Body& body_;
  Random random_;
  std::vector<int> order_;
  std::deque<Slot> slots_;
  int started_ = 0, finished_ = 0, idle_rounds_ = 0;
  std::uint64_t progress_ = 0;
  Waits waits_;
};

/// Runs every league rank, unless Kokkos would refuse the launch on the imitated GPU. Each block
/// takes up to `ranks_per_block` ranks, on one scratch with no barrier between.
inline Waits run_grid(Request request, int ranks_per_block, const Grid::Body& body) {
  int threads = request.team_size;
  if (threads < 0) {
    threads = (offer::auto_fills_team ? max_team_threads : 128) / request.vector_length;
    while (threads > 1 && objection(imitated_gpu, request, threads) != nullptr) threads /= 2;
  }
  if (const char* why = objection(imitated_gpu, request, threads)) {
    throw std::runtime_error(std::string("SIMT simulator: ") + why + " on the " +
                             imitated_gpu.name);
  }
  request.vector_length = std::min(request.vector_length, warp_width);
  return Grid(request, threads, ranks_per_block, body).run();
}

}  // namespace support::simt
