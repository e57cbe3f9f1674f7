// Merges two tiles through copies, and two rows.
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

// One thread needs neither pieces nor a search.
template <class A, class B, class Order, class Emit>
TEAMPRIM_DETAIL_FN void merge_row(const Group& g, const A a, const B b, const Order& order,
                                  Checksum& seams, const Emit& emit) {
  if (!g.is_alone()) return detail::merge_row(g, a, b, order, seams, emit);
  merge_piece(a, b, 0, a.size() + b.size(), 0, order, emit);
}

}  // namespace teamprim::detail::host
