// Stable compaction and partition. A predicate's result moves a counter and decides no branch,
// since random choices would be mispredicted half of the time. Where they are nearly all alike, a
// branch is cheaper.
#pragma once

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/common/zipped.hpp>
#include <teamprim/backend/host/reduce.hpp>

namespace teamprim::detail::host {

template <int I, class Keep, class... T>
TEAMPRIM_DETAIL_FN int keep_items(const Group& /*g*/, int count, const Keep& keep,
                                  Items<T, I>&... tiles) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    const bool chosen = keep(i);
    ((tiles[kept] = tiles[i]), ...);
    kept += chosen ? 1 : 0;
  }
  return kept;
}

template <class T, int I, class Keep>
TEAMPRIM_DETAIL_FN int partition_items(const Group& /*g*/, int count, const Keep& keep,
                                       Items<T, I>& x) {
  Items<T, I> rest;
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    const bool chosen = keep(i);
    rest[i - kept] = x[i];
    x[kept] = x[i];
    kept += chosen ? 1 : 0;
  }
  for (int i = kept; i < count; ++i) x[i] = rest[i - kept];
  return kept;
}

template <class Arrangement, class Out, class T, int I, class Keep>
TEAMPRIM_DETAIL_FN int store_chosen(const Group& /*g*/, const Out& out, const Items<T, I>& x,
                                    int count, const Keep& keep) {
  Items<int, I> chosen;
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    chosen[kept] = i;
    kept += keep(i) ? 1 : 0;
  }
  for (int at = 0, end = lesser(kept, out.size()); at < end; ++at) out.put(at, x[chosen[at]]);
  return kept;
}

// Whether reading an item computes nothing.
template <class In>
inline constexpr bool is_stored_v = is_span_v<In>;
template <class Keys, class Values>
inline constexpr bool is_stored_v<Zipped<Keys, Values>> = is_span_v<Keys>&& is_span_v<Values>;

// Both return `before` plus the number kept.
template <Emits Which, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_by_branches(const In in, Range range, int before, const Keep& keep,
                                          const Emit& emit) {
  for (int at = range.begin; at < range.end; ++at) {
    // A copy of a wide item would be made whether it is kept or not.
    const typename In::value_type& item = in[at];
    if (keep(at, item)) {
      emit(at, item, true, before++);
    } else if constexpr (Which == Emits::All) {
      emit(at, item, false, before);
    }
  }
  return before;
}

template <Emits Which, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_batch(const In in, Range range, int before, const Keep& keep,
                                    const Emit& emit) {
  using T = typename In::value_type;
  constexpr int batch = tuning::select_batch<T>;
  // Wide items are read again, and the others kept at hand.
  constexpr bool rereads = is_stored_v<In> && sizeof(T) > 8 && Which == Emits::Kept;
  [[maybe_unused]] Items<T, rereads ? 1 : batch> items;
  Items<int, batch> chosen;
  [[maybe_unused]] Items<int, batch> rest;
  const int first = range.begin;
  const int count = range.end - first;
  int kept = 0;
  // Without the rest, the kept items are compacted at once, so the next loop reads them in order.
  const auto sift = [&](int i) {
    const std::conditional_t<rereads, const T&, T> item = in[first + i];
    if constexpr (!rereads) items[Which == Emits::All ? i : kept] = item;
    chosen[kept] = i;
    if constexpr (Which == Emits::All) rest[i - kept] = i;
    kept += keep(first + i, item) ? 1 : 0;
  };
  int next = 0;
  for (; count - next >= 8; next += 8) {
    TEAMPRIM_DETAIL_HOST_UNROLL
    for (int k = 0; k < 8; ++k) sift(next + k);
  }
  for (; next < count; ++next) sift(next);
  for (int k = 0; k < kept; ++k) {
    const int at = first + chosen[k];
    if constexpr (rereads) {
      emit(at, T(in[at]), true, before + k);
    } else {
      emit(at, items[Which == Emits::All ? chosen[k] : k], true, before + k);
    }
  }
  if constexpr (Which == Emits::All) {
    for (int k = 0; k < count - kept; ++k)
      emit(first + rest[k], items[rest[k]], false, before + rest[k] - k);
  }
  return before + kept;
}

