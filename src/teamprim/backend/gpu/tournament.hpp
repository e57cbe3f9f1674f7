// Tournament selection of a short row's first k keys, by one warp, on the words of prefix_sort.hpp:
// a key's leading bits above its position.
//
// 1. Each lane sorts its words.
// 2. In each round, every lane offers its first word. The least of those wins, and its lane moves
//    it to scratch.
// 3. If the words have dropped bits and two of the first share the rest, the winners' keys show
//    whether that mattered.
#pragma once

#include <teamprim/backend/common/view/table.hpp>
#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/sort_network.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::gpu {

template <class G, class Key, class Order>
inline constexpr bool plays_tournaments_v = false;
template <int Size, int Capacity, class Key, class Order>
inline constexpr bool plays_tournaments_v<Group<Reach::Warp, Size, Capacity>, Key, Order> =
    has_code_v<Key, Order>;

// Whether the winners are in order, and no other key comes before the last of them.
template <class G, class C, int I>
TEAMPRIM_DETAIL_FN bool are_true_winners(const G& g, const Items<C, I>& codes, int count, C winner,
                                         int k) {
  const C last = g.from_lane(winner, k - 1);
  const C before = g.from_below(winner, 1);
  // The keys before the last winner that are none themselves, and the winners out of order.
  int missed = g.rank() < k ? (winner < before ? 1 : 0) - (winner < last ? 1 : 0) : 0;
  each_slot<I>(
      [&](int i) { missed += is_real<Striped, I>(g, i, count) && codes[i] < last ? 1 : 0; });
  return reduce_threads(g, missed, Sum{}).value() == 0;
}

// For 0 < k <= g.size() and k <= keys.size() <= I * g.size(). Returns false, with nothing done, if
// the words cannot tell the first keys apart. It takes k + 1 words of scratch.
template <int I, class G, class Keys, class Order, class Put>
TEAMPRIM_DETAIL_FN bool play_tournament(const G& g, const Keys& keys, int k, const Order& order,
                                        const Put& put) {
  using C = Code<ItemOf<Keys>>;
  constexpr int position_bits = log2_ceil(I * G::fixed_size);
  Items<C, I> codes;
  each_slot<I>([&](int i) {
    codes[i] = is_real<Striped, I>(g, i, keys.size())
                   ? detail::code_of(keys[position<Striped, I>(g, i)], order)
                   : C{};
  });
  auto low = static_cast<C>(~C{});
  C high{};
  each_slot<I>([&](int i) {
    if (is_real<Striped, I>(g, i, keys.size())) low = lesser(low, codes[i]);
    high = larger(high, codes[i]);
  });
  const C least = reduce_threads(g, low, Min{}).value();
  const C range = reduce_threads(g, high, Max{}).value() - least;
  const int dropped_bits = larger(0, bit_width(range) + position_bits - 32);
  // Positions keep all words distinct, also those past the end.
  Items<unsigned, I> words;
  each_slot<I>([&](int i) {
    const auto prefix = static_cast<unsigned>((codes[i] - least) >> dropped_bits);
    words[i] = ((is_real<Striped, I>(g, i, keys.size()) ? prefix : ~0U) << position_bits) +
               position<Striped, I>(g, i);
  });
  sort_in_thread<WordOrder::Unordered>(words);
  // One more round finds the runner-up.
  auto* const winners = g.template scratch<unsigned>();
  for (int round = 0; round <= k; ++round) {
    if (words[0] == reduce_threads(g, words[0], Min{}).value()) {
      winners[round] = words[0];
      each_slot<I - 1>([&](int i) { words[i] = words[i + 1]; });
      words[I - 1] = ~0U;
    }
  }
  g.sync();
  const int place = lesser(g.rank(), k - 1);
  const unsigned kept = winners[place];
  const bool ties = (kept ^ winners[place + 1]) >> position_bits == 0;
  g.sync();
  const auto at = static_cast<int>(kept & ((1U << position_bits) - 1));
  if (dropped_bits > 0 && g.any(ties) &&
      !are_true_winners(g, codes, keys.size(), detail::code_of(keys[at], order), k))
    return false;
  if (g.rank() < k) put(g.rank(), at);
  return true;
}

// Row `first_row` + i of the table gets the positions of the first keys of a range, which lane i
// has, for up to 32 `rows`. Returns a bit for each row that it has left undone. It takes a byte of
// scratch for each entry, since neighbouring rows of a table by columns are best written together.
template <class G, class Keys, class Index, class Order>
TEAMPRIM_DETAIL_FN unsigned play_tournaments(const G& g, const Keys& keys, LongRange own,
                                             const Table<Index>& table, Index64 first_row, int rows,
                                             const Order& order) {
  constexpr int many = tuning::tournament_items;
  static_assert(many * G::fixed_size <= 256);
  const auto k = static_cast<int>(table.width);
  constexpr int winners_bytes = (G::fixed_size + 1) * size_v<unsigned>;
  if (k > g.size() || winners_bytes + rows * k > G::capacity) return ~0U;
  const auto own_length = static_cast<int>(lesser<Index64>(own.size(), many * g.size() + 1));
  const bool by_columns = table.is_by_columns();
  auto* const staged = g.template scratch<std::uint8_t>() + winners_bytes;
  const Index64 begin = g.from_lane(own.begin, 0);
  const auto all = keys.sub(begin, g.from_lane(own.end, rows - 1) - begin);
  constexpr int stretch = tuning::tournament_prefetch / size_v<ItemOf<Keys>>;
  unsigned undone = 0;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int i = 0, stretches = 0, lead = 0; i < rows; ++i) {
    if (lead < stretch / 2) {
      prefetch_ahead(g, all, stretches++, stretch, 0);
      lead += stretch;
    }
    const Index64 first = g.from_lane(own.begin, i);
    const auto row = keys.window(first, g.from_lane(own_length, i));
    const int wanted = lesser(k, row.size());
    if (wanted == 0) continue;
    const auto put = [&](int place, int at) {
      if (by_columns) {
        staged[place * rows + i] = static_cast<std::uint8_t>(at);
      } else {
        table.put(first_row + i, place, first + at);
      }
    };
    const bool done =
        row.size() <= many / 2 * g.size()
            ? play_tournament<many / 2>(g, row, wanted, order, put)
            : row.size() <= many * g.size() && play_tournament<many>(g, row, wanted, order, put);
    undone |= done ? 0U : 1U << i;
    lead -= done ? row.size() : 0;
  }
  g.sync();
  if (by_columns && g.rank() < rows && (undone >> g.rank() & 1U) == 0) {
    for (int place = 0; place < lesser(k, own_length); ++place)
      table.put(first_row + g.rank(), place, own.begin + staged[place * rows + g.rank()]);
  }
  g.sync();
  return undone;
}

}  // namespace teamprim::detail::gpu
