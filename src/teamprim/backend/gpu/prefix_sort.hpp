// Prefix sort: a stable sort of keys with a code, at nearly the price of sorting 32-bit words. It
// is a sort on abbreviated keys, with the bitonic network for the words.
//
//   key - least key   | leading bits | dropped bits |
//   word              | leading bits | position |
//
// Invariant: once the words are sorted, only keys that share their leading bits, a bucket, can be
// out of order, and equal keys are in input order.
//
// 1. Sort the words, and fetch each key from the position in its word. If no bits were dropped,
//    that is all.
// 2. Repair the buckets, which are usually small, by odd-even transposition.
// 3. If that takes too long, make words of the bucket's number and the next bits that differ, and
//    start again. For heavy-tailed keys, try the leading bits of their logarithms first.
#pragma once

#include <teamprim/backend/gpu/adjacent.hpp>
#include <teamprim/backend/gpu/merge_sort.hpp>
#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/sort_network.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::gpu {

// Returns whether the tile is sorted. Either way equal keys keep their order.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN bool repair_order(const G& g, Items<Key, I>& keys, Items<int, I>& origins,
                                     int count, bool many_ties, const Order& order) {
  const int real = count - g.rank() * I;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int round = 0;; ++round) {
    const auto left = from_neighbour<Side::Left>(g, Ranked<Key>{keys[I - 1], origins[I - 1]});
    bool take_left = g.rank() > 0 && real > 0 && order(keys[0], left.key);
    bool disorder = take_left;
    each_slot<I - 1>([&](int i) { disorder |= i + 1 < real && order(keys[i + 1], keys[i]); });
    if (!g.any(disorder)) return true;
    if (round == tuning::repair_rounds || (round == 0 && g.any(disorder && many_ties)))
      return false;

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
    for (bool moved = disorder || take_right; moved;)
      moved = swap_neighbours(keys, origins, real, order);
  }
}

// The keys are sorted but for the last `dropped_bits` of their distances, and those that agree so
// far form a bucket. Makes prefixes of `room` bits that tell more of them apart, and returns the
// number of bits that those drop.
template <class G, class Key, int I, class Distance>
TEAMPRIM_DETAIL_FN int refine_prefixes(const G& g, const Items<Key, I>& keys, int count,
                                       const Distance& distance, int dropped_bits, int room,
                                       Items<unsigned, I>& prefixes) {
  const Key left = from_neighbour<Side::Left>(g, keys[I - 1]);
  Code<Key> differing = 0;
  int bucket = 0;
  each_guarded<Blocked, I>(g, count, [&](int i, int at) {
    const Code<Key> change =
        at == 0 ? 0 : distance(keys[i]) ^ distance(i == 0 ? left : keys[larger(i - 1, 0)]);
    const bool opens = change >> dropped_bits != 0;
    differing |= opens ? 0 : change;
    bucket += opens ? 1 : 0;
    prefixes[i] = static_cast<unsigned>(bucket);
  });
  const int last_bucket = scan_value<ScanKind::Exclusive>(g, bucket, Sum{}, Fold<int, Sum>{});
  const int taken = room - bit_width(static_cast<std::uint32_t>(last_bucket));
  const int still_dropped =
      larger(0, reduce_threads(g, bit_width(differing), Max{}).value() - taken);
  each_guarded<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const auto next_bits =
        static_cast<unsigned>(distance(keys[i]) >> still_dropped) & ((1U << taken) - 1);
    prefixes[i] = (prefixes[i] + static_cast<unsigned>(bucket)) << taken | next_bits;
  });
  return still_dropped;
}

// Whether over an eighth of the keys differ from the least only far below the dropped bits' top,
// where step 3 would take several turns to reach them. Each thread's first key stands for its
// others: counting all would cost a sort with one such turn 9%.
template <class G, class Key, int I, class Distance>
TEAMPRIM_DETAIL_FN bool is_heavy_tailed(const G& g, const Items<Key, I>& keys, int count,
                                        const Distance& distance, int dropped_bits) {
  const Code<Key> own = g.rank() * I < count ? distance(keys[0]) : 0;
  const bool is_close = own != 0 && own >> larger(0, dropped_bits - 16) == 0;
  return g.together(reduce_threads(g, is_close ? I : 0, Sum{}).value() > count / 8);
}

// Makes prefixes of `room` bits like floating-point numbers: an exponent, and the bits that follow
// the leading one. Returns the most bits that they drop.
template <class G, class Key, int I, class Distance>
TEAMPRIM_DETAIL_FN int logarithmic_prefixes(const G& g, const Items<Key, I>& keys, int count,
                                            const Distance& distance, int room,
                                            Items<unsigned, I>& prefixes) {
  const int fraction_bits = room - 6;
  int greatest = 0;
  each_guarded<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const Code<Key> own = distance(keys[i]);
    const int exponent = larger(0, bit_width(own) - fraction_bits - 1);
    prefixes[i] =
        (static_cast<unsigned>(exponent) << fraction_bits) + static_cast<unsigned>(own >> exponent);
    greatest = larger(greatest, exponent);
  });
  return reduce_threads(g, greatest, Max{}).value();
}

// Where the keys wait while their words are sorted. fetch gives each slot the key from its origin;
// after put_back that can be done again.
template <bool TellsOrigins>
struct KeysInRegisters {
  template <class G, class Key, int I>
  TEAMPRIM_DETAIL_FN void fetch(const G& g, Items<Key, I>& keys, const Items<int, I>& origins,
                                int count) const {
    route(g, keys, count, BlockOf{g.rank()}, [&](int i) { return origins[i]; });
  }
  template <class G, class Key, int I>
  TEAMPRIM_DETAIL_FN void put_back(const G& g, [[maybe_unused]] Items<Key, I>& keys,
                                   Items<int, I>& origins, [[maybe_unused]] int count) const {
    if constexpr (TellsOrigins) {
      scatter_items<Blocked>(g, keys, count, [&](int i) { return origins[i]; });
    } else {
      each_slot<I>([&](int i) { origins[i] = g.rank() * I + i; });
    }
  }
};

