// One thread holds the whole tile, so every arrangement is the same array and a slot is a position.
#pragma once

#include <teamprim/backend/host/group.hpp>

namespace teamprim::detail::host {

template <class Arrangement, int I, class F>
TEAMPRIM_DETAIL_FN void each_item(const Group& /*g*/, int count, const F& f) {
  const int end = lesser(count, I);  // tells the compiler how far the loop can go
  for (int i = 0; i < end; ++i) f(i, i);
}

template <class Arrangement, class T, int I, class F>
TEAMPRIM_DETAIL_FN void fill_items(const Group& g, Items<T, I>& x, int count, const F& f) {
  each_item<Arrangement, I>(g, count, [&](int i, int at) { x[i] = f(i, at); });
}

template <class T, int I>
TEAMPRIM_DETAIL_FN void copy_items(Items<T, I>& to, const Items<T, I>& from, int count) {
  memcpy(static_cast<void*>(to.data()), static_cast<const void*>(from.data()),
         clamped(count, 0, I) * sizeof(T));
}

}  // namespace teamprim::detail::host
