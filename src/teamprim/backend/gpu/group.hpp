// The thread group that every GPU algorithm is written over: a rank, a size, a barrier, a lane
// mask and scratch.
//
// Every algorithm may use the scratch from its start, and ends with a barrier after its last use.
#pragma once

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/gpu/vendor/chosen.hpp>
#include <teamprim/core/range.hpp>
#include <teamprim/core/word_traits.hpp>

namespace teamprim::detail::gpu {

enum class Reach {
  Block,      // a whole block of any number of warps
  Warp,       // one warp, which may be short of lanes
  Lanes,      // an aligned part of a warp, a power of two wide; the other parts do something else
  Converged,  // the same, in step with other parts: they share barriers and votes, and so must take
              // the same branches
  Parts,      // the same, for all parts of a warp
};

// A size or capacity that is not known at compile time.
inline constexpr int at_run_time = -1;

inline constexpr LaneMask all_lanes = ~LaneMask{0};
inline constexpr bool has_fixed_warps = narrowest_warp == widest_warp;

// x / warp_width(), for an x that is not negative.
TEAMPRIM_DETAIL_FN int whole_warps_in(int x) {
  return has_fixed_warps ? x / warp_width()
                         : x >> count_ones(static_cast<unsigned>(warp_width() - 1));
}

// Scratch for a T from each warp of a team, or for as many as a slice holds.
template <class T>
TEAMPRIM_DETAIL_FN constexpr int per_warp_bytes(int threads) {
  const std::int64_t all = std::int64_t{ceil_div(threads, narrowest_warp)} * size_v<T>;
  return all <= level0_limit ? static_cast<int>(all) : larger(tuning::slice_bytes, size_v<T>);
}

// Adds to a word that nobody reads before the next barrier. Two halves and a carry beat a loop of
// compare-and-swap.
TEAMPRIM_DETAIL_FN void add_word(std::int64_t* word, std::int64_t amount) {
  if constexpr (has_wide_scratch_atomics) {
    fetch_add(word, amount);
  } else {
    auto* const halves = reinterpret_cast<std::uint32_t*>(word);
    const auto low = static_cast<std::uint32_t>(amount);
    const std::uint32_t carry = fetch_add(halves, low) > ~low ? 1 : 0;
    fetch_add(halves + 1, static_cast<std::uint32_t>(amount >> 32) + carry);
  }
}

// With a Capacity of at_run_time, callers hand an algorithm no more items than the scratch holds.
template <Reach Extent, int Size, int Capacity>
class Group {
 public:
  static constexpr int fixed_size = Size;
  static constexpr int capacity = Capacity;
  static constexpr bool one_warp = Extent != Reach::Block;
  static constexpr bool owns_warp = Extent == Reach::Block || Extent == Reach::Warp;
  static constexpr bool whole_warps = Size > 0 && Size % widest_warp == 0;
  static constexpr int most_warps =
      one_warp ? 1 : ceil_div(Size > 0 ? Size : most_team_threads, narrowest_warp);

  // Whether the scratch holds `Items` of T for every thread at once.
  template <class T, int Items>
  static constexpr bool holds = Capacity == at_run_time ||
                                (Size > 0 ? Size : widest_warp) * Items* size_v<T> <= Capacity;
  // Whether it holds a T for every warp.
  template <class T>
  static constexpr bool holds_per_warp =
      Capacity == at_run_time || most_warps* size_v<T> <= Capacity;

  TEAMPRIM_DETAIL_FN Group(int rank, int size, char* scratch, LaneMask mask = all_lanes)
      : scratch_(scratch), rank_(rank), size_(size), mask_(mask) {
    assume(rank >= 0 && rank < this->size() && this->size() <= most_team_threads);
  }

  TEAMPRIM_DETAIL_FN int rank() const { return rank_; }
  TEAMPRIM_DETAIL_FN int size() const { return Size > 0 ? Size : size_; }
  TEAMPRIM_DETAIL_FN int lane() const { return one_warp ? rank_ : rank_ & (warp_width() - 1); }
  TEAMPRIM_DETAIL_FN int warp() const { return one_warp ? 0 : whole_warps_in(rank_); }
  TEAMPRIM_DETAIL_FN int warps() const {
    return one_warp ? 1 : whole_warps_in(size() + warp_width() - 1);
  }
  // The threads of this thread's warp.
  TEAMPRIM_DETAIL_FN int lanes() const {
    return whole_warps ? warp_width()
           : one_warp  ? size()
                       : lesser(warp_width(), size() - warp() * warp_width());
  }
  // Lanes that a short warp lacks count as exited, so its mask is the constant full one.
  TEAMPRIM_DETAIL_FN LaneMask mask() const {
    return owns_warp || Extent == Reach::Parts ? all_lanes : mask_;
  }
  // The bits of the lanes before this one in votes().
  TEAMPRIM_DETAIL_FN LaneMask lanes_below() const { return (LaneMask{1} << lane()) - 1; }