// This takes no scratch, and no registers in the meantime.
template <class Row>
struct KeysInMemory {
  Row row;

  template <class G, class Key, int I>
  TEAMPRIM_DETAIL_FN void fetch(const G& g, Items<Key, I>& keys, const Items<int, I>& origins,
                                int count) const {
    fill_items<Blocked>(g, keys, count, [&](int i, int /*at*/) { return row[origins[i]]; });
    g.sync();
  }
  template <class... Arguments>
  TEAMPRIM_DETAIL_FN void put_back(const Arguments&... /*arguments*/) const {}
};

// Keys that hold two small numbers, one in each half, span a wide range but may fit a word without
// the gap. Returns whether these do, and then has made their words.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN bool pack_halves(const G& g, const Items<Key, I>& keys, int count,
                                    const Order& order, std::uint64_t least, std::uint64_t range,
                                    int position_bits, Items<unsigned, I>& words) {
  const int room = 32 - position_bits - bit_width(((least + range) >> 32) - (least >> 32));
  if (!g.together(range >> 32 != 0 && room >= 0)) return false;
  const auto low_half = [&](int i) {
    return static_cast<unsigned>(detail::code_of(keys[i], order));
  };
  Fold<unsigned, Min> low;
  Fold<unsigned, Max> high;
  each_guarded<Blocked, I>(g, count, [&](int i, int /*at*/) {
    low.add(Min{}, low_half(i));
    high.add(Max{}, low_half(i));
  });
  const unsigned least_low = reduce_threads(g, low.value(), Min{}).value();
  if (bit_width(reduce_threads(g, high.value(), Max{}).value() - least_low) > room) return false;
  each_guarded<Blocked, I>(g, count, [&](int i, int at) {
    const auto high_half =
        static_cast<unsigned>((detail::code_of(keys[i], order) >> 32) - (least >> 32));
    words[i] = (((high_half << room) + low_half(i) - least_low) << position_bits) + at;
  });
  return true;
}

// The most keys for which a word has room for a position, the number of a bucket, and something
// more.
inline constexpr int prefix_sort_limit = 1 << 15;

template <class G, class Key, int I, class Order, class Home>
TEAMPRIM_DETAIL_FN void prefix_sort(const G& group, Items<Key, I>& keys, Items<int, I>& origins,
                                    int count, const Order& order, const Home& home) {
  using C = Code<Key>;
  Fold<C, Min> low;
  Fold<C, Max> high;
  each_item<Blocked, I>(group, count, [&](int i, int /*at*/) {
    const C code = detail::code_of(keys[i], order);
    low.add(Min{}, code);
    high.add(Max{}, code);
  });
  const C least = reduce_threads(group, low.value(), Min{}).value();
  const C range = reduce_threads(group, high.value(), Max{}).value() - least;
  const auto distance = [&](const Key& key) -> C { return detail::code_of(key, order) - least; };
  const int position_bits = bit_width(static_cast<std::uint32_t>(larger(count - 1, 1)));
  int dropped_bits = larger(0, bit_width(range) + position_bits - 32);

  Items<unsigned, I> words;
  each_slot<I>([&](int i) { words[i] = ~0U; });
  each_item<Blocked, I>(group, count, [&](int i, int at) {
    words[i] = (static_cast<unsigned>(distance(keys[i]) >> dropped_bits) << position_bits) + at;
  });
  if constexpr (sizeof(C) == 8) {
    if (pack_halves(group.with_opaque_rank(position_bits), keys, count, order, least, range,
                    position_bits, words))
      dropped_bits = 0;
  }
  const auto sort_by_words = [&](const G& g) {
    sort_words(g, words, ceil_div(count, I));
    each_slot<I>(
        [&](int i) { origins[i] = static_cast<int>(words[i] & ((1U << position_bits) - 1)); });
    const bool many_ties = I >= 8 && (words[0] ^ words[I - 1]) >> position_bits == 0;
    home.fetch(g, keys, origins, count);
    return !g.together(dropped_bits > 0) || repair_order(g, keys, origins, count, many_ties, order);
  };
  // Inside the loop, the first and usually only sort would be 6% slower.
  if (sort_by_words(group)) return;
  // A compiler that sees through this flag gives the loop a second entry.
  std::conditional_t<has_irreducible_loops, bool, volatile bool> is_first_retry = true;
  TEAMPRIM_DETAIL_NO_UNROLL
  do {
    const G g = group.with_opaque_rank(dropped_bits);
    words = {};
    if (sizeof(C) == 8 && is_first_retry &&
        is_heavy_tailed(g, keys, count, distance, dropped_bits)) {
      dropped_bits = logarithmic_prefixes(g, keys, count, distance, 32 - position_bits, words);
    } else {
      dropped_bits =
          refine_prefixes(g, keys, count, distance, dropped_bits, 32 - position_bits, words);
    }
    is_first_retry = false;
    home.put_back(g, keys, origins, count);
    each_slot<I>([&](int i) {
      words[i] = is_real<Blocked, I>(g, i, count) ? (words[i] << position_bits) + origins[i] : ~0U;
    });
  } while (!sort_by_words(group.with_opaque_rank(dropped_bits + 1)));
}

}  // namespace teamprim::detail::gpu
