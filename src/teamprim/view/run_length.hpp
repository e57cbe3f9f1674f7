// Runs of equal neighbours, compared with ==. Both calls write what fits; their result is the full
// count, which into() can take as the last argument.
#pragma once

#include <teamprim/view/by_key.hpp>

namespace teamprim {
namespace detail {

// After a bad length the last end is negative, and so there are no positions.
struct RunStart {
  LongSpan<Index64> ends;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 run) const { return run > 0 ? ends[run - 1] : 0; }
};

}  // namespace detail

/// The first item and the length of each run.
template <class Scope, class In, class Values, class Lengths, class... Into,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto run_length_encode(const Scope& s, const In& in, const Values& values,
                                     const Lengths& lengths, const Into&... runs) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "run_length_encode");
  const auto items = call.input("in", in);
  const auto sizes = call.output_up_to("lengths", lengths, items.size());
  const auto heads = call.output_up_to("values", values, items.size());
  call.require_apart(heads, items, sizes);
  call.require_apart(sizes, items);
  using Length = ItemOr<decltype(sizes), Index64>;
  return call.template run_for<Index64>(into_of(runs...), [&](auto& runner, const auto& count) {
    const auto firsts = call.template fitted<ItemOf<decltype(items)>>(runner, heads, "in");
    const auto encode = [&](auto one, const auto& out) {
      using T = decltype(one(0));
      reduce_whole_runs<T>(runner, items, detail::generated(items.size(), one), firsts, out, Sum{},
                           count);
    };
    // No run is longer than the input.
    if constexpr (is_integer_v<Length> && sizeof(Length) == sizeof(int)) {
      if (detail::fits<Length>(items.size())) return encode(One<Length>{}, sizes);
    }
    if constexpr (sizeof(Length) < sizeof(Index64)) {
      encode(One<Index64>{}, call.template fitted<Index64>(runner, sizes, "lengths"));
    } else {
      encode(One<Index64>{}, sizes);
    }
  });
}

/// Repeats each value by its length, which is not negative. It takes 8 bytes per run.
template <class Scope, class Values, class Lengths, class Out, class... Into,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto run_length_decode(const Scope& s, const Values& values, const Lengths& lengths,
                                     const Out& out, const Into&... count) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "run_length_decode");
  auto runs = call.input("values", values);
  auto sizes = call.input("lengths", lengths, runs.size());
  auto results = call.output("out", out, call.length("out", out));
  call.require_apart(results, runs, sizes);
  using Length = ItemOf<decltype(sizes)>;
  static_assert(is_integral_v<Length>, "teamprim: the lengths of runs are integers.");
  return call.template run_for_total<Length, Index64>(
      "lengths", into_of(count...), [&](auto& runner, const auto& total) {
        auto decoded = call.template fitted<ItemOf<decltype(runs)>>(runner, results, "values");
        const LongSpan<Index64> ends = runner.template take<Index64>(runs.size());
        scan_view<ScanKind::Inclusive>(runner, sizes, ends, CountSum{}, Fold<Index64, CountSum>{},
                                       total);
        if (runs.size() == 0) return;
        auto starts = detail::generated(runs.size() + 1, RunStart{ends});
        visit_view(runner, "decode", Segments<decltype(starts), Index64>{starts, results.size()},
                   RepeatValue<decltype(runs), decltype(decoded)>{runs, decoded});
      });
}

}  // namespace teamprim
