// Counts the items into counts.size() bins, overwriting `counts`. The bins are EvenBins, Edges or a
// functor.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <class Call, class Bins, class Counts>
void check_bins(const Call& /*call*/, const Bins& /*functor*/, const Counts& /*counts*/) {}

template <class Call, class Lo, class Hi, class Counts>
void check_bins(const Call& call, const EvenBins<Lo, Hi>& even, const Counts& /*counts*/) {
  if (!detail::number_less(even.lo, even.hi) || !has_finite_range(even)) {
    call.refuse("EvenBins(", static_cast<Builtin<Lo>>(even.lo), ", ",
                static_cast<Builtin<Hi>>(even.hi), ") needs lo < hi, a finite distance apart.");
  }
}

template <class Call, class View, class Counts>
void check_bins(const Call& call, const Edges<View>& given, const Counts& counts) {
  const Index64 count = counts.size();
  call.require_apart(counts, call.input("edges", given.edges));
  if (call.length("edges", given.edges) != count + 1)
    call.refuse(count, " bins need ", count + 1, " edges, not ", call.length("edges", given.edges),
                ".");
}

template <bool Weighted, class Call, class Samples, class Counts, class Bins, class Weights>
void histogram_whole(const Call& call, const Samples& samples, const Counts& counts,
                     const Bins& bins, const Weights& weights) {
  const auto out = call.output("counts", counts, call.length("counts", counts));
  using Count = ItemOr<decltype(out), std::conditional_t<Weighted, ItemOf<Weights>, Index64>>;
  static_assert(is_arithmetic_v<Count>, "teamprim: a histogram's counts are integers or floats.");
  require_no_narrowing<ItemOf<Weights>, Count>();
  if (out.size() >= KeyTraits<int>::greatest())
    call.refuse(out.size(), " bins are more than the 2147483646 possible.");
  check_bins(call, bins, out);
  call.require_apart(out, samples, weights);
  if (out.size() == 0) return;

  using Partial = Tally<Count, std::conditional_t<Weighted, ItemOf<Weights>, void>>;
  using Total = std::conditional_t<Weighted, Partial, Index64>;
  // Tallies can add up right in the output if they have its type, or are plain counts of no more
  // samples than it holds.
  constexpr bool contiguous = std::is_same_v<decltype(out), const LongSpan<Count>>;
  constexpr bool direct =
      contiguous && (Weighted ? std::is_same_v<Count, Total>
                              : is_integer_v<Count> && sizeof(Count) >= sizeof(int));
  call.launch([&](auto& runner) {
    if constexpr (direct) {
      if (Weighted || detail::fits<Count>(samples.size())) {
        clear_view(runner, out);
        return histogram_view<Partial>(runner, samples, weights, bins, out);
      }
    }
    if constexpr (!direct || sizeof(Count) < sizeof(Total)) {
      const auto totals = runner.template take<Total>(out.size());
      clear_view(runner, totals);
      histogram_view<Partial>(runner, samples, weights, bins, totals);
      copy_view(runner, "write", call.template fitted<Total>(runner, out, "counts"), totals);
    }
  });
}

}  // namespace detail

template <class Scope, class In, class Counts, class Bins, detail::ForViews<Scope> = 0>
void histogram(const Scope& s, const In& in, const Counts& counts, const Bins& bins) {
  using namespace detail;
  const auto call = view_call(s, "histogram");
  histogram_whole<false>(call, call.input("in", in), counts, bins,
                         detail::generated(call.length("in", in), One<int>{}));
}

/// Each item counts as its weight. Weights add up in 64 bits; floats in an order that may differ
/// from run to run.
template <class Scope, class In, class Counts, class Bins, class Weights,
          detail::ForViews<Scope> = 0>
void histogram(const Scope& s, const In& in, const Counts& counts, const Bins& bins,
               const Weights& weights) {
  const auto call = detail::view_call(s, "histogram");
  detail::histogram_whole<true>(call, call.input("in", in), counts, bins,
                                call.input("weights", weights, call.length("in", in)));
}

}  // namespace teamprim
