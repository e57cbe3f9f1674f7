// Permutations of a tile, through a copy.
#pragma once

#include <teamprim/backend/host/arrangement.hpp>

namespace teamprim::detail::host {

template <class From, class To, class T, int I>
TEAMPRIM_DETAIL_FN void rearrange(const Group& /*g*/, Items<T, I>& /*x*/, int /*count*/) {}

template <class Arrangement, class T, int I, class Target>
TEAMPRIM_DETAIL_FN void scatter_items(const Group& /*g*/, Items<T, I>& x, int count,
                                      const Target& target) {
  Items<T, I> moved;
  for (int i = 0; i < count; ++i) moved[target(i)] = x[i];
  copy_items(x, moved, count);
}

template <class Arrangement, class T, int I, class Source>
TEAMPRIM_DETAIL_FN void gather_items(const Group& /*g*/, Items<T, I>& x, int count, int new_count,
                                     const Source& source) {
  Items<T, I> old;
  copy_items(old, x, count);
  for (int i = 0; i < new_count; ++i) {
    const int from = source(i, i);
    if (from >= 0 && from < count) x[i] = old[from];
  }
}

template <class Arrangement, class T, int I>
TEAMPRIM_DETAIL_FN T broadcast_item(const Group& /*g*/, const Items<T, I>& x, int wanted) {
  return x[wanted];
}

}  // namespace teamprim::detail::host
