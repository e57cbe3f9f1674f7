// A k-ary search by one warp.
#pragma once

#include <teamprim/backend/gpu/group.hpp>

namespace teamprim::detail::gpu {

// As partition_point, but each step cuts the range into a part per lane: with 32 lanes, memory's
// latency is paid a fifth as often.
template <class G, class F>
TEAMPRIM_DETAIL_FN Index64 warp_partition_point(const G& g, Index64 low, Index64 high,
                                                const F& goes_left) {
  while (low < high) {
    const Index64 step = (high - low + g.lanes() - 1) / g.lanes();
    const Index64 probe = low + (g.lane() + 1) * step - 1;
    low += count_ones(g.votes(probe < high && goes_left(probe))) * step;
    high = lesser(high, low + step - 1);
  }
  return low;
}

}  // namespace teamprim::detail::gpu
