// The host's thread groups. A tile and a set of lanes belong to one thread; a user's OpenMP team
// may have several.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/host/tuning.hpp>
#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/range.hpp>

namespace teamprim::detail::host {

// The member's type is erased, so Serial, OpenMP and lanes share one copy of each algorithm.
class Group {
 public:
  TEAMPRIM_DETAIL_FN explicit Group(char* scratch = nullptr) : scratch_(scratch) {}

  template <class Member>
  TEAMPRIM_DETAIL_FN Group(const Member& member, char* scratch)
      : scratch_(scratch),
        member_(&member),
        barrier_(&barrier<Member>),
        rank_(member.team_rank()),
        size_(member.team_size()) {}

  TEAMPRIM_DETAIL_FN int rank() const { return rank_; }
  TEAMPRIM_DETAIL_FN int size() const { return size_; }
  // The usual case, and the one in which rows are short enough for every instruction to count.
  TEAMPRIM_DETAIL_FN bool is_alone() const { return __builtin_expect(size_ == 1, 1); }
  TEAMPRIM_DETAIL_FN void sync() const {
    if (!is_alone()) barrier_(member_);
  }
  template <class T = char>
  TEAMPRIM_DETAIL_FN T* scratch() const {
    return static_cast<T*>(static_cast<void*>(scratch_));
  }

  // Threads take consecutive ranges of equal length, so only the last ones can be short or empty.
  TEAMPRIM_DETAIL_FN int merge_grain(int count, int /*bytes*/ = 1) const {
    return is_alone() ? count : ceil_div(count, size_);
  }
  TEAMPRIM_DETAIL_FN Range own_range(int count) const {
    if (is_alone()) return {0, count};
    const int grain = merge_grain(count);
    return {lesser(count, rank_ * grain), lesser(count, (rank_ + 1) * grain)};
  }
  TEAMPRIM_DETAIL_FN int ranges(int count) const {
    return is_alone() || count == 0 ? lesser(count, 1) : ceil_div(count, merge_grain(count));
  }
  template <class F>
  TEAMPRIM_DETAIL_FN void share(int count, const F& f) const {
    const Range own = own_range(count);
    for (int i = own.begin; i < own.end; ++i) f(i);
  }
  template <class In, class F>
  TEAMPRIM_DETAIL_FN void share_items(const In& in, const F& f) const {
    share(in.size(), [&](int i) { f(i, in[i]); });
  }
  TEAMPRIM_DETAIL_FN bool are_all_short(std::uint64_t /*longest*/) const {
    sync();
    return false;
  }

  template <class T>
  TEAMPRIM_DETAIL_FN T fetch_add(T* address, T value) const {
    if (!is_alone()) return Kokkos::atomic_fetch_add(address, value);
    const T old = *address;
    *address = Sum{}(old, value);
    return old;
  }
  TEAMPRIM_DETAIL_FN void add_word(std::int64_t* word, std::int64_t amount) const {
    fetch_add(word, amount);
  }
  template <class F>
  TEAMPRIM_DETAIL_FN void narrowed(int /*count*/, const F& f) const {
    if (rank_ == 0) f(Group());
  }
  // In place, a later thread would overwrite what an earlier one has not yet read.
  template <class F>
  TEAMPRIM_DETAIL_FN void for_placement(Placement placement, const F& f) const {
    const bool alone = placement == Placement::InPlace;
    if (!alone || rank_ == 0) f(alone ? Group(scratch_) : *this);
  }
  TEAMPRIM_DETAIL_FN int partials() const { return size_; }

 private:
  template <class Member>
  TEAMPRIM_DETAIL_FN static void barrier(const void* member) {
    static_cast<const Member*>(member)->team_barrier();
  }

  char* scratch_;
  const void* member_ = nullptr;
  void (*barrier_)(const void*) = nullptr;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace teamprim::detail::host