  template <class T = char>
  TEAMPRIM_DETAIL_FN T* scratch(int offset = 0) const {
    return static_cast<T*>(static_cast<void*>(scratch_ + offset));
  }
  // The same group, for scratch that is known to be at level 0.
  TEAMPRIM_DETAIL_FN Group in_shared() const {
    return Group(rank_, size_, as_shared<owns_warp>(scratch_), mask_);
  }
  // The same group, but the compiler computes addresses from its rank anew instead of holding
  // earlier ones in registers. `token` is any number that is not negative; see kept_in_loop.
  TEAMPRIM_DETAIL_FN Group with_opaque_rank(int token) const {
    return Group(kept_in_loop(rank_, token), size_, scratch_, mask_);
  }
  // This thread's warp as a group with `Bytes` of the scratch.
  template <int Bytes>
  TEAMPRIM_DETAIL_FN auto own_warp(int offset) const {
    constexpr int threads = whole_warps && has_fixed_warps ? widest_warp
                            : one_warp                     ? Size
                                                           : at_run_time;
    return Group<Reach::Warp, threads, Bytes>(lane(), lanes(), scratch_ + offset);
  }

  // The same, without scratch, and for any group.
  TEAMPRIM_DETAIL_FN auto own_lanes() const {
    if constexpr (one_warp) {
      return *this;
    } else {
      return own_warp<0>(0);
    }
  }

  TEAMPRIM_DETAIL_FN void sync_warp() const {
    if (!alone()) sync_lanes(mask());
  }
  TEAMPRIM_DETAIL_FN void sync() const {
    if constexpr (one_warp) {
      sync_warp();
    } else {
      sync_block();
    }
  }
  TEAMPRIM_DETAIL_FN bool any(bool vote) const {
    if (alone()) return vote;
    return one_warp ? (ballot(mask(), vote) & mask()) != 0 : sync_block_any(vote);
  }
  // For a branch around barriers, on something that the group agrees on: whether any group in step
  // with it takes it.
  TEAMPRIM_DETAIL_FN bool together(bool wanted) const {
    return Extent == Reach::Converged || Extent == Reach::Parts ? any(wanted) : wanted;
  }

  // Calls f with this group, or for lanes with the converged group of those that arrive together. A
  // shuffle under a mask that differs within the warp takes five more instructions, and parts that
  // branch apart take turns. Returns false, without calling f, in the rare case that a part arrives
  // in pieces. A second copy of f for whole warps, whose mask is a constant, is faster still.
  template <bool CopyForWholeWarps, class F>
  TEAMPRIM_DETAIL_FN bool in_step(const F& f) const {
    if constexpr (Extent == Reach::Lanes && has_partial_collectives) {
      const LaneMask active = active_lanes(mask_);
      if constexpr (CopyForWholeWarps) {
        if (active == all_lanes) {
          f(Group<Reach::Parts, Size, Capacity>(rank_, size_, scratch_));
          return true;
        }
      }
      if ((ballot(active, (active & mask_) != mask_) & active) != 0) return false;
      f(Group<Reach::Converged, Size, Capacity>(rank_, size_, scratch_, active));
    } else {
      f(*this);
    }
    return true;
  }
  // Bit i is the vote of lane i.
  TEAMPRIM_DETAIL_FN LaneMask votes(bool vote) const {
    static_assert(owns_warp || Extent == Reach::Lanes);
    if (alone()) return vote ? 1 : 0;
    return owns_warp ? ballot(all_lanes, vote)
                     : (ballot(mask_, vote) & mask_) >> (thread_y() * size_ & (warp_width() - 1));
  }

  // Shuffles of any item. A lane with none at that distance keeps its own.
  template <class T>
  TEAMPRIM_DETAIL_FN T from_lane(const T& x, int source) const {
    return by_words(x, [&](unsigned word) { return shuffle_from(mask(), word, source, width()); });
  }
  template <class T>
  TEAMPRIM_DETAIL_FN T from_below(const T& x, int distance) const {
    return by_words(x, [&](unsigned word) { return shuffle_up(mask(), word, distance, width()); });
  }
  template <class T>
  TEAMPRIM_DETAIL_FN T from_above(const T& x, int distance) const {
    return by_words(x, [&](unsigned word) {
      const unsigned got = shuffle_down(mask(), word, distance, width());
      return whole_warps || lane() + distance < lanes() ? got : word;
    });
  }

