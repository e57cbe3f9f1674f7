// A stable sort of keys with a code, at nearly the price of sorting 32-bit words.
//
// Each word holds the leading bits of the key's distance from the least key, and below them its position. Sorting the
// words is the whole sort if the keys' range fits. Otherwise only keys that share their leading bits can be out of
// order. Usually those are few, and swaps between neighbours repair them; crowds of them go to the merge sort.
#pragma once

#include <teamprim/backend/cuda/adjacent.hpp>
#include <teamprim/backend/cuda/merge_sort.hpp>
#include <teamprim/backend/cuda/reduce.hpp>
#include <teamprim/backend/cuda/sort_network.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::cuda {

// Returns whether the tile is sorted. Either way equal keys keep their order.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN bool repair_order(const G& g, Items<Key, I>& keys, Items<int, I>& origins, int count, bool crowded,
                                     const Order& order) {
  const int real = count - g.rank() * I;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int round = 0;; ++round) {
    const auto left = from_neighbour<Side::Left>(g, Ranked<Key>{keys[I - 1], origins[I - 1]});
    bool take_left = g.rank() > 0 && real > 0 && order(keys[0], left.key);
    bool disorder = take_left;
    each_slot<I - 1>([&](int i) { disorder |= i + 1 < real && order(keys[i + 1], keys[i]); });
    if (!g.any(disorder)) return true;
    if (round == tuning::repair_rounds || (round == 0 && g.any(disorder && crowded))) return false;

    const auto right = from_neighbour<Side::Right>(g, Ranked<Key>{keys[0], origins[0]});
    bool take_right = real > I && order(right.key, keys[I - 1]);
    // A thread's only item cannot go both ways.
    if constexpr (I == 1) ((g.rank() + round) % 2 == 0 ? take_left : take_right) = false;
    if (take_left) {
      keys[0] = left.key;
      origins[0] = left.position;
    }
    if (take_right) {
      keys[I - 1] = right.key;
      origins[I - 1] = right.position;
    }
    for (bool moved = disorder || take_right; moved;) moved = swap_neighbours(keys, origins, real, order);
  }
}

template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void prefix_sort(const G& g, Items<Key, I>& keys, Items<int, I>& origins, int count,
                                    const Order& order) {
  using C = Code<Key>;
  Fold<C, Min> low;
  Fold<C, Max> high;
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const C code = code_of(keys[i], order);
    low.add(Min{}, code);
    high.add(Max{}, code);
  });
  const C least = reduce_threads(g, low.value(), Min{}).value();
  const C range = reduce_threads(g, high.value(), Max{}).value() - least;
  const int position_bits = bit_width(static_cast<std::uint32_t>(larger(count - 1, 1)));
  const int dropped_bits = larger(0, bit_width(range) + position_bits - 32);

  Items<unsigned, I> words;
  each_slot<I>([&](int i) { words[i] = ~0U; });
  each_item<Blocked, I>(g, count, [&](int i, int at) {
    words[i] = (static_cast<unsigned>((code_of(keys[i], order) - least) >> dropped_bits) << position_bits) + at;
  });
  sort_words(g, words, ceil_div(count, I));

  each_slot<I>([&](int i) { origins[i] = static_cast<int>(words[i] & ((1U << position_bits) - 1)); });
  const bool crowded = I >= 8 && (words[0] ^ words[I - 1]) >> position_bits == 0;
  route(g, keys, count, BlockOf{g.rank()}, [&](int i) { return origins[i]; });
  if (g.together(dropped_bits > 0) && !repair_order(g, keys, origins, count, crowded, order)) {
    comparison_sort(g, keys, origins, count, order);
  }
}

}  // namespace teamprim::detail::cuda
