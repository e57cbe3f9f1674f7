// Each item beside its neighbour.
#pragma once

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/host/arrangement.hpp>

namespace teamprim::detail::host {

// The loop runs towards the neighbours, so each item can be overwritten once it has been visited.
template <Side From, class T, int I, class Inner, class Edge>
TEAMPRIM_DETAIL_FN void each_with_neighbour(const Group& /*g*/, const Items<T, I>& x, int count,
                                            const Inner& inner, const Edge& edge) {
  const int last = lesser(count, I) - 1;
  if (last < 0) return;
  if constexpr (From == Side::Left) {
    for (int i = last; i > 0; --i) inner(i, i, x[i - 1]);
    edge(0);
  } else {
    for (int i = 0; i < last; ++i) inner(i, i, x[i + 1]);
    edge(last);
  }
}

}  // namespace teamprim::detail::host
