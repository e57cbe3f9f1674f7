// Counts a row of any length into counts.size() bins, overwriting `counts`. The bins are EvenBins,
// Edges or a functor. Tag: Histogram<Count, MaxBins>.
#pragma once

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/core/bins.hpp>
#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <bool Weighted, bool Repeatable, class Scope, class Samples, class Counts, class Bins,
          class Weights>
TEAMPRIM_DETAIL_FN void histogram_row(const Scope& s, const Call<Scope>& call,
                                      const Samples& samples, const Counts& counts,
                                      const Bins& bins, const Weights& weights) {
  const auto out = call.output("counts", counts, call.length("counts", counts));
  using Count = ItemOr<decltype(out), typename Scope::Tags::first_count>;
  constexpr int max_bins = require_histogram_tag<typename Scope::Tags, Count>();
  if (out.size() > max_bins)
    fail(call.name, "# bins are more than the tag's MaxBins of #; raise it.", out.size(), max_bins);
  require_apart(call.site("counts"), out, samples, weights);
  if (out.size() == 0) return;
  const auto bin_of =
      make_binner<typename Scope::execution_space, ItemOf<Samples>>(bins, out.size());
  check_edges<typename Scope::execution_space>(bins, s.group.rank(), s.group.size());
  fill_bins<Count, std::conditional_t<Weighted, ItemOf<Weights>, void>, Repeatable>(
      s.group, s.group.scratch(), s.scratch.bytes, out, [&](const auto& g, const auto& add) {
        g.share_items(samples, [&](int i, const auto& sample) { add(bin_of(sample), weights[i]); });
      });
}

}  // namespace detail

template <class Scope, class In, class Counts, class Bins, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void histogram(const Scope& s, const In& in, const Counts& counts,
                                  const Bins& bins) {
  const detail::Call call(s, "histogram");
  detail::histogram_row<false, true>(s, call, call.input("in", in), counts, bins,
                                     detail::reader(0, [](int /*at*/) { return 1; }));
}

/// Each item counts as its weight. Weights add up in 64 bits; floats repeatably, unless the last
/// argument is AnyOrder{}.
template <class Scope, class In, class Counts, class Bins, class Weights, class... Option,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void histogram(const Scope& s, const In& in, const Counts& counts,
                                  const Bins& bins, const Weights& weights,
                                  const Option&... /*any_order*/) {
  constexpr bool repeatable = detail::is_repeatable<Option...>();
  const detail::Call call(s, "histogram");
  const auto samples = call.input("in", in);
  detail::histogram_row<true, repeatable>(s, call, samples, counts, bins,
                                          call.input("weights", weights, samples.size()));
}

}  // namespace teamprim