template <Emits Which, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_range(const In& in, Range range, int before, const Keep& keep,
                                    const Emit& emit) {
  constexpr int batch = tuning::select_batch<typename In::value_type>;
  static_assert(tuning::sampled_items <= batch);
  bool predictable = range.end - range.begin <= tuning::branching_items;
  for (int first = range.begin, count = 0; first < range.end; first += count) {
    count = lesser(first == range.begin && !predictable ? tuning::sampled_items : batch,
                   range.end - first);
    const Range own{first, first + count};
    const int kept = (predictable ? host::select_by_branches<Which>(in, own, before, keep, emit)
                                  : host::select_batch<Which>(in, own, before, keep, emit)) -
                     before;
    predictable = lesser(kept, count - kept) * tuning::predictable_ratio <= count;
    before += kept;
  }
  return before;
}

// Threads have to count what they keep before they can write it, and a predicate runs once for each
// item. So its answers wait in bits.
struct Choices {
  static constexpr int word_bits = 64;
  std::uint64_t* words;

  // Notes keep(i) for i below `count`, and returns how many are true.
  template <class Keep>
  TEAMPRIM_DETAIL_FN int note(int count, const Keep& keep) const {
    int kept = 0;
    for (int first = 0; first < count; first += word_bits) {
      std::uint64_t word = 0;
      for (int bit = 0, end = lesser(word_bits, count - first); bit < end; ++bit) {
        const bool chosen = keep(first + bit);
        word |= std::uint64_t{chosen} << bit;
        kept += chosen ? 1 : 0;
      }
      words[first / word_bits] = word;
    }
    return kept;
  }

  TEAMPRIM_DETAIL_FN bool operator[](int i) const {
    return (words[static_cast<unsigned>(i) / word_bits] >> static_cast<unsigned>(i) % word_bits &
            1U) != 0;
  }
};

// In place, a later thread would overwrite what an earlier one has not yet read, so the first does
// it all.
template <Emits Which, class In, class Keep, class Emit>
KOKKOS_FUNCTION int select_long_row(const Group& g, const In& in, const Keep& keep,
                                    const Emit& emit, Placement placement) {
  if (placement == Placement::InPlace || g.is_alone()) {
    const int kept =
        select_range<Which>(in, Range{0, g.rank() == 0 ? in.size() : 0}, 0, keep, emit);
    return across_threads(g, Fold<int, Sum>(kept), 1, Sum{}, {}).total.value();
  }
  std::uint64_t words[tuning::noted_items / Choices::word_bits];
  const Choices choices{words};
  Fold<int, Sum> kept;
  for (int first = 0, count = 0; first < in.size(); first += count) {
    count = lesser(in.size() - first, g.size() * tuning::noted_items);
    const Range own{first + g.own_range(count).begin, first + g.own_range(count).end};
    const int chosen = choices.note(own.end - own.begin,
                                    [&](int i) { return keep(own.begin + i, in[own.begin + i]); });
    const Prefix<int, Sum> prefix =
        across_threads(g, Fold<int, Sum>(chosen), g.size(), Sum{}, kept);
    select_range<Which>(
        in, own, prefix.before.value(),
        [&](int at, const auto& /*item*/) { return choices[at - own.begin]; }, emit);
    kept = prefix.total;
  }
  return kept.value();
}

// Small enough to be inlined, since a call would cost as much as a short row does.
template <Emits Which, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_row(const Group& g, const In& in, const Keep& keep, const Emit& emit,
                                  Placement placement = Placement::Apart) {
  if (g.is_alone() && in.size() <= tuning::branching_items)
    return host::select_by_branches<Which>(in, Range{0, in.size()}, 0, keep, emit);
  return host::select_long_row<Which>(g, in, keep, emit, placement);
}

}  // namespace teamprim::detail::host
