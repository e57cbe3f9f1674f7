// One thread block of a GPU, run on the calling thread with a fiber for each of its threads.
//
// The schedule is as unfair as CUDA allows: the first thread that can run does, until it has to
// wait. So one warp reaches the next block barrier before another starts, and a missing barrier
// gives a wrong result every time.
//
// A block runs in turns, between which other blocks run. A turn is measured in steps: published
// loads and stores, atomics outside its shared memory and, once it has taken such a step, barriers.
// So a block that never deals with others runs in one turn. A thread that backs_off or spins is set
// aside until the next turn.

#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "support/simt/fiber.hpp"
#include "support/simt/offer.hpp"

namespace support::simt {

[[noreturn]] inline void fail(const char* message) {
  std::fprintf(stderr, "SIMT simulator: %s\n", message);
  std::abort();
}

/// How often threads have waited for other teams.
struct Waits {
  std::int64_t backs_off = 0;
  std::int64_t spins = 0;  // loads of the same published word again, with no backoff between

  Waits& operator+=(const Waits& more) {
    backs_off += more.backs_off;
    spins += more.spins;
    return *this;
  }
};

class Block {
 public:
  /// Readies width x height threads to run `body`, favouring the last thread if `descending` and
  /// otherwise the first.
  void start(int width, int height, bool descending, const std::function<void()>& body) {
    width_ = width;
    height_ = height;
    size_ = width * height;
    descending_ = descending;
    body_ = &body;
    finished_ = at_barrier_ = 0;
    has_stepped_ = false;
    waits_ = {};
    running_ = this;
    for (current_ = 0; current_ < size_; ++current_) {
      threads_[current_].state = State::running;
      polls_[current_] = {};
      if (fibers_[current_].has_stack()) continue;
      fibers_[current_].create(entry, current_);
      caller_.switch_to(fibers_[current_]);
    }
    running_ = nullptr;
    current_ = -1;
    wake_all();
  }

  void set_shared_memory(const void* first, std::size_t bytes) {
    shared_ = reinterpret_cast<std::uintptr_t>(first);
    shared_bytes_ = bytes;
  }

  /// One turn. Returns whether all threads have finished.
  bool run_for(int steps) {
    steps_left_ = steps;
    if (current_ < 0) {
      wake_sleepers();
      current_ = pick();
    }
    running_ = this;
    caller_.switch_to(fibers_[current_]);
    running_ = nullptr;
    return finished_ == size_;
  }

  /// Whether the last turn ended in a wait, and nothing has been written since that began.
  bool waits_in_vain() const {
    return current_ < 0 && sleeping_words_ != 0 && asleep_since_ == writes_;
  }
  const Waits& waits() const { return waits_; }
  /// The published stores and the atomics of all blocks so far.
  static std::uint64_t writes() { return writes_; }

  static bool in_kernel() { return running_ != nullptr; }
  TEAMPRIM_TEST_UNSANITIZED static Block& running() {
    if (running_ == nullptr) fail("device code was called outside a kernel");
    return *running_;
  }

  /// The running thread's place in the block, x + y * width.
  TEAMPRIM_TEST_UNSANITIZED int thread() const { return current_; }
  TEAMPRIM_TEST_UNSANITIZED int width() const { return width_; }
  TEAMPRIM_TEST_UNSANITIZED int height() const { return height_; }

  /// __syncthreads_or.
  TEAMPRIM_TEST_UNSANITIZED bool sync(bool vote) {
    threads_[thread()].state = State::at_barrier;
    votes_ = vote || (at_barrier_ > 0 && votes_);
    if (++at_barrier_ == size_) {
      // No thread can overwrite the outcome before all have read it: that takes all of them at the
      // next barrier.
      outcome_ = votes_;
      at_barrier_ = 0;
      wake_all();
      if (has_stepped_) step();
    }
    wait();
    return outcome_;
  }

