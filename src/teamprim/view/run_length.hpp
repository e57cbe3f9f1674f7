// Runs of equal neighbours, compared with ==. Both calls write what fits; their result is the full count, which into()
// can take as the last argument.
#pragma once

#include <teamprim/view/by_key.hpp>

namespace teamprim {
namespace detail {

template <class Lengths>
struct CheckedLength {
  Lengths lengths;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 run) const { return run_length(lengths[run]); }
};

// A few neighbouring outputs share one search for their run.
template <class Values, class Out>
struct DecodeOutputs {
  static constexpr int grain = 8;
  Values values;
  Strip<Index64> ends;
  Out out;

  TEAMPRIM_DETAIL_FN void operator()(Index64 piece) const {
    const Index64 end = lesser(lesser(out.size(), (piece + 1) * grain), ends[ends.size() - 1]);
    Index64 run = 0;
    for (Index64 at = piece * grain; at < end; ++at) {
      if (ends[run] <= at) ++run;
      if (ends[run] <= at) run = partition_point(run, ends.size() - 1, [&](Index64 i) { return ends[i] <= at; });
      out.put(at, values[run]);
    }
  }
};

}  // namespace detail

/// The first item and the length of each run.
template <class Scope, class In, class Values, class Lengths, class... Into, detail::ForViews<Scope> = 0>
auto run_length_encode(const Scope& s, const In& in, const Values& values, const Lengths& lengths,
                       const Into&... runs) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "run_length_encode");
  const auto items = call.input(in);
  const auto sizes = call.output_up_to(lengths, items.size());
  using T = std::common_type_t<ItemOr<decltype(sizes), Index64>, int>;
  return reduce_whole_runs<T>(call, items, generated(items.size(), One<T>{}), call.output_up_to(values, items.size()),
                              sizes, Sum{}, into_of(runs...));
}

/// Repeats each value by its length. It takes 8 bytes per run.
template <class Scope, class Values, class Lengths, class Out, class... Into, detail::ForViews<Scope> = 0>
auto run_length_decode(const Scope& s, const Values& values, const Lengths& lengths, const Out& out,
                       const Into&... count) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "run_length_decode");
  auto runs = call.input(values);
  auto sizes = call.input(lengths, runs.size());
  auto results = call.output(out, call.length(out));
  call.require_apart(results, runs, sizes);
  return call.template run_for<Index64>(into_of(count...), [&](auto& run, const auto& total) {
    using Decode = DecodeOutputs<decltype(runs), decltype(results)>;
    const Strip<Index64> ends = run.template take<Index64>(runs.size());
    scan_view<ScanKind::Inclusive>(run, generated(runs.size(), CheckedLength<decltype(sizes)>{sizes}), ends, Sum{},
                                   Fold<Index64, Sum>{}, total);
    if (runs.size() > 0) run.each("decode", ceil_div(results.size(), Decode::grain + 0), Decode{runs, ends, results});
  });
}

}  // namespace teamprim
