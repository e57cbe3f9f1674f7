// The items that a move reads or writes. stage() gives a group those of its range, as a functor of
// the place in the range, and item() gives a single one. A negative item means that nothing moves.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/backend/common/view/site.hpp>
#include <teamprim/backend/host/view/move.hpp>

namespace teamprim::detail {

// The most items that a group stages.
inline constexpr int longest_staged_range = 1024;

struct Staged {
  const Index64* items;
  TEAMPRIM_DETAIL_FN Index64 operator()(int k) const { return items[k]; }
};

// All items from `first` on.
struct Unlisted {
  static constexpr bool is_listed = false;
  Index64 first;

  TEAMPRIM_DETAIL_FN Index64 item(Index64 k) const { return first + k; }

  template <int Batch, class G>
  TEAMPRIM_DETAIL_FN Consecutive stage(const G& /*g*/, Index64* /*room*/, Index64 start,
                                       int /*count*/) const {
    return {first + start};
  }
};

// Checks on an index. Each returns the item, or stops.
struct Inbounds {
  Index64 items;
  CarriedSite site;
  Index64 first = 0;  // the item that the index 0 names

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 index) const {
    if (static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(items)) return first + index;
    site.stop("the index # in $ is outside the array's # items, which count from 0.", index, items);
    return -1;
  }
};

// For indices that a kernel before has checked, and where -1 stands for none.
struct Known {
  Index64 items;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 index) const { return index < items ? index : -1; }
};

template <class Indices, class Check>
struct Listed {
  static_assert(is_integral_v<ItemOf<Indices>>, "teamprim: indices are integers.");
  static constexpr bool is_listed = true;
  Indices indices;
  Check check;

  TEAMPRIM_DETAIL_FN Index64 item(Index64 k) const {
    return check(static_cast<Index64>(indices[k]));
  }

  template <int Batch, class G>
  TEAMPRIM_DETAIL_FN auto stage(const G& g, [[maybe_unused]] Index64* room, Index64 start,
                                int count) const {
    const auto own = indices.window(start, count);
    if constexpr (std::is_same_v<Check, Inbounds> && std::is_same_v<G, host::Group> &&
                  lies_in_memory_v<Indices>) {
      if (!host::all_below(own, check.items)) stage_checked<Batch>(g, room, own, count);  // stops
      return host::Unstaged<std::remove_const_t<decltype(own)>>{own, check.first};
    } else {
      return stage_checked<Batch>(g, room, own, count);
    }
  }

  // The checks follow a batch of reads, since a branch for each would keep those apart.
  template <int Batch, class G, class Window>
  TEAMPRIM_DETAIL_FN Staged stage_checked(const G& g, Index64* room, const Window& own,
                                          int count) const {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int base = g.rank(); base < count; base += Batch * g.size()) {
      Index64 x[Batch] = {};
      TEAMPRIM_DETAIL_UNROLL
      for (int i = 0; i < Batch; ++i) {
        if (const int k = base + i * g.size(); k < count) x[i] = static_cast<Index64>(own[k]);
      }
      TEAMPRIM_DETAIL_UNROLL
      for (int i = 0; i < Batch; ++i) {
        if (const int k = base + i * g.size(); k < count) room[k] = check(x[i]);
      }
    }
    return {room};
  }
};

template <class Indices, class Check>
Listed<Indices, Check> listed(const Indices& indices, const Check& check) {
  return {indices, check};
}

// The longest list for which item() serves.
template <class End>
inline constexpr int most_unstaged = 1 << 30;

// Above 0 if the kernel that moves the items also looks for an index that is listed twice.
template <class End>
inline constexpr int repeat_check_bytes = 0;

// Above 0 for sources that a group works out: in this much scratch behind the room for their
// longest range, and in that of its own algorithms.
template <class End>
inline constexpr int planning_bytes = 0;

}  // namespace teamprim::detail
