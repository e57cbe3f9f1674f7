// Launches the kernels of one call on one instance.
//
// A team body has the constants `threads`, `bytes` (the group's scratch) and `kept_bytes` (scratch
// after that, which the cooperative algorithms leave alone), and is called with its group, its
// number and the number of teams.
#pragma once

#include <cstring>
#include <stdexcept>
#include <string>
#include <utility>

#include <teamprim/backend/common/view/arena.hpp>
#include <teamprim/backend/gpu/arrangement.hpp>
#include <teamprim/backend/gpu/vendor/chosen.hpp>
#include <teamprim/core/scratch_array.hpp>

namespace teamprim::detail::gpu {

// The number of bits of a LaneMask if no lane is set.
TEAMPRIM_DETAIL_FN int lowest_lane(LaneMask lanes) { return count_ones((lanes - 1) & ~lanes); }

template <int Threads, int Bytes = 0, int KeptBytes = 0, int WishedTeams = 0>
struct TeamBody {
  static constexpr int threads = Threads;
  static constexpr int bytes = round_up<int>(Bytes, Arena::alignment);
  static constexpr int kept_bytes = KeptBytes;
  static constexpr int wished_teams = WishedTeams;

  // The TeamBody that this kernel has when it is built for that GPU. A body whose tile depends on
  // the GPU hides this.
  template <Gpu>
  using On = TeamBody;
  // These kernels know their team size, so they can go up to the 48 KiB that every GPU grants a
  // team, less what Kokkos keeps and the alignment.
  static_assert(bytes + kept_bytes <= 48 * 1024 - kokkos_scratch_bytes(Threads) - 128,
                "teamprim: these items are too large for a whole-View call.");

  template <class T, class G>
  TEAMPRIM_DETAIL_FN static T* kept(const G& g, int offset = 0) {
    return g.template scratch<T>(bytes + offset);
  }
};

template <class Body>
struct TeamKernel {
  using Scratch = ScratchArray<char, Arena::alignment>;
  static constexpr int bytes = Body::bytes + Body::kept_bytes;
  Body body;

  template <Gpu For>
  static constexpr LaunchShape shape_on() {
    using Sizes = typename Body::template On<For>;
    return launch_shape(For, Sizes::threads,
                        static_cast<int>(Scratch::bytes(Sizes::bytes + Sizes::kept_bytes)),
                        Sizes::wished_teams);
  }

  template <class Member>
  TEAMPRIM_DETAIL_FN void operator()(const Member& member) const {
    check_warps();
    char* scratch = nullptr;
    if constexpr (bytes > 0)
      scratch = as_shared<true>(Scratch(member.team_scratch(0), bytes).data());
    const TileGroup<Body::threads, Body::bytes> g(kept_in_loop(thread_y(), member.league_rank()),
                                                  Body::threads, scratch);
    body(g, member.league_rank(), member.league_size());
  }
};

template <class F>
struct EachBody : TeamBody<256> {
  Index64 count;
  F f;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 i = Index64{team} * threads + g.rank(); i < count; i += Index64{teams} * threads)
      f(i);
  }
};

template <class F>
struct CountedBody : TeamBody<256> {
  F f;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const Index64 count = f.count();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 i = Index64{team} * threads + g.rank(); i < count; i += Index64{teams} * threads)
      f(i);
  }
};

template <class F, int Bytes, int Threads>
struct GroupBody : TeamBody<Threads, Bytes> {
  F f;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    f(g, g.scratch(), team);
  }
};

template <class F>
struct ShareBody : TeamBody<256> {
  F f;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    f(g, team, teams);
  }
};

template <class Exec>
class Runner : public Arena {
 public:
  using execution_space = Exec;
  static constexpr bool counts_bins = false;
  static constexpr bool reduces_runs_in_place = has_team_progress;
  static constexpr bool has_few_threads = false;
  static constexpr int most_weighed_bins = tuning::most_weighed_bins;

  template <class T>
  static constexpr int longest_short_row =
      lesser(tuning::segment_sort_lanes, narrowest_warp) * tuning::long_sort_items<T>;

  Runner(const Exec& exec, const char* call) : Arena(call), exec_(exec) {}

  bool claims_slots(Index64 /*items*/) const { return true; }
  static bool selects_by_radix(Index64 k, Index64 keys, int key_bytes) {
    return k > tuning::most_picked / 2 && keys > tuning::least_radix_select(key_bytes);
  }
  int busy_groups() const { return tuning::sharing_teams; }

  // A number of teams or tiles, which kernels hold in an int.
  Index64 countable(Index64 count) const {
    if (count >= KeyTraits<int>::greatest()) too_large("more teams than one launch can have");
    return count;
  }

  template <class Body>
  void teams(const char* step, Index64 count, const Body& body) const {
    if (countable(count) == 0 || !live()) return;
    constexpr LaunchShape shape = TeamKernel<Body>::template shape_on<target_gpu>();
    static_assert(shape.scratch_bytes == TeamKernel<Body>::Scratch::bytes(TeamKernel<Body>::bytes));
    // Without the hint, a large body goes through constant memory, for which the host has to wait.
    Kokkos::TeamPolicy<Exec, LaunchBounds<shape.threads, shape.min_teams>,
                       Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>
        policy(exec_, static_cast<int>(count), shape.threads, 1);
    policy.set_scratch_size(0, Kokkos::PerTeam(shape.scratch_bytes));
    Launcher<Exec>::launch(kernel_label(step), policy, TeamKernel<Body>{body});
  }

