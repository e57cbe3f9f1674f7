// Merges two tiles through copies.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/host/arrangement.hpp>

namespace teamprim::detail::host {

template <class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void merge_items(const Group& /*g*/, Items<Key, I>& a, Items<Value, I>& a_values,
                                    int a_count, Items<Key, I>& b, Items<Value, I>& b_values,
                                    int b_count, const Order& order) {
  Items<Key, I> keys[2];
  Items<Value, I> values[2];
  copy_items(keys[0], a, a_count);
  copy_items(keys[1], b, b_count);
  if constexpr (has_value_v<Value>) {
    copy_items(values[0], a_values, a_count);
    copy_items(values[1], b_values, b_count);
  }
  merge_piece(
      Span<Key>{keys[0].data(), a_count}, Span<Key>{keys[1].data(), b_count}, 0, a_count + b_count,
      0, order,
      [&](int place, const Key& key, [[maybe_unused]] bool from_b, [[maybe_unused]] int index) {
        const int slot = place < I ? place : place - I;
        (place < I ? a : b)[slot] = key;
        if constexpr (has_value_v<Value>)
          (place < I ? a_values : b_values)[slot] = values[from_b ? 1 : 0][index];
      });
}

}  // namespace teamprim::detail::host
