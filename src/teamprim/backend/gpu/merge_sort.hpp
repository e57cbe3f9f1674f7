// Stable sorts of a blocked tile that only compare.
#pragma once

#include <teamprim/backend/common/ranked.hpp>
#include <teamprim/backend/gpu/merge.hpp>
#include <teamprim/backend/gpu/scan.hpp>

namespace teamprim::detail::gpu {

// Orders the even pairs of a thread's first `real` items, then the odd ones. Returns whether
// anything moved.
template <class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN bool swap_neighbours(Items<Key, I>& keys,
                                        [[maybe_unused]] Items<Value, I>& values, int real,
                                        const Order& order) {
  bool moved = false;
  each_slot<2>([&](int parity) {
    TEAMPRIM_DETAIL_UNROLL
    for (int i = parity + 1; i < I; i += 2) {
      if (i < real && order(keys[i], keys[i - 1])) {
        detail::swap_items(keys[i], keys[i - 1]);
        if constexpr (has_value_v<Value>) detail::swap_items(values[i], values[i - 1]);
        moved = true;
      }
    }
  });
  return moved;
}

template <class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void transposition_sort(Items<Key, I>& keys, Items<Value, I>& values, int real,
                                           const Order& order) {
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int round = 0; round < I; round += 2) swap_neighbours(keys, values, real, order);
}

// All keys must fit into scratch at once.
template <class G, class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void merge_sort(const G& g, Items<Key, I>& keys, Items<Value, I>& values,
                                   int count, const Order& order) {
  const int first = g.rank() * I;
  if (G::fixed_size > 0 && count == g.size() * I) {
    transposition_sort(keys, values, I, order);
  } else {
    transposition_sort(keys, values, count - first, order);
  }
  const SharedItems<Key, I> shared(g.scratch());
  Seams seams;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int threads = 1; g.together(threads * I < count); threads *= 2) {
    if (first < count) shared.put_block(g.rank(), keys);
    g.sync();
    Items<int, I> sources{};
    Taken taken;
    if (first < count) {
      const int begin = (g.rank() & -(2 * threads)) * I;
      const int middle = lesser(count, begin + threads * I);
      const int end = lesser(count, middle + threads * I);
      taken = merge_block(shared, Range{begin, middle}, Range{middle, end}, first - begin, order,
                          keys, sources);
    }
    seams.note(taken);
    g.sync();
    if constexpr (has_value_v<Value>)
      route(g, values, count, BlockOf{g.rank()}, [&](int i) { return sources[i]; });
  }
  if constexpr (!is_strict_v<Key, Order>) seams.check(g);
}

// For keys that do not fit into scratch at once: a bitonic network, whose exchanges can be made in
// slices. `origins` breaks the ties, so it must rise among equal keys.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void sliced_sort(const G& g, Items<Key, I>& keys, Items<int, I>& origins,
                                    int count, const Order& order) {
  using Entry = Ranked<Key>;
  const auto before = [&](const Entry& a, const Entry& b) {
    return a.position < count && (b.position == count || ranks_before(a, b, order));
  };
  Items<Entry, I> x;
  Items<NoValue, I> none{};
  each_slot<I>([&](int i) {
    x[i] = Entry{keys[i], g.rank() * I + i < count ? origins[i] : count};
  });
  const int used = ceil_div(count, I);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int sublist = 1;; sublist *= 2) {
    transposition_sort(x, none, I, before);
    if (sublist >= used) break;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int distance = sublist; distance > 0; distance /= 2) {
      const bool mirror = distance == sublist;
      const int partner = g.rank() ^ (mirror ? 2 * sublist - 1 : distance);
      Items<Entry, I> other = x;
      route(g, other, used * I, BlockOf{g.rank()},
            [&](int i) { return partner * I + (mirror ? I - 1 - i : i); });
      if (larger(partner, g.rank()) >= used) continue;
      each_slot<I>([&](int i) {
        if (before(other[i], x[i]) == (g.rank() < partner)) x[i] = other[i];
      });
    }
  }
  if constexpr (!is_strict_v<Key, Order>) {
    // Two threads that ask about the same pair may have got different answers.
    Checksum kept;
    each_guarded<Blocked, I>(g, count, [&](int i, int /*at*/) {
      kept.add(x[i].position);
      kept.remove(origins[i]);
    });
    require_consistent_order(kept.balances(g));
  }
  each_slot<I>([&](int i) {
    keys[i] = x[i].key;
    origins[i] = x[i].position;
  });
}

template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void comparison_sort(const G& g, Items<Key, I>& keys, Items<int, I>& origins,
                                        int count, const Order& order) {
  if constexpr (G::template holds<Key, I>) {
    merge_sort(g, keys, origins, count, order);
  } else {
    sliced_sort(g, keys, origins, count, order);
  }
}

}  // namespace teamprim::detail::gpu
