// The first k of a row's sorted order, for a k above what the scratch holds.
//
// Radix select finds the k-th key without moving any. For keys without a code, quickselect does:
// each pass counts the keys up to a pivot, and draws the next pivot from either side. The positions
// of the first k then go to the output, and are sorted there.

#pragma once

#include <cstdint>

#include <teamprim/backend/common/borrowed.hpp>
#include <teamprim/backend/common/radix_select.hpp>
#include <teamprim/backend/common/sort.hpp>
#include <teamprim/backend/common/top_k.hpp>
#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/select.hpp>

namespace teamprim::detail::gpu {

// The position of the k-th key, for 0 < k <= keys.size().
template <class G, class Keys, class Order>
TEAMPRIM_DETAIL_FN int select_kth(const G& g, const Keys& keys, int k, const Order& order) {
  using Entry = Ranked<ItemOf<Keys>>;
  const auto entry = [&](int at) { return Entry{keys[at], at}; };
  // The k-th key lies between these two, where they are not -1.
  int low = -1;
  int high = -1;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int pivot = keys.size() / 2, pass = 1;; ++pass) {
    const Entry middle = entry(pivot);
    const Entry ends[] = {entry(larger(low, 0)), entry(larger(high, 0))};
    int before = 0;
    // The key with the least lot on each side, as its lot above its position.
    Fold<std::uint64_t, Min> left;
    Fold<std::uint64_t, Min> right;
    g.share(keys.size(), [&](int at) {
      if (at == pivot) return;
      const Entry own = entry(at);
      const bool is_left = ranks_before(own, middle, order);
      before += is_left ? 1 : 0;
      const std::uint64_t lot =
          std::uint64_t{scrambled(scrambled(at) + pass)} << 32 | static_cast<std::uint32_t>(at);
      if (is_left && at != low && (low < 0 || ranks_before(ends[0], own, order)))
        left.add(Min{}, lot);
      if (!is_left && at != high && (high < 0 || ranks_before(own, ends[1], order)))
        right.add(Min{}, lot);
    });
    before = group_sum(g, before);
    if (before == k - 1) return pivot;
    (before < k ? low : high) = pivot;
    pivot = static_cast<int>(
        reduce_threads(g, before < k ? right.value() : left.value(), Min{}).value());
    require_consistent_order(pivot >= 0 && pass < tuning::most_quickselect_passes);
  }
}

template <class Key>
struct RadixScratch {
  using Bounds = Bracket<Code<Key>, 8, int>;
  SeenCodes<Code<Key>> seen;
  int sums[Bounds::blocks];
  int counts[Bounds::digits];
};

template <class Key, class Order>
TEAMPRIM_DETAIL_FN bool selects_by_radix(const RowScratch& scratch) {
  return has_code_v<Key, Order> && scratch.bytes >= size_v<RadixScratch<Key>>;
}

// A bracket that reaches exactly k keys.
template <class G, class Keys, class Order>
TEAMPRIM_DETAIL_FN auto bracket_kth(const G& g, char* memory, const Keys& keys, int k,
                                    const Order& order) {
  using Key = ItemOf<Keys>;
  using Bounds = typename RadixScratch<Key>::Bounds;
  auto& scratch = *static_cast<RadixScratch<Key>*>(static_cast<void*>(memory));
  Bounds bracket = Bounds::around(detail::code_of(keys[0], order), 8 * size_v<Key>, keys.size());
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int pass = 0; bracket.reach() > k; ++pass) {
    require_consistent_order(pass < size_v<Key> + size_v<int>);
    g.share(Bounds::digits, [&](int digit) { scratch.counts[digit] = 0; });
    if (g.rank() == 0) scratch.seen = {};
    g.sync();
    bracket.count(g, scratch.counts, &scratch.seen, [&](const auto& take) {
      g.share(keys.size(), [&](int at) { take(detail::code_of(keys[at], order), at); });
    });
    g.sync();
    bracket = bracket.narrowed(g, scratch.counts, scratch.seen, k, scratch.sums);
  }
  return bracket;
}

// Lists the positions of the first k keys, rising.
template <class G, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN void list_first(const G& g, [[maybe_unused]] const RowScratch& scratch,
                                   const Keys& keys, const Indices& indices, const Order& order) {
  using Key = ItemOf<Keys>;
  const int k = indices.size();
  const auto list_if = [&](const auto& is_chosen) {
    const auto list = [&](int at, bool /*chosen*/, bool /*kept*/, int place) {
      if (place < k) indices.put(place, at);
    };
    require_consistent_order(select_row<Emits::Kept>(
                                 g, reader(keys.size(), is_chosen),
                                 [](int /*at*/, bool flag) { return flag; }, list) == k);
  };
  if constexpr (has_code_v<Key, Order>) {
    if (selects_by_radix<Key, Order>(scratch)) {
      const auto bracket = bracket_kth(g, scratch.start, keys, k, order);
      return list_if([&](int at) { return bracket.reaches(detail::code_of(keys[at], order), at); });
    }
  }
  const int last = k < keys.size() ? select_kth(g, keys, k, order) : -1;
  list_if([&](int at) {
    return last < 0 || at == last ||
           ranks_before(Ranked<Key>{keys[at], at}, Ranked<Key>{keys[last], last}, order);
  });
}

// Inlined, it would slow the search for a small k by a tenth.
template <class G, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_COLD void top_in_place(const G& g, const RowScratch& scratch, const Keys& keys,
                                       const Indices& indices, const Order& order) {
  using Entry = Ranked<ItemOf<Keys>>;
  const int k = indices.size();
  list_first(g, scratch, keys, indices, order);
  Entry* const entries = static_cast<Entry*>(static_cast<void*>(scratch.start));
  const int sublist = floor_pow2(scratch.bytes / size_v<Entry>);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < k; first += sublist) {
    const int count = lesser(sublist, k - first);
    g.sync();
    g.share(count, [&](int i) {
      const auto at = static_cast<int>(indices[first + i]);
      entries[i] = Entry{keys[at], at};
    });
    sort_ranked(g, entries, count, order);
    g.share(count, [&](int i) { indices.put(first + i, entries[i].position); });
  }
  merge_index_sublists(g, scratch, keys, indices, sublist, order);
}

// Returns false, with nothing done, if top_k_row is the better way. A sink cannot be read, so its
// indices wait on the heap.
template <class G, class Keys, class Out, class Order>
TEAMPRIM_DETAIL_FN bool top_many(const G& g, const RowScratch& scratch, const Keys& keys, int k,
                                 const Out& out, const Order& order) {
  const bool by_radix = selects_by_radix<ItemOf<Keys>, Order>(scratch) && is_span_v<Out>;
  const int most_passes =
      by_radix ? tuning::passes_beside_radix<is_span_v<Keys>> : tuning::most_top_k_passes;
  if (top_k_passes<ItemOf<Keys>>(scratch, keys.size(), k) <= most_passes) return false;
  if constexpr (is_span_v<Out>) {
    top_in_place(g, scratch, keys, out.sub(0, k), order);
  } else {
    const Borrowed<G, int> memory(g, static_cast<std::size_t>(k));
    if (memory.data() == nullptr) return false;
    top_in_place(g, scratch, keys, Span<int>{memory.data(), k}, order);
    g.sync();
    g.share(k, [&](int i) { out.put(i, memory.data()[i]); });
  }
  return true;
}

}  // namespace teamprim::detail::gpu
