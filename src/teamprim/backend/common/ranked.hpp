// A key with its position. No two compare equal, so any sort of them is stable.
#pragma once

#include <teamprim/core/qualifiers.hpp>

namespace teamprim::detail {

// Small ones are aligned to move in one access.
template <class Key>
struct alignas(alignof(Key) > 8 ? alignof(Key) : 8) Ranked {
  Key key;
  int position;
};

template <class Key, class Order>
TEAMPRIM_DETAIL_FN bool ranks_before(const Ranked<Key>& a, const Ranked<Key>& b,
                                     const Order& order) {
  return a.position < b.position ? !order(b.key, a.key) : order(a.key, b.key);
}

}  // namespace teamprim::detail
