// Counting in scratch, for a group of any back end. Bins that the scratch cannot hold at once take further passes.
#pragma once

#include <type_traits>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

// Plain counts are exact in an int. Weights add up in the count's type, or the least that has atomics.
template <class Count, bool Weighted>
using Tally = std::conditional_t<!Weighted || sizeof(Count) < sizeof(int), int, Count>;

template <class Count>
TEAMPRIM_DETAIL_FN constexpr std::int64_t tally_bytes(int bins) {
  static_assert(std::is_arithmetic_v<Count>, "teamprim: a histogram's counts are integers or floats.");
  return std::int64_t{larger(bins, 1)} * size_v<Tally<Count, true>>;
}

// each_sample(add) calls add(bin, weight) for this thread's share of the samples.
template <class Count, class G, class T, class Counts, class EachSample>
TEAMPRIM_DETAIL_FN void count_bins(const G& g, T* tallies, int room, const Counts& counts,
                                   const EachSample& each_sample) {
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < counts.size(); first += room) {
    const int bins = lesser(room, counts.size() - first);
    g.share(bins, [&](int bin) { tallies[bin] = T{}; });
    g.sync();
    each_sample([&](int bin, const auto& weight) {
      require_no_narrowing<std::decay_t<decltype(weight)>, Count>();
      const auto place = static_cast<unsigned>(bin - first);
      if (place < static_cast<unsigned>(bins)) g.fetch_add(tallies + place, static_cast<T>(weight));
    });
    g.sync();
    g.share(bins, [&](int bin) { counts.put(first + bin, static_cast<Count>(tallies[bin])); });
    g.sync();
  }
}

}  // namespace teamprim::detail