  /// The existing lanes in `mask` wait for each other and swap values. Returns the mask of those
  /// lanes.
  TEAMPRIM_TEST_UNSANITIZED std::uint64_t meet(std::uint64_t mask, unsigned value,
                                               unsigned* values) {
    const int first = thread() & -warp_width;
    const std::uint64_t existing = first_bits(lanes_from(first, warp_width));
    const std::uint64_t party = mask & existing;
    if ((mask >> (current_ - first) & 1U) == 0)
      fail("a lane is missing from the mask of its own warp operation");
    if (!offer::has_partial_collectives && party != existing)
      fail("this vendor has no collectives on part of a warp");
    threads_[current_] = Thread{State::meeting, party, value, values};
    meeting_[current_ / 64] |= std::uint64_t{1} << current_ % 64;
    if ((meeting_[first / 64] >> first % 64 & party) == party) complete(first, party);
    wait();
    return party;
  }

  /// A spin comes back to an address. Brent's cycle detection finds that, however many words the
  /// loop reads.
  TEAMPRIM_TEST_UNSANITIZED void before_load(const void* address) {
    Poll& poll = polls_[current_];
    if (poll.address == address) {
      ++waits_.spins;
      sleep();
      return;
    }
    if ((poll.loads & (poll.loads + 1)) == 0) poll.address = address;
    ++poll.loads;
    step();
  }

  TEAMPRIM_TEST_UNSANITIZED void before_write(const void* address) {
    if (reinterpret_cast<std::uintptr_t>(address) - shared_ < shared_bytes_) return;
    polls_[current_] = {};
    step();
    ++writes_;
  }

  TEAMPRIM_TEST_UNSANITIZED void backoff() {
    polls_[current_] = {};
    ++waits_.backs_off;
    sleep();
  }

 private:
  static constexpr int max_threads = 1024;

  enum class State { running, at_barrier, meeting, finished };
  struct Thread {
    State state;
    std::uint64_t party;
    unsigned value;
    unsigned* values;
  };
  struct Poll {
    const void* address;
    unsigned loads;
  };

  static void entry() {
    Block& block = running();
    Fiber::entered(caller_);
    block.fibers_[block.current_].switch_to(caller_);
    for (;;) {
      (*block.body_)();
      block.threads_[block.current_].state = State::finished;
      ++block.finished_;
      block.wait();
    }
  }

  // How many of the `most` threads from `first` on exist.
  TEAMPRIM_TEST_UNSANITIZED int lanes_from(int first, int most) const {
    return size_ - first < most ? size_ - first : most;
  }
  TEAMPRIM_TEST_UNSANITIZED static std::uint64_t first_bits(int count) {
    return ~std::uint64_t{0} >> (64 - count);
  }

  TEAMPRIM_TEST_UNSANITIZED void wake_all() {
    for (int word = 0; 64 * word < size_; ++word) {
      ready_[word] = first_bits(lanes_from(64 * word, 64));
      ready_words_ |= 1U << word;
    }
  }

  TEAMPRIM_TEST_UNSANITIZED void step() {
    has_stepped_ = true;
    if (steps_left_-- == 0) fibers_[current_].switch_to(caller_);
  }

  TEAMPRIM_TEST_UNSANITIZED void sleep() {
    if (!offer::has_team_progress)
      fail("a team waits for another, which this vendor does not promise to run");
    if (sleeping_words_ == 0) asleep_since_ = writes_;
    sleeping_[current_ / 64] |= std::uint64_t{1} << current_ % 64;
    sleeping_words_ |= 1U << current_ / 64;
    wait();
  }

  TEAMPRIM_TEST_UNSANITIZED void wake_sleepers() {
    for (int word = 0; 64 * word < size_; ++word) {
      ready_[word] |= sleeping_[word];
      sleeping_[word] = 0;
    }
    ready_words_ |= sleeping_words_;
    sleeping_words_ = 0;
  }

