// Stable compaction and partition. A predicate's result moves a counter and decides no branch,
// since random choices would be mispredicted half of the time.
#pragma once

#include <teamprim/backend/common/modes.hpp>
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

// Returns `before` plus the number kept.
template <Emits Which, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_range(const In& in, Range range, int before, const Keep& keep,
                                    const Emit& emit) {
  using T = typename In::value_type;
  constexpr int batch = tuning::select_batch<T>;
  Items<T, batch> items;
  Items<int, batch> chosen;
  [[maybe_unused]] Items<int, batch> rest;
  for (int first = range.begin; first < range.end; first += batch) {
    const int count = lesser(batch, range.end - first);
    int kept = 0;
    // Without the rest, the kept items are compacted at once, so the next loop reads them in order.
    TEAMPRIM_DETAIL_HOST_UNROLL
    for (int i = 0; i < count; ++i) {
      const T item = in[first + i];
      items[Which == Emits::All ? i : kept] = item;
      chosen[kept] = i;
      if constexpr (Which == Emits::All) rest[i - kept] = i;
      kept += keep(first + i, item) ? 1 : 0;
    }
    for (int k = 0; k < kept; ++k)
      emit(first + chosen[k], items[Which == Emits::All ? chosen[k] : k], true, before + k);
    if constexpr (Which == Emits::All) {
      for (int k = 0; k < count - kept; ++k)
        emit(first + rest[k], items[rest[k]], false, before + rest[k] - k);
    }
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
TEAMPRIM_DETAIL_FN int select_row(const Group& g, const In& in, const Keep& keep, const Emit& emit,
                                  Placement placement = Placement::Apart) {
  if (placement == Placement::InPlace || g.size() == 1) {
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

}  // namespace teamprim::detail::host
