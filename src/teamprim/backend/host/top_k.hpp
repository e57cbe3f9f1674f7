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

}  // namespace teamprim::detail::host