  // What the algorithms in backend/common need beside rank, size and sync.
  template <class T>
  TEAMPRIM_DETAIL_FN T fetch_add(T* address, T value) const {
    return gpu::fetch_add(address, value);
  }
  TEAMPRIM_DETAIL_FN void add_word(std::int64_t* word, std::int64_t amount) const {
    gpu::add_word(word, amount);
  }
  template <class F>
  TEAMPRIM_DETAIL_FN void share(int count, const F& f) const {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = rank(); i < count; i += size()) f(i);
  }
  // f(i, in[i]) for the same share, with several items loaded before the first is used.
  template <class In, class F>
  TEAMPRIM_DETAIL_FN void share_items(const In& in, const F& f) const {
    using T = typename In::value_type;
    constexpr int batch = sizeof(T) <= 16 ? 4 : 1;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = rank(); first < in.size(); first += batch * size()) {
      Items<T, batch> x{};
      TEAMPRIM_DETAIL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k * size() < in.size()) x[k] = in[first + k * size()];
      }
      TEAMPRIM_DETAIL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k * size() < in.size()) f(first + k * size(), x[k]);
      }
    }
  }
  // Calls f with a part of the group that is enough for `count` items and has a cheaper barrier, on
  // that part only.
  template <class F>
  TEAMPRIM_DETAIL_FN void narrowed(int count, const F& f) const {
    if constexpr (!one_warp) {
      if (count <= warp_width()) {
        if (warp() == 0) f(own_warp<Capacity>(0));
        return;
      }
    }
    f(*this);
  }
  // Calls f with a group whose scans have read all up to an item before they write its result, if
  // the placement needs that.
  template <class F>
  TEAMPRIM_DETAIL_FN void for_placement(Placement /*placement*/, const F& f) const {
    f(*this);
  }
  // How many partial results a scan keeps at the start of the scratch.
  TEAMPRIM_DETAIL_FN int partials() const { return one_warp ? 0 : warps(); }
  // Outputs per thread of a merge of items of `bytes`: as few as keep all threads busy.
  TEAMPRIM_DETAIL_FN int merge_grain(int count, int bytes = 1) const {
    constexpr int few = tuning::short_merge_grain;
    return count <= size() ? 1 : count <= few * size() || bytes > 8 ? few : tuning::merge_grain;
  }
  // A barrier. Whether a thread should take each whole segment, where `longest` is the greatest
  // length that this one has seen.
  TEAMPRIM_DETAIL_FN bool are_all_short(std::uint64_t longest) const {
    if constexpr (one_warp) sync();
    return !any(longest > tuning::thread_segment);
  }

 private:
  TEAMPRIM_DETAIL_FN int width() const { return owns_warp ? warp_width() : size(); }

  // Without collectives on part of a warp, a thread's lanes are a whole warp or a single lane,
  // which needs none.
  TEAMPRIM_DETAIL_FN bool alone() const {
    return !has_partial_collectives && Extent == Reach::Lanes && size_ == 1;
  }

  template <class T, class Move>
  TEAMPRIM_DETAIL_FN T by_words(const T& x, const Move& move) const {
    if (alone()) return x;
    using Unit = typename WordTraits<T>::shuffle_word;
    constexpr int count = WordTraits<T>::shuffle_words;
    auto words = detail::bit_cast<Items<Unit, count>>(x);
    TEAMPRIM_DETAIL_UNROLL
    for (int i = 0; i < count; ++i) words[i] = static_cast<Unit>(move(words[i]));
    return detail::bit_cast<T>(words);
  }

  char* scratch_;
  int rank_;
  int size_;
  LaneMask mask_;
};

// f(range) for ranges that cover the first `warps` warps, with a barrier after each. The scratch
// holds a T for each warp of a range.
template <class T, class G, class F>
TEAMPRIM_DETAIL_FN void each_slice_of_warps(const G& g, int warps, const F& f) {
  if constexpr (G::template holds_per_warp<T>) {
    f(Range{0, warps});
    g.sync();
  } else {
    constexpr int fit = larger(1, G::capacity / size_v<T>);  // the front end has refused less
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; first < warps; first += fit) {
      f(Range{first, lesser(first + fit, warps)});
      g.sync();
    }
  }
}

template <class T, class G>
TEAMPRIM_DETAIL_FN bool has_own_warp(const G& g, Range warps) {
  return G::template holds_per_warp<T> || (g.warp() >= warps.begin && g.warp() < warps.end);
}

template <int Threads, int Capacity>
using TileGroup = Group<Threads <= narrowest_warp ? Reach::Warp : Reach::Block, Threads, Capacity>;
using TeamGroup = Group<Reach::Block, at_run_time, at_run_time>;
using LaneGroup = Group<Reach::Lanes, at_run_time, at_run_time>;

}  // namespace teamprim::detail::gpu
