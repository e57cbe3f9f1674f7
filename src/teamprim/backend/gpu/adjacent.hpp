// Each item beside its neighbour.
#pragma once

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/gpu/arrangement.hpp>

namespace teamprim::detail::gpu {

// What the thread on that side offers; junk at the group's edge.
template <Side From, class G, class T>
TEAMPRIM_DETAIL_FN T from_neighbour(const G& g, const T& offer) {
  constexpr bool left = From == Side::Left;
  T got = left ? g.from_below(offer, 1) : g.from_above(offer, 1);
  if constexpr (!G::one_warp) {
    T* const edges = g.template scratch<T>();
    const int other = g.warp() + (left ? -1 : 1);
    each_slice_of_warps<T>(g, g.warps(), [&](Range warps) {
      if (g.lane() == (left ? warp_width() - 1 : 0) && has_own_warp<T>(g, warps))
        edges[g.warp() - warps.begin] = offer;
      g.sync();
      if (g.lane() == (left ? 0 : warp_width() - 1) && other >= warps.begin && other < warps.end)
        got = edges[other - warps.begin];
    });
  }
  return got;
}

// inner(slot, position, neighbour) for the items of a blocked tile that have a neighbour on that
// side, and edge(slot) for the one that has none. Both may overwrite their own slot.
template <Side From, class G, class T, int I, class Inner, class Edge>
TEAMPRIM_DETAIL_FN void each_with_neighbour(const G& g, const Items<T, I>& x, int count,
                                            const Inner& inner, const Edge& edge) {
  constexpr bool left = From == Side::Left;
  const Items<T, I> old = x;
  const T outside = from_neighbour<From>(g, old[left ? I - 1 : 0]);
  each_item<Blocked, I>(g, count, [&](int i, int at) {
    const int beside = i + (left ? -1 : 1);
    const bool may_be_edge = left ? i == 0 : i == I - 1 || count < g.size() * I;
    if (may_be_edge && at == (left ? 0 : count - 1)) {
      edge(i);
    } else if (beside < 0 || beside == I) {
      inner(i, at, outside);
    } else {
      inner(i, at, old[clamped(beside, 0, I - 1)]);
    }
  });
}

}  // namespace teamprim::detail::gpu
