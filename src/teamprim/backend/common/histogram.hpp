// Counting in scratch, for a group of any back end. Bins that the scratch cannot hold at once take
// further passes.
#pragma once

#include <type_traits>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/fitting.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail {

// A Weight of void means plain counts, which are exact in an int. Weights add up in at least 64
// bits.
template <class Count, class Weight>
using Tally = std::conditional_t<
    std::is_void_v<Weight>, int,
    std::conditional_t<std::is_floating_point_v<Count>, std::common_type_t<Count, double>,
                       std::conditional_t<is_signed_v<Weight>, std::int64_t, std::uint64_t>>>;

// A GPU's sum of float weights, in fixed point.
struct FixedTally {
  std::int64_t high, low;
  int exponent;
  unsigned specials;
};

// Whether a histogram's last arguments leave it repeatable.
template <class... Options>
TEAMPRIM_DETAIL_FN constexpr auto is_repeatable() {
  (refuse_exact_sum<Options>(), ...);
  static_assert(sizeof...(Options) <= 1 && (is_one_of_v<Options, AnyOrder, ExactSum> && ...),
                "teamprim: after its weights, a histogram takes AnyOrder{} or, at view scope, "
                "ExactSum{}.");
  return sizeof...(Options) == 0;
}

// Room for the bins as Counts, and for one tally of any weights.
template <class Count>
TEAMPRIM_DETAIL_FN constexpr std::int64_t tally_bytes(int bins) {
  static_assert(is_arithmetic_v<Count>, "teamprim: a histogram's counts are integers or floats.");
  return larger<std::int64_t>(
      std::int64_t{bins} * larger(size_v<Count>, size_v<int>),
      std::is_floating_point_v<Count> ? size_v<FixedTally> : size_v<Tally<Count, int>>);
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

// A histogram of a tile or a row, with weights of this type or none. each_sample(group, add) is as
// above, for that group's threads.
template <class Count, class Weight, bool Repeatable, class G, class Counts, class EachSample>
TEAMPRIM_DETAIL_FN void fill_bins(const G& g, char* scratch, int bytes, const Counts& counts,
                                  const EachSample& each_sample) {
  using T = Tally<Count, Weight>;
  if constexpr (Repeatable && std::is_floating_point_v<T>) {
    add_weights(g, scratch, bytes, Fitting<Counts, Count, Site>{counts, {"histogram", "counts"}},
                each_sample);
  } else {
    count_bins<Count>(g, reinterpret_cast<T*>(scratch), bytes / size_v<T>, counts,
                      [&](const auto& add) { each_sample(g, add); });
  }
}

}  // namespace teamprim::detail
