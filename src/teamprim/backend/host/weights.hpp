// Adds float weights to bins on one thread, and so in the order of the input.
#pragma once

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/backend/host/group.hpp>

namespace teamprim::detail::host {

template <class Counts, class EachSample>
TEAMPRIM_DETAIL_FN void add_weights(const Group& g, char* scratch, int bytes, const Counts& counts,
                                    const EachSample& each_sample) {
  using T = Tally<ItemOf<Counts>, double>;
  g.narrowed(0, [&](const Group& alone) {
    count_bins<T>(alone, reinterpret_cast<T*>(scratch), bytes / size_v<T>, counts,
                  [&](const auto& add) { each_sample(alone, add); });
  });
  g.sync();
}

}  // namespace teamprim::detail::host
