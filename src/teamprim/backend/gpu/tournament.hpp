// Tournament selection of a short row's first k keys, by one warp. Each lane sorts a few
// neighbouring keys, and in each round the lane with the least one gives it up. Among equal keys
// the lowest lane wins, which keeps them in their order.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::gpu {

template <class G, class Key, class Order>
inline constexpr bool plays_tournaments_v = false;
template <int Size, int Capacity, class Key, class Order>
inline constexpr bool plays_tournaments_v<Group<Reach::Warp, Size, Capacity>, Key, Order> =
    has_code_v<Key, Order>;

// Whether this lane's code is the least.
template <class G, class Code>
TEAMPRIM_DETAIL_FN bool has_least(const G& g, Code code) {
  bool least = true;
  each_slot<size_v<Code> / 4>([&](int i) {
    const auto word = static_cast<unsigned>(code >> (8 * size_v<Code> - 32 * (i + 1)));
    least &= reduce_threads(g, least ? word : ~0U, Min{}).value() == word;
  });
  return least;
}

// For k <= 32 and k <= keys.size() <= I * g.size(). A slot without a key has the greatest code.
// Returns false, with nothing done, if such a slot has won a round in place of a key with that
// code.
template <int I, class G, class Keys, class Order, class Put>
TEAMPRIM_DETAIL_FN bool play_tournament(const G& g, const Keys& keys, int k, const Order& order,
                                        const Put& put) {
  static_assert(I <= 8, "a word holds each slot's number in 4 bits");
  using C = Code<ItemOf<Keys>>;
  constexpr C none = ~C{0};
  constexpr C used_bits = none >> 8 * (sizeof(C) - sizeof(ItemOf<Keys>));
  Items<C, I> codes;
  Items<unsigned, I> slots;
  const int real = clamped(keys.size() - g.rank() * I, 0, I);
  each_slot<I>([&](int i) {
    codes[i] = i < real ? detail::code_of(keys[g.rank() * I + i], order) & used_bits : none;
    slots[i] = i;
  });
  each_slot<I>([&](int round) {
    each_slot<I - 1>([&](int i) {
      if (i % 2 != round % 2 || !(codes[i + 1] < codes[i])) return;
      detail::swap_items(codes[i], codes[i + 1]);
      detail::swap_items(slots[i], slots[i + 1]);
    });
  });
  // The rounds that this lane has won, which it writes after the last.
  unsigned won = 0;
  for (int round = 0; round < k; ++round) {
    const bool least = has_least(g, codes[0]);
    if ((g.votes(least) & g.lanes_below()) != 0 || !least) continue;
    won += 1U << round;
    each_slot<I - 1>([&](int i) { codes[i] = codes[i + 1]; });
    codes[I - 1] = none;
  }
  if (g.any(count_ones(won) > real)) return false;
  unsigned numbers = 0;
  each_slot<I>([&](int i) { numbers += slots[i] << 4 * i; });
  TEAMPRIM_DETAIL_NO_UNROLL
  for (; won != 0; won &= won - 1, numbers >>= 4)
    put(count_ones((won - 1) & ~won), g.rank() * I + static_cast<int>(numbers & 15));
  return true;
}

// Calls put(row, place, position in `keys`) for the first k of each of up to 32 rows. Lane i has
// the range of row i. Returns a bit for each row that it has left undone.
template <class G, class Keys, class Order, class Put>
TEAMPRIM_DETAIL_FN unsigned play_tournaments(const G& g, const Keys& keys, int rows, Index64 begin,
                                             Index64 length, int k, const Order& order,
                                             const Put& put) {
  constexpr int many = tuning::tournament_items;
  if (k > tuning::most_tournament_rounds) return ~0U;
  const auto own_length = static_cast<int>(lesser<Index64>(length, many * g.size() + 1));
  unsigned undone = 0;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int i = 0; i < rows; ++i) {
    const Index64 first = g.from_lane(begin, i);
    const auto row = keys.window(first, g.from_lane(own_length, i));
    const int wanted = lesser(k, row.size());
    const auto put_own = [&](int place, int at) { put(i, place, first + at); };
    const bool done = row.size() <= many / 2 * g.size()
                          ? play_tournament<many / 2>(g, row, wanted, order, put_own)
                          : row.size() <= many * g.size() &&
                                play_tournament<many>(g, row, wanted, order, put_own);
    undone |= done ? 0U : 1U << i;
  }
  return undone;
}

}  // namespace teamprim::detail::gpu
