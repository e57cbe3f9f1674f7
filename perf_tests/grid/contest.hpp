// One job's memory, and the entrants that do it: teamprim, and its peers.
//
// Each entrant first runs on poisoned outputs, and all outputs are hashed. A hash that differs from
// ours is an error. Then the entrants take turns, and each one's median counts. The time is that of
// the whole call, from an idle device until it has ended.

#pragma once

#include <Kokkos_Core.hpp>
#include <functional>
#include <list>

#include "grid/job.hpp"

namespace perf::grid {

using Exec = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
using Teams = Kokkos::TeamPolicy<Exec>;
constexpr bool on_gpu = !std::is_same_v<Exec, Kokkos::DefaultHostExecutionSpace>;

template <class T>
using Array = Kokkos::View<T*, Exec::memory_space, Kokkos::MemoryUnmanaged>;
template <class T>
using Scalar = Kokkos::View<T, Exec::memory_space, Kokkos::MemoryUnmanaged>;

using Action = std::function<void()>;

struct Entrant {
  std::string name;
  Action run;
  std::function<std::size_t()> temporary_bytes = {};
  Action collect = {};  // brings a result that lies elsewhere into the outputs, untimed
};

struct Timing {
  std::string name;
  double seconds;
  std::size_t temporary_bytes;
};

struct Outcome {
  Timing ours;
  Timing peer;        // the fastest
  double copy_share;  // of a plain copy's bandwidth
};

// Segments that cover the job's items.
struct Segments {
  const int* offsets;
  int count;
  int longest;
};

class Contest {
 public:
  explicit Contest(const Job& drawn) : job(drawn), n(drawn.length) {}

  // Memory that is neither poisoned nor compared.
  template <class T>
  T* memory(std::size_t count) {
    return reinterpret_cast<T*>(allocate(count * sizeof(T)));
  }
  template <class T>
  T* output(std::size_t count) {
    return reinterpret_cast<T*>(add_output(nullptr, count * sizeof(T)));
  }
  // An output that is set to `original` before each run.
  template <class T>
  T* in_place(const T* original, std::size_t count) {
    return reinterpret_cast<T*>(add_output(original, count * sizeof(T)));
  }
  // The place on the device of the call's result. Unless the job says `into`, each peer's time
  // includes bringing it to the host, and teamprim leaves it at returned().
  template <class T>
  T* result() {
    return reinterpret_cast<T*>(add_result(sizeof(T)));
  }
  void* returned() const { return returned_; }

  // Of the job's mean length, or of `mean`.
  Segments segments() { return segments(job.size, job.skewed); }
  Segments segments(int mean, bool skewed);

  // The bytes that any way of doing the job has to read and write.
  void moves(std::size_t bytes) { moved_bytes_ = bytes; }
  void ours(Entrant entrant) { ours_ = std::move(entrant); }
  void peer(Entrant entrant);
  // Gives each peer so far one more step.
  void extend_peers(const std::string& suffix, const Action& step);

  bool has_peer() const { return !peers_.empty(); }
  // Throws if the outputs differ.
  void compare();
  // The mean over contests of one job, on different data.
  static Outcome measure(const std::list<Contest>& contests);

  const Job job;
  const int n;

 private:
  struct Output {
    char* data;
    const void* original;
    std::size_t bytes;
  };

  char* allocate(std::size_t bytes);
  char* add_output(const void* original, std::size_t bytes);
  char* add_result(std::size_t bytes);
  void restore() const;
  std::uint64_t outputs_of(const Entrant& entrant) const;

  std::vector<Kokkos::View<char*, Exec>> memory_;
  std::vector<Output> outputs_;
  Output result_{};
  void* returned_ = nullptr;
  std::size_t moved_bytes_ = 0;
  Entrant ours_;
  std::vector<Entrant> peers_;
};

std::string describe_machine();

}  // namespace perf::grid