  // f(i) for i in [0, count).
  template <class F>
  void each(const char* step, Index64 count, const F& f) const {
    teams(step, lesser<Index64>(ceil_div(count, EachBody<F>::threads), 16 * tuning::looping_teams),
          EachBody<F>{{}, count, f});
  }

  // The same for i below f.count(), which only the device knows. It launches threads for
  // `most`.
  template <class F>
  void each_counted(const char* step, Index64 most, const F& f) const {
    teams(step, lesser<Index64>(ceil_div(most, CountedBody<F>::threads), tuning::looping_teams),
          CountedBody<F>{{}, f});
  }

  // f(group, Bytes of scratch, i) for i in [0, count).
  template <int Bytes, int Threads = 128, class F>
  void each_group(const char* step, Index64 count, const F& f) const {
    teams(step, count, GroupBody<F, Bytes, Threads>{{}, f});
  }

  // f(group, i, count) for enough groups to fill the device.
  template <class F>
  void each_share(const char* step, const F& f) const {
    teams(step, tuning::sharing_teams, ShareBody<F>{{}, f});
  }

  // Zeros for one kernel, which leaves them so.
  template <class T>
  T* counters(Index64 count) {
    if (has_kept_counters() && count * size_v<T> <= tuning::kept_counters * size_v<int>)
      return static_cast<T*>(kept_counters());
    const LongSpan<T> words = take<T>(count);
    clear_view(*this, words);
    return words.data;
  }

  // A place for the next value to be fetched, which only one thread writes.
  template <class T>
  T* mailbox_or(T* temporary) {
    if constexpr (fits_mailbox<T>) {
      if (live()) return reinterpret_cast<T*>(mailbox_ = Mailboxes<Pinned>::borrow());
    }
    return temporary;
  }

  // Waits for a value that the kernels wrote.
  template <class T>
  T fetch(const T* value) {
    Uninitialized<T> result;
    if constexpr (std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>) {
      result.get() = *value;
    } else if constexpr (fits_mailbox<T>) {
      char* box = std::exchange(mailbox_, nullptr);
      if (box == nullptr) {
        box = Mailboxes<Pinned>::borrow();
        copy_to_host(box, value);
        value = reinterpret_cast<const T*>(box);
      }
      exec_.fence();
      std::memcpy(static_cast<void*>(&result), value, sizeof(T));
      Mailboxes<Pinned>::give_back(box);
    } else {
      copy_to_host(&result, value);
      exec_.fence();
    }
    return result.get();
  }

  const Exec& space() const { return exec_; }

 private:
  using Pinned = typename PinnedSpace<Exec>::type;
  template <class T>
  static constexpr bool fits_mailbox = !std::is_void_v<Pinned> && sizeof(T) <= mailbox_bytes;

  template <class T>
  void copy_to_host(void* to, const T* from) const {
    using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
    Kokkos::deep_copy(
        exec_, Kokkos::View<char*, Kokkos::HostSpace, Unmanaged>(static_cast<char*>(to), sizeof(T)),
        Kokkos::View<const char*, typename Exec::memory_space, Unmanaged>(
            reinterpret_cast<const char*>(from), sizeof(T)));
  }

  Exec exec_;
  char* mailbox_ = nullptr;  // of the result. After an exception, kernels may still be using it.
};

// Has a tile some way ahead fetched into the cache. Teams that wait for each other then keep memory
// busy all the same, and get their own tiles sooner and more nearly in order.
template <class G, class In>
TEAMPRIM_DETAIL_FN void prefetch_ahead([[maybe_unused]] const G& g, [[maybe_unused]] const In& in,
                                       [[maybe_unused]] int team, [[maybe_unused]] int tile,
                                       [[maybe_unused]] int distance = tuning::prefetch_distance) {
  if constexpr (is_span_v<In>) {
    constexpr int item = size_v<ItemOf<In>>;
    const Index64 first = Index64{team} * tile + distance / item;
    if (in.stride() == 1 && first < in.size())
      prefetch_far(in.data + first, count_from(first, in.size(), tile) * item, g.rank(), g.size());
  }
}

// The number of this team's tile, where teams may wait for each other. Tiles are taken in the order
// in which teams start, so a team only ever waits for teams that are already running.
template <class G>
TEAMPRIM_DETAIL_FN int next_tile_id(const G& g, std::uint64_t* counter, int* slot) {
  if (g.rank() == 0) *slot = static_cast<int>(fetch_add(counter, std::uint64_t{1}));
  g.sync();
  return *slot;
}

// Whether all other threads have come here before this one, which then sees what they wrote. The
// counter starts and ends at 0.
template <class Count>
TEAMPRIM_DETAIL_FN bool arrives_last(Count* counter, int threads) {
  fence_device();
  const bool last = fetch_add(counter, Count{1}) + 1 == static_cast<Count>(threads);
  if (!last) return false;
  fence_device();
  *counter = 0;
  return true;
}

// The same for whole teams.
template <class G, class Count>
TEAMPRIM_DETAIL_FN bool finishes_last(const G& g, Count* counter, int teams) {
  g.sync();
  return g.any(g.rank() == 0 && arrives_last(counter, teams));
}

}  // namespace teamprim::detail::gpu
