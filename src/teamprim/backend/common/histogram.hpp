// Counting in scratch, for a group of any back end. Bins that the scratch cannot hold at once take
// further passes.
#pragma once

#include <type_traits>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/fitting.hpp>

namespace teamprim::detail {

// A Weight of void means plain counts, which are exact in an int. Weights add up in at least 64
// bits.
template <class Count, class Weight>
using Tally = std::conditional_t<
    std::is_void_v<Weight>, int,
    std::conditional_t<std::is_floating_point_v<Count>, std::common_type_t<Count, double>,
                       std::conditional_t<is_signed_v<Weight>, std::int64_t, std::uint64_t>>>;

// Room for the bins as Counts, and for one tally of any weights.
template <class Count>
TEAMPRIM_DETAIL_FN constexpr std::int64_t tally_bytes(int bins) {
  static_assert(is_arithmetic_v<Count>, "teamprim: a histogram's counts are integers or floats.");
  return larger<std::int64_t>(std::int64_t{bins} * larger(size_v<Count>, size_v<int>),
                              size_v<Tally<Count, int>>);
}

// each_sample(add) calls add(bin, weight) for this thread's share of the samples.
template <class Count, class G, class T, class Counts, class EachSample>
TEAMPRIM_DETAIL_FN void count_bins(const G& g, T* tallies, int room, const Counts& counts,
                                   const EachSample& each_sample) {
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0, bins = 0; first < counts.size(); first += bins) {
    bins = lesser(room, counts.size() - first);
    g.share(bins, [&](int bin) { tallies[bin] = T{}; });
    g.sync();
    each_sample([&](int bin, const auto& weight) {
      require_no_narrowing<std::decay_t<decltype(weight)>, Count>();
      const auto place = static_cast<unsigned>(bin - first);
      if (place < static_cast<unsigned>(bins)) g.fetch_add(tallies + place, static_cast<T>(weight));
    });
    g.sync();
    g.share(bins, [&](int bin) {
      counts.put(first + bin, detail::fit<Count>(tallies[bin], Site{"histogram", "counts"}));
    });
    g.sync();
  }
}

}  // namespace teamprim::detail
