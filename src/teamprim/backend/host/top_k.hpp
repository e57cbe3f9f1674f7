// The first k of a sorted order: a search if k is small, or else the whole sort.
#pragma once

#include <teamprim/backend/common/borrowed.hpp>
#include <teamprim/backend/common/top_k.hpp>
#include <teamprim/backend/host/exchange.hpp>
#include <teamprim/backend/host/sort.hpp>

namespace teamprim::detail::host {

template <class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void top_items(const Group& g, Items<Key, I>& keys, Items<int, I>& origins,
                                  int count, int k, const Order& order) {
  constexpr int ratio = tuning::top_k_ratio;
  if (k > count / ratio) {
    argsort_items(g, keys, origins, count, order);
    return;
  }
  constexpr int room = 3 + 4 * I / ratio;
  Items<Ranked<Key>, room> entries;
  const auto scratch = RowScratch::in_memory(static_cast<char*>(static_cast<void*>(entries.data())),
                                             room * size_v<Ranked<Key>>);
  top_k_row(g, scratch, Span<Key>{keys.data(), count}, k, Span<int>{origins.data(), k}, order);
  gather_items<Blocked>(g, keys, count, k, [&](int i, int /*at*/) { return origins[i]; });
}

// Returns false, with nothing done, if top_k_row is the better way. The sort's indices and buffer
// come from the heap.
template <class Keys, class Out, class Order>
TEAMPRIM_DETAIL_FN bool top_many(const Group& g, const RowScratch& scratch, const Keys& keys, int k,
                                 const Out& out, const Order& order) {
  using Key = ItemOf<Keys>;
  const int count = keys.size();
  if (top_k_passes<Key>(scratch, count, k) <= 2 &&
      k <= larger(tuning::top_k_ratio, count / tuning::top_k_ratio))
    return false;
  const int spare = lesser(count + g.size(), tuning::longest_window / size_v<int>);
  const Borrowed<Group, int> memory(
      g, static_cast<std::size_t>(count) + static_cast<std::size_t>(spare));
  if (memory.data() == nullptr) return false;
  const Span<int> indices{memory.data(), count};
  char* const buffer = static_cast<char*>(static_cast<void*>(memory.data() + count));
  const auto roomy = RowScratch::in_memory(buffer, spare * size_v<int>);
  merge_index_sublists(g, roomy, keys, indices, argsort_sublists(g, roomy, keys, indices, order),
                       order);
  g.sync();
  g.share(k, [&](int i) { out.put(i, indices[i]); });
  return true;
}

// Puts `entry` in the place of heap[hole], and restores a heap whose top ranks last.
template <class Key, class Order>
TEAMPRIM_DETAIL_FN void sift_down(Ranked<Key>* heap, int count, int hole, const Ranked<Key> entry,
                                  const Order& order) {
  for (int child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
    if (child + 1 < count) child += ranks_before(heap[child], heap[child + 1], order) ? 1 : 0;
    if (!ranks_before(entry, heap[child], order)) break;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = entry;
}

// Calls take(key, position) for each key that comes before the bound, which that returns anew. The
// inner loop stores nothing, so what a generator reads can stay in registers.
template <class Keys, class Key, class Order, class Take>
TEAMPRIM_DETAIL_FN void each_before(const Keys keys, Range range, Key bound, const Order& order,
                                    const Take& take) {
  for (int at = range.begin; at < range.end; ++at) {
    Key key = keys[at];
    while (!order(static_cast<const Key&>(key), static_cast<const Key&>(bound))) {
      if (++at == range.end) return;
      key = keys[at];
    }
    bound = take(key, at);
  }
}

// Heap selection: sorts the first k of a range into `heap`, for 0 < k <= its length.
template <class Keys, class Key, class Order>
TEAMPRIM_DETAIL_FN void heap_select(const Keys keys, Range range, Ranked<Key>* heap, int k,
                                    const Order& order) {
  for (int i = 0; i < k; ++i) heap[i] = Ranked<Key>{keys[range.begin + i], range.begin + i};
  for (int i = k / 2 - 1; i >= 0; --i) host::sift_down(heap, k, i, heap[i], order);
  host::each_before(keys, {range.begin + k, range.end}, heap[0].key, order,
                    [&](const Key& key, int at) {
                      host::sift_down(heap, k, 0, Ranked<Key>{key, at}, order);
                      return heap[0].key;
                    });
  for (int count = k - 1; count > 0; --count) {
    const Ranked<Key> last = heap[count];
    heap[count] = heap[0];
    host::sift_down(heap, count, 0, last, order);
  }
}

// The same by insertion into a sorted list.
template <class Keys, class Key, class Order>
TEAMPRIM_DETAIL_FN void list_select(const Keys keys, Range range, Ranked<Key>* list, int k,
                                    const Order& order) {
  const auto insert = [&](int place, const Key& key, int at) {
    for (; place > 0 && order(key, static_cast<const Key&>(list[place - 1].key)); --place)
      list[place] = list[place - 1];
    list[place] = Ranked<Key>{key, at};
  };
  for (int i = 0; i < k; ++i) insert(i, keys[range.begin + i], range.begin + i);
  host::each_before(keys, {range.begin + k, range.end}, list[k - 1].key, order,
                    [&](const Key& key, int at) {
                      insert(k - 1, key, at);
                      return list[k - 1].key;
                    });
}

// Each thread selects from its range. Only the last range can be short, so no gap is left.
template <class Keys, class Emit, class Order>
TEAMPRIM_DETAIL_FN void top_few(const Group& g, const RowScratch& scratch, const Keys& keys, int k,
                                const Emit& emit, const Order& order) {
  if (k <= 0) return;
  auto* const entries = static_cast<Ranked<ItemOf<Keys>>*>(static_cast<void*>(scratch.start));
  const int grain = g.merge_grain(keys.size());
  const int each = lesser(k, grain);
  if (const Range own = g.own_range(keys.size()); own.begin < own.end) {
    auto* const best = entries + std::ptrdiff_t{g.rank()} * each;
    const int wanted = clamped(own.end - own.begin, 1, k);
    if (wanted <= tuning::listed_top_k) {
      host::list_select(keys, own, best, wanted, order);
    } else {
      host::heap_select(keys, own, best, wanted, order);
    }
  }
  if (g.size() > 1)
    sort_ranked(g, entries, keys.size() / grain * each + lesser(k, keys.size() % grain), order);
  g.share(k, [&](int place) { emit(place, entries[place]); });
  g.sync();
}

}  // namespace teamprim::detail::host
