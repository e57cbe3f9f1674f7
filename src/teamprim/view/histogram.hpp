// Counts the items into counts.size() bins, overwriting `counts`. The bins are EvenBins, Edges or a
// functor.
#pragma once

#include <teamprim/view/add_by_index.hpp>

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

// Each sample's bin, or the number of bins for none.
template <class Exec, class Samples, class Bins>
struct FindBins {
  Samples samples;
  Bins bins;
  int count;
  LongSpan<std::uint32_t> found;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int part, int parts) const {
    const auto bin_of = make_binner<Exec, ItemOf<Samples>>(bins, count);
    check_edges<Exec>(bins, Index64{part} * g.size() + g.rank(), Index64{parts} * g.size());
    const auto share = round_up<Index64>(ceil_div(samples.size(), parts), g.size());
    const Index64 end = lesser(samples.size(), (part + 1) * share);
    for (Index64 i = part * share + g.rank(); i < end; i += g.size()) {
      const int bin = bin_of(samples[i]);
      found[i] = static_cast<std::uint32_t>(bin == no_bin ? count : bin);
    }
  }
};

template <class Total, class Runner, class Samples, class Out, class Bins, class Weights, class Op>
void weigh_by_sorting(Runner& runner, const Samples& samples, const Out& out, const Bins& bins,
                      const Weights& weights, const Op& op) {
  const auto found = runner.template take<std::uint32_t>(samples.size());
  const auto totals = runner.template take<Total>(out.size());
  clear_view(runner, totals);
  runner.each_share("bins", FindBins<typename Runner::execution_space, Samples, Bins>{
                                samples, bins, static_cast<int>(out.size()), found});
  add_by_sorting(runner, found, OneColumn<Weights>{weights}, Table<Total>{totals.data, 1, 1, 0},
                 out.size(), op, [](const auto* /*greatest*/) {});
  copy_view(runner, "write", out, totals);
}

template <bool Weighted, bool Repeatable, class Count, class Call, class Runner, class Samples,
          class Out, class Bins, class Weights>
void count_samples(const Call& call, Runner& runner, const Samples& samples, const Out& out,
                   const Bins& bins, const Weights& weights) {
  using Partial = Tally<Count, std::conditional_t<Weighted, ItemOf<Weights>, void>>;
  using Total = std::conditional_t<Weighted, Partial, Index64>;
  if constexpr (Repeatable && std::is_floating_point_v<Partial> && !Runner::has_few_threads) {
    if (out.size() > Runner::most_weighed_bins)
      return weigh_by_sorting<Total>(runner, samples, out, bins, weights, Sum{});
  }
  // Tallies can add up right in the output if they have its type, or are plain counts of no more
  // samples than it holds.
  constexpr bool direct = std::is_same_v<Out, LongSpan<Count>> &&
                          (Weighted ? std::is_same_v<Count, Total>
                                    : is_integer_v<Count> && sizeof(Count) >= sizeof(int));
  if constexpr (direct) {
    if (Weighted || detail::fits<Count>(samples.size()))
      return histogram_view<Partial, Repeatable>(runner, samples, weights, bins, out);
  }
  if constexpr (!direct || sizeof(Count) < sizeof(Total)) {
    const auto totals = runner.template take<Total>(out.size());
    histogram_view<Partial, Repeatable>(runner, samples, weights, bins, totals);
    copy_view(runner, "write", call.template fitted<Total>(runner, out, "counts"), totals);
  }
}

template <bool Weighted, class... Option, class Call, class Samples, class Counts, class Bins,
          class Weights>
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

  if constexpr (sizeof...(Option) == 1 && (std::is_same_v<Option, ExactSum> && ...)) {
    require_exact<Count, ItemOf<Weights>>();
    call.launch([&](auto& runner) {
      weigh_by_sorting<Count>(runner, samples, out, bins, weights, ExactSum{});
    });
  } else {
    constexpr bool repeatable = is_repeatable<Option...>();
    call.launch([&](auto& runner) {
      count_samples<Weighted, repeatable, Count>(call, runner, samples, out, bins, weights);
    });
  }
}

}  // namespace detail

template <class Scope, class In, class Counts, class Bins, detail::ForViews<Scope> = 0>
void histogram(const Scope& s, const In& in, const Counts& counts, const Bins& bins) {
  using namespace detail;
  const auto call = view_call(s, "histogram");
  histogram_whole<false>(call, call.input("in", in), counts, bins,
                         detail::generated(call.length("in", in), One<int>{}));
}

/// Each item counts as its weight. Weights add up in 64 bits; floats repeatably, unless the last
/// argument is AnyOrder{}. With ExactSum{} there, each bin is the exact sum of its weights.
template <class Scope, class In, class Counts, class Bins, class Weights, class... Option,
          detail::ForViews<Scope> = 0>
void histogram(const Scope& s, const In& in, const Counts& counts, const Bins& bins,
               const Weights& weights, const Option&... /*option*/) {
  const auto call = detail::view_call(s, "histogram");
  detail::histogram_whole<true, Option...>(call, call.input("in", in), counts, bins,
                                           call.input("weights", weights, call.length("in", in)));
}

}  // namespace teamprim
