// A stable merge on one thread. A streak from one input is copied. Inputs that alternate in a
// pattern are merged by branches, which the processor predicts, and all others without. Each such
// step waits for the one before it, so a long merge is cut along its merge path into pieces that
// take turns.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/host/tuning.hpp>

namespace teamprim::detail::host {

// Goes through an array, since compilers turn a conditional back into a branch.
template <class T>
TEAMPRIM_DETAIL_FN T pick(int which, const T& first, const T& second) {
  if constexpr (sizeof(T) <= sizeof(void*)) {
    const T both[] = {first, second};
    return both[which];
  } else {
    const T* const both[] = {&first, &second};
    return *both[which];
  }
}

// The inputs and the output have `keys` and `values`. Every item is written once, whatever the
// order says.
template <class A, class B, class Out, class Order>
struct Merger {
  using Key = ItemOf<decltype(A::keys)>;
  using Value = ItemOf<decltype(A::values)>;
  using Index = decltype(std::declval<const A&>().keys.size());
  static constexpr int streak = tuning::merge_streak;

  // What is left of a piece: [i, a_end) of a, and [j, b_end) of b.
  struct Piece {
    Index i, j, a_end, b_end;
    TEAMPRIM_DETAIL_FN Index shorter_side() const { return lesser(a_end - i, b_end - j); }
  };

  A a;
  B b;
  Out out;
  Order order;

  // So many `others` of the other input go before the item.
  template <class In>
  TEAMPRIM_DETAIL_FN void move(const In& in, Index at, Index others) const {
    out.keys.put(at + others, in.keys[at]);
    out.values.put(at + others, in.values[at]);
  }

  template <class In>
  TEAMPRIM_DETAIL_FN void copy(const In& in, Index& at, Index end, Index others) const {
    for (Index i = at; i < end; ++i) move(in, i, others);
    at = end;
  }

  TEAMPRIM_DETAIL_FN bool b_leads(Index i, Index j) const {
    return order(Key(b.keys[j]), Key(a.keys[i]));
  }

  TEAMPRIM_DETAIL_FN bool copies_streak(Piece& p) const {
    if (p.a_end - p.i >= streak && !b_leads(p.i + streak - 1, p.j)) {
      copy(a, p.i, p.i + streak, p.j);
    } else if (p.b_end - p.j >= streak && b_leads(p.i, p.j + streak - 1)) {
      copy(b, p.j, p.j + streak, p.i);
    } else {
      return false;
    }
    return true;
  }

  // Returns 1 for an item of b, and 0 for one of a.
  TEAMPRIM_DETAIL_FN int step(Index& i, Index& j) const {
    const Key& head_a = a.keys[i];
    const Key& head_b = b.keys[j];
    const int from_b = static_cast<bool>(order(head_b, head_a));
    out.keys.put(i + j, host::pick(from_b, head_a, head_b));
    if constexpr (has_value_v<Value>)
      out.values.put(i + j, host::pick<Value>(from_b, a.values[i], b.values[j]));
    j += from_b;
    i += 1 - from_b;
    return from_b;
  }

  static_assert(tuning::least_cut_merge >= 64);
  // Takes 64 steps, and returns whether their choices nearly repeat with a short period.
  TEAMPRIM_DETAIL_FN bool shows_pattern(Piece& p) const {
    std::uint64_t choices = 0;
    for (int k = 0; k < 64; ++k) choices = choices << 1 | static_cast<unsigned>(step(p.i, p.j));
    for (int period = 1; period <= streak; ++period) {
      std::uint64_t misses = (choices ^ choices >> period) << period;
      for (int k = 0; k < tuning::pattern_misses; ++k) misses &= misses - 1;
      if (misses == 0) return true;
    }
    return false;
  }

  template <bool Branches>
  TEAMPRIM_DETAIL_FN void finish(Piece p) const {
    for (Index steps = 0; (steps = lesser<Index>(streak, p.shorter_side())) > 0;) {
      if (copies_streak(p)) continue;
      for (; steps > 0; --steps) {
        if constexpr (!Branches) {
          step(p.i, p.j);
        } else if (b_leads(p.i, p.j)) {
          move(b, p.j++, p.i);
        } else {
          move(a, p.i++, p.j);
        }
      }
    }
    copy(a, p.i, p.a_end, p.j);
    copy(b, p.j, p.b_end, p.i);
  }

  // Cuts so many outputs from the front of `rest`.
  TEAMPRIM_DETAIL_FN Piece cut(Piece& rest, Index outputs) const {
    const Index from_a =
        detail::merge_path(a.keys.sub(rest.i, rest.a_end - rest.i),
                           b.keys.sub(rest.j, rest.b_end - rest.j), outputs, order);
    const Piece front{rest.i, rest.j, rest.i + from_a, rest.j + outputs - from_a};
    rest.i = front.a_end;
    rest.j = front.b_end;
    return front;
  }

  // Until a piece runs short.
  TEAMPRIM_DETAIL_FN void take_turns(Piece (&pieces)[tuning::merge_pieces]) const {
    for (;;) {
      bool copied = false;
      for (Piece& p : pieces) {
        if (p.shorter_side() < streak) return;
        copied = copies_streak(p) || copied;
      }
      if (copied) continue;
      Index i[tuning::merge_pieces];
      Index j[tuning::merge_pieces];
      for (int k = 0; k < tuning::merge_pieces; ++k) {
        i[k] = pieces[k].i;
        j[k] = pieces[k].j;
      }
      for (int turn = 0; turn < streak; ++turn) {
        TEAMPRIM_DETAIL_HOST_UNROLL
        for (int k = 0; k < tuning::merge_pieces; ++k) step(i[k], j[k]);
      }
      for (int k = 0; k < tuning::merge_pieces; ++k) {
        pieces[k].i = i[k];
        pieces[k].j = j[k];
      }
    }
  }

  TEAMPRIM_DETAIL_FN void merge() const {
    Piece rest{0, 0, a.keys.size(), b.keys.size()};
    if constexpr (sizeof(Key) + sizeof(Value) > tuning::branchless_bytes) {
      finish<true>(rest);
    } else if (rest.shorter_side() < tuning::least_cut_merge) {
      finish<false>(rest);
    } else if (shows_pattern(rest)) {
      finish<true>(rest);
    } else {
      const Index outputs = (rest.a_end - rest.i + rest.b_end - rest.j) / tuning::merge_pieces;
      Piece pieces[tuning::merge_pieces];
      for (int k = 0; k < tuning::merge_pieces; ++k)
        pieces[k] = k + 1 < tuning::merge_pieces ? cut(rest, outputs) : rest;
      take_turns(pieces);
      for (const Piece& piece : pieces) finish<false>(piece);
    }
  }
};

template <class A, class B, class Out, class Order>
TEAMPRIM_DETAIL_FN void merge_alone(const A& a, const B& b, const Out& out, const Order& order) {
  Merger<A, B, Out, Order>{a, b, out, order}.merge();
}

}  // namespace teamprim::detail::host
