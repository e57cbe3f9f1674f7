// The first k of a blocked tile's sorted order, without sorting the rest.
#pragma once

#include <teamprim/backend/common/top_k.hpp>
#include <teamprim/backend/gpu/sort.hpp>

namespace teamprim::detail::gpu {

// Room for two candidates per thread, after the scan's scratch.
template <class Key>
TEAMPRIM_DETAIL_FN constexpr int top_k_bytes(int threads) {
  return round_up(per_warp_bytes<int>(threads), size_v<Ranked<Key>>) +
         2 * threads * size_v<Ranked<Key>>;
}

// The k-th best of the threads' best keys bounds the k-th best of all, and few keys lie within it.
// Returns false, with nothing changed, if too many do, or under a faulty order too few.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN bool filter_top(const G& g, Items<Key, I>& keys, Items<int, I>& origins,
                                   int count, int k, const Order& order) {
  using Entry = Ranked<Key>;
  const int room = 2 * g.size();
  Entry* const entries = g.template scratch<Entry>(top_k_bytes<Key>(G::fixed_size)) - room;

  Entry best{keys[0], g.rank() * I};
  each_item<Blocked, I>(g, count, [&](int i, int at) {
    if (i > 0 && order(keys[i], best.key)) best = Entry{keys[i], at};
  });
  const int samples = ceil_div(count, I);
  if (g.rank() < samples) entries[g.rank()] = best;
  const Entry bound = bound_from_samples(g, entries, samples, k, order);
  g.sync();

  int place = 0;
  Items<unsigned, ceil_div(I, 32)> chosen{};
  each_item<Blocked, I>(g, count, [&](int i, int at) {
    chosen[i / 32] |= ranks_before(bound, Entry{keys[i], at}, order) ? 0U : 1U << i % 32;
  });
  each_slot<ceil_div(I, 32)>([&](int word) { place += count_ones(chosen[word]); });
  const int candidates = scan_value<ScanKind::Exclusive>(g, place, Sum{}, Fold<int, Sum>{});
  if (candidates > room || candidates < k) return false;
  each_slot<I>([&](int i) {
    if ((chosen[i / 32] >> i % 32 & 1U) != 0) entries[place++] = Entry{keys[i], g.rank() * I + i};
  });
  sort_ranked(g, entries, candidates, order);
  origins = {};
  if (g.rank() * I < k) {
    each_guarded<Blocked, I>(g, k, [&](int i, int at) {
      keys[i] = entries[at].key;
      origins[i] = entries[at].position;
    });
  }
  g.sync();
  return true;
}

// For 0 < k <= count.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void top_items(const G& g, Items<Key, I>& keys, Items<int, I>& origins,
                                  int count, [[maybe_unused]] int k, const Order& order) {
  if constexpr (I >= 4 && top_k_bytes<Key>(G::fixed_size) <= G::capacity) {
    if (4 * k <= 3 * ceil_div(count, I) && filter_top(g, keys, origins, count, k, order)) return;
  }
  argsort_items(g, keys, origins, count, order);
}

// A short row is enumerated. Of a longer one, keys in memory are cheap enough to sample first.
template <class G, class Keys, class Emit, class Order>
TEAMPRIM_DETAIL_FN void top_few(const G& g, const RowScratch& scratch, const Keys& keys, int k,
                                const Emit& emit, const Order& order) {
  using Key = ItemOf<Keys>;
  if constexpr (is_strict_v<Key, Order>) {
    // This spares each comparison the work of encoding. A lazy key cannot be read again.
    constexpr bool by_codes = has_code_v<Key, Order> && !is_integral_v<Key> && is_span_v<Keys>;
    using Staged = std::conditional_t<by_codes, Code<Key>, Key>;
    if (const int count = keys.size();
        is_enumerated(count, tuning::enumerated_per_thread * g.size()) &&
        count * size_v<Staged> <= scratch.bytes) {
      const Span<Staged> row{static_cast<Staged*>(static_cast<void*>(scratch.start)), count};
      if constexpr (by_codes) {
        each_place_by_codes(g, keys, row, order, [&](int place, int at) {
          if (place < k) emit(place, Ranked<Key>{keys[at], at});
        });
      } else {
        g.share(count, [&](int at) { row[at] = keys[at]; });
        g.sync();
        g.share(count, [&](int at) {
          if (const int place = place_among(row, at, order); place < k)
            emit(place, Ranked<Key>{row[at], at});
        });
        g.sync();
      }
      return;
    }
  }
  TopSearch<G, Keys, Order, !is_span_v<Keys>>(g, scratch.start, scratch.bytes, keys, order)
      .search(k, emit);
}

}  // namespace teamprim::detail::gpu
