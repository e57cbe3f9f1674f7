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

// Which lanes have the least code, of those that take part.
template <class G, class Code>
TEAMPRIM_DETAIL_FN bool has_least(const G& g, Code code, bool takes_part) {
  each_slot<size_v<Code> / 4>([&](int i) {
    const auto word = static_cast<unsigned>(code >> (8 * size_v<Code> - 32 * (i + 1)));
    takes_part &= reduce_threads(g, takes_part ? word : ~0U, Min{}).value() == word;
  });
  return takes_part;
}

// Calls put(place, position), for k <= keys.size() <= I * g.size() and 0 < k <= 32.
template <int I, class G, class Keys, class Order, class Put>
TEAMPRIM_DETAIL_FN void play_tournament(const G& g, const Keys& keys, int k, const Order& order,
                                        const Put& put) {
  static_assert(I <= 8, "a word holds each slot's number in 4 bits");
  using C = Code<ItemOf<Keys>>;
  Items<C, I> codes;
  Items<unsigned, I> slots;
  int left = clamped(keys.size() - g.rank() * I, 0, I);
  each_slot<I>([&](int i) {
    codes[i] = i < left ? detail::code_of(keys[g.rank() * I + i], order) : ~C{0};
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
  TEAMPRIM_DETAIL_NO_UNROLL
  for (unsigned round = 1, end = 2U << (k - 1); round != end; round *= 2) {
    const bool least = has_least(g, codes[0], left > 0);
    if ((g.votes(least) & g.lanes_below()) != 0 || !least) continue;
    won |= round;
    --left;
    each_slot<I - 1>([&](int i) { codes[i] = codes[i + 1]; });
  }
  unsigned numbers = 0;
  each_slot<I>([&](int i) { numbers |= slots[i] << 4 * i; });
  TEAMPRIM_DETAIL_NO_UNROLL
  for (; won != 0; won &= won - 1, numbers >>= 4)
    put(count_ones((won - 1) & ~won), g.rank() * I + static_cast<int>(numbers & 15));
}

// Returns false, with nothing done, if the row or k is too large.
template <class G, class Keys, class Order, class Put>
TEAMPRIM_DETAIL_FN bool top_by_tournament(const G& g, const Keys& keys, int k, const Order& order,
                                          const Put& put) {
  constexpr int many = tuning::tournament_items;
  if (k > tuning::most_tournament_rounds || keys.size() > many * g.size()) return false;
  if (k == 0) return true;
  if (keys.size() <= many / 2 * g.size()) {
    play_tournament<many / 2>(g, keys, k, order, put);
  } else {
    play_tournament<many>(g, keys, k, order, put);
  }
  return true;
}

}  // namespace teamprim::detail::gpu
