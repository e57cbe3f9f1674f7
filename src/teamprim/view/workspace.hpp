// An execution space instance together with memory that is kept from call to call.
//
// Copies share the memory, as Views do, and may be carried into kernels, though not used there.
// Once a workspace has grown, a call on it neither allocates nor fences. Calls from several host
// threads take turns. It must be gone, or released, before Kokkos::finalize.
#pragma once

#include <atomic>
#include <cstddef>
#include <limits>
#include <mutex>
#include <stdexcept>
#include <string>

#include <teamprim/backend/dispatch.hpp>
#include <teamprim/backend/gpu/settle.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/inside.hpp>
#include <teamprim/core/kokkos_versions.hpp>

namespace teamprim {

template <class Exec = Kokkos::DefaultExecutionSpace>
class Workspace {
 public:
  using execution_space = Exec;

  Workspace() : Workspace(Exec()) {}
  explicit Workspace(const Exec& exec) : Workspace(exec, false) {}

  KOKKOS_INLINE_FUNCTION Workspace(const Workspace& other) : state_(other.state_) { count(1); }
  KOKKOS_INLINE_FUNCTION Workspace& operator=(const Workspace& other) {
    if (this == &other) return *this;
    other.count(1);
    count(-1);
    state_ = other.state_;
    return *this;
  }
  KOKKOS_INLINE_FUNCTION ~Workspace() { count(-1); }

  const Exec& space() const { return state_->exec; }
  std::size_t bytes() const {
    const auto turn = take_turn();
    return state_->memory.extent(0);
  }

  /// Grows to at least `wanted` bytes. Throws std::length_error above the limit.
  void reserve(std::size_t wanted) const {
    if (const auto asked = static_cast<std::ptrdiff_t>(wanted); asked < 0)
      throw std::invalid_argument("teamprim::Workspace::reserve: the size " +
                                  std::to_string(asked) + " is negative.");
    grow("Workspace::reserve", wanted);
  }

  /// No call may take more than `most` bytes from now on. Memory beyond that is given back.
  void set_limit(std::size_t most) const {
    if (detail::went_negative(most)) {
      throw std::invalid_argument("teamprim::Workspace::set_limit: the limit " +
                                  std::to_string(static_cast<std::ptrdiff_t>(most)) +
                                  " is negative.");
    }
    const auto turn = take_turn();
    state_->limit = most;
    if (bytes() > most) release();
  }

  /// Gives the memory back, once the calls that use it have finished.
  void release() const {
    const auto turn = take_turn();
    if (state_->holds_memory()) state_->exec.fence();
    state_->memory = {};
    state_->counters = {};
  }

 private:
  friend struct detail::Inside;

  using Memory = Kokkos::View<char*, typename Exec::memory_space>;

  struct State {
    bool holds_memory() const { return memory.extent(0) + counters.extent(0) > 0; }

    Exec exec;
    bool keeps_counters;
    Memory memory = {};
    Memory counters = {};
    std::size_t limit = std::numeric_limits<std::size_t>::max();
    std::atomic<long> owners = 1;
    bool settled = false;
    std::recursive_mutex turns = {};
  };

  // A call keeps its turn until its last kernel is queued. The instance runs the kernels in that
  // order.
  std::unique_lock<std::recursive_mutex> take_turn() const {
    return std::unique_lock(state_->turns);
  }

  // One for a single call has nothing to settle or to keep.
  Workspace(const Exec& exec, bool for_one_call)
      : state_(new State{
            exec,
            !for_one_call &&
                std::is_same_v<typename detail::BackendOf<Exec>::type, detail::gpu::Backend>}) {
    state_->settled = for_one_call;
  }

  // The old memory goes first, so the two never add up.
  char* grow(const char* call, std::size_t wanted) const {
    const auto turn = take_turn();
    if (wanted > state_->limit) {
      throw std::length_error(std::string("teamprim::") + call + ": needs " +
                              std::to_string(wanted) + " bytes, but the workspace's limit is " +
                              std::to_string(state_->limit) + "; raise it with set_limit.");
    }
    if (wanted > bytes()) {
      if (bytes() > 0) state_->exec.fence();
      state_->memory = {};
      state_->memory =
          Memory(detail::allocation_on(state_->exec, "teamprim::workspace::memory"), wanted);
    }
    if (state_->keeps_counters && state_->counters.extent(0) == 0)
      state_->counters = detail::gpu::new_counters<Memory>(state_->exec);
    if (!state_->settled) detail::gpu::settle(state_->exec);
    state_->settled = true;
    return state_->memory.data();
  }

  KOKKOS_INLINE_FUNCTION void count([[maybe_unused]] long change) const {
#ifndef TEAMPRIM_DETAIL_ON_DEVICE
    if (state_->owners.fetch_add(change) + change == 0) destroy(state_);
#endif
  }
  TEAMPRIM_NOINLINE static void destroy(State* state) {
    if (state->holds_memory()) state->exec.fence();
    delete state;
  }

  State* state_;
};

}  // namespace teamprim
