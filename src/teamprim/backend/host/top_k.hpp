// The first k of a tile's sorted order: the search of the row scopes if k is small, or else the whole sort.
#pragma once

#include <teamprim/backend/common/top_k.hpp>
#include <teamprim/backend/host/exchange.hpp>
#include <teamprim/backend/host/sort.hpp>

namespace teamprim::detail::host {

template <class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void top_items(const Group& g, Items<Key, I>& keys, Items<int, I>& origins, int count, int k,
                                  const Order& order) {
  constexpr int ratio = 64;
  if (k > count / ratio) {
    argsort_items(g, keys, origins, count, order);
    return;
  }
  constexpr int room = 3 + 4 * I / ratio;
  Items<Ranked<Key>, room> entries;
  const RowScratch scratch{static_cast<char*>(static_cast<void*>(entries.data())), room * size_v<Ranked<Key>>, false,
                           nullptr, 0};
  top_k_row(g, scratch, Span<Key>{keys.data(), count}, k, Span<int>{origins.data(), k}, order);
  gather_items<Blocked>(g, keys, count, k, [&](int i, int /*at*/) { return origins[i]; });
}

}  // namespace teamprim::detail::host
