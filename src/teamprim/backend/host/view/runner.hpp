// Runs the loops of one call on the threads of one instance. No thread ever waits for another
// inside a loop.
#pragma once

#include <teamprim/backend/common/view/arena.hpp>
#include <teamprim/backend/host/group.hpp>
#include <teamprim/core/storage.hpp>

namespace teamprim::detail::host {

// f(first, count) for parts of the range that the row algorithms can take.
template <class F>
TEAMPRIM_DETAIL_FN void each_window(LongRange range, const F& f) {
  for (Index64 first = range.begin; first < range.end; first += tuning::longest_window)
    f(first, count_from(first, range.end, tuning::longest_window));
}

// Equal ranges of [0, count). None is empty, unless the only one is.
struct Split {
  Index64 count;
  int parts;

  LongRange operator[](int part) const {
    const auto edge = [&](int i) { return count / parts * i + lesser<Index64>(i, count % parts); };
    return {edge(part), edge(part + 1)};
  }
};

template <class Exec>
class Runner : public Arena {
 public:
  using execution_space = Exec;
  // Whether a counter per bin groups items faster than a sort does.
  static constexpr bool counts_bins = true;
  // Whether reduce_runs_view may write over its input.
  static constexpr bool reduces_runs_in_place = false;
  // Whether threads are so few that each may read a whole input, and is best given whole items.
  static constexpr bool has_few_threads = true;
  static constexpr int most_weighed_bins = KeyTraits<int>::greatest();
  // The widest table that sort_short_rows_view takes.
  template <class T>
  static constexpr int longest_short_row = clamped(tuning::short_row_bytes / size_v<T>, 1, 512);

  Runner(const Exec& exec, const char* call)
      : Arena(call), exec_(exec), threads_(exec.concurrency()) {}

  int threads() const { return threads_; }
  // Whether claim_slots_view suits so many items. Several threads do better with counters of their
  // own than with atomics.
  bool claims_slots(Index64 items) const { return split(items).parts == 1; }
  // Whether radix select finds the first k keys sooner than pick_view.
  static bool selects_by_radix(Index64 k, Index64 keys, int /*key_bytes*/) {
    return k > keys / tuning::top_k_ratio && keys > tuning::least_radix_select;
  }
  // How many jobs for each_group keep all threads busy.
  int busy_groups() const { return threads_; }
  Split split(Index64 count) const {
    return {count, static_cast<int>(clamped<Index64>(count / tuning::thread_items, 1, threads_))};
  }

  // f(i) for i in [0, count), each taken by whichever thread is free.
  template <class F>
  void tasks(const char* step, Index64 count, const F& f) const {
    if (!live() || count == 0) return;
    // Waking the threads costs as much as a small call. Only a tool needs to see a kernel.
    if ((count == 1 || threads_ == 1) && !Kokkos::Profiling::profileLibraryLoaded()) {
      for (Index64 i = 0; i < count; ++i) f(i);
      return;
    }
    Kokkos::RangePolicy<Exec, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<Index64>> policy(
        exec_, 0, count);
    policy.set_chunk_size(1);
    Launcher<Exec>::launch(kernel_label(step), policy, f);
  }
  // f(part, range)
  template <class F>
  void each_range(const char* step, const Split& split, const F& f) const {
    tasks(step, split.parts,
          [&](Index64 part) { f(static_cast<int>(part), split[static_cast<int>(part)]); });
  }

  template <class F>
  void each(const char* step, Index64 count, const F& f) const {
    if (count == 0) return;
    each_range(step, split(count), [&](int /*part*/, LongRange own) {
      const F local = f;  // a copy, which the compiler knows that no store can change
      for (Index64 i = own.begin; i < own.end; ++i) local(i);
    });
  }

  // The same for i below f.count(), which the kernels before have settled.
  template <class F>
  void each_counted(const char* step, Index64 /*most*/, const F& f) const {
    if (live()) each(step, f.count(), f);
  }

  template <int Bytes, int Threads = 1, class F>
  void each_group(const char* step, Index64 count, const F& f) const {
    tasks(step, count, [&](Index64 i) {
      alignas(alignment) char scratch[Bytes];
      f(Group(), scratch, static_cast<int>(i));
    });
  }

  template <class F>
  void each_share(const char* step, const F& f) const {
    tasks(step, threads_, [&](Index64 i) { f(Group(), static_cast<int>(i), threads_); });
  }

  template <class T>
  T* mailbox_or(T* temporary) const {
    return temporary;
  }
  template <class T>
  T fetch(const T* value) const {
    return *value;
  }

  const Exec& space() const { return exec_; }

 private:
  Exec exec_;
  int threads_;
};

}  // namespace teamprim::detail::host