  TEAMPRIM_TEST_UNSANITIZED void complete(int first, std::uint64_t party) {
    const Thread* const lanes = threads_ + first;
    struct Values {
      unsigned of[offer::widest_warp];
    } all;
    for (int lane = 0; lane < offer::widest_warp; ++lane) {
      const bool present = ((party >> lane) & 1U) != 0;
      if (present && lanes[lane].party != party) return;  // it still waits in an earlier meeting
      all.of[lane] = present ? lanes[lane].value : 0xDEADBEEFU;
    }
    for (std::uint64_t rest = party; rest != 0; rest &= rest - 1) {
      unsigned* const values = lanes[__builtin_ctzll(rest)].values;
      if (values != nullptr) *reinterpret_cast<Values*>(values) = all;
    }
    meeting_[first / 64] &= ~(party << first % 64);
    ready_[first / 64] |= party << first % 64;
    ready_words_ |= 1U << first / 64;
  }

  TEAMPRIM_TEST_UNSANITIZED int pick() {
    const int word = descending_ ? 31 - __builtin_clz(ready_words_) : __builtin_ctz(ready_words_);
    const int bit =
        descending_ ? 63 - __builtin_clzll(ready_[word]) : __builtin_ctzll(ready_[word]);
    ready_[word] &= ~(std::uint64_t{1} << bit);
    if (ready_[word] == 0) ready_words_ &= ~(1U << word);
    return 64 * word + bit;
  }

  TEAMPRIM_TEST_UNSANITIZED void wait() {
    const int self = current_;
    if (ready_words_ == 0 && sleeping_words_ == 0 && finished_ < size_) report_deadlock();
    current_ = ready_words_ == 0 ? -1 : pick();
    if (current_ != self) fibers_[self].switch_to(current_ < 0 ? caller_ : fibers_[current_]);
  }

  [[noreturn]] void report_deadlock() const {
    for (int first = 0, t = 0; t < size_; ++t) {
      const Thread& now = threads_[t];
      const bool meeting = now.state == State::meeting;
      if (t + 1 < size_ && threads_[t + 1].state == now.state &&
          (!meeting || threads_[t + 1].party == now.party)) {
        continue;
      }
      std::fprintf(stderr, "  threads %d to %d of (%d, %d): ", first, t, width_, height_);
      if (meeting) {
        std::fprintf(stderr, "in a warp operation with mask %08llx\n",
                     static_cast<unsigned long long>(now.party));
      } else {
        std::fputs(now.state == State::finished ? "finished\n" : "at a block barrier\n", stderr);
      }
      first = t + 1;
    }
    fail(finished_ + at_barrier_ == size_
             ? "mismatched barriers: some threads finished while others wait at one"
             : "deadlock: no thread can go on");
  }

  static inline Fiber caller_;
  static inline Block* running_ = nullptr;
  static inline std::uint64_t writes_ = 0;

  Fiber fibers_[max_threads];
  Thread threads_[max_threads] = {};
  Poll polls_[max_threads] = {};
  // A bit for each thread.
  std::uint64_t ready_[max_threads / 64] = {};     // those that can run
  std::uint64_t meeting_[max_threads / 64] = {};   // those that wait in `meet`
  std::uint64_t sleeping_[max_threads / 64] = {};  // and those that wait for the next turn
  unsigned ready_words_ = 0, sleeping_words_ = 0;
  std::uint64_t asleep_since_ = 0;  // in writes
  std::uintptr_t shared_ = 0;
  std::size_t shared_bytes_ = 0;
  Waits waits_;
  const std::function<void()>* body_ = nullptr;
  int width_ = 0, height_ = 0, size_ = 0;
  int current_ = -1, finished_ = 0, at_barrier_ = 0, steps_left_ = 0;
  bool descending_ = false, has_stepped_ = false, votes_ = false, outcome_ = false;
};

}  // namespace support::simt
