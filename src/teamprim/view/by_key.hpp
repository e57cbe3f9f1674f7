// Scans and reductions over runs of equal neighbouring keys, compared with ==, in the item type of
// the values' output.
#pragma once

#include <teamprim/view/exact_segments.hpp>
#include <teamprim/view/run_offsets.hpp>

namespace teamprim {
namespace detail {

template <class T, class Keys, class Values>
struct RunItem {
  StartsRun<Keys> starts_run;
  Values values;
  TEAMPRIM_DETAIL_FN Segment<T, bool> operator()(Index64 at) const {
    return {static_cast<T>(values[at]), starts_run(at)};
  }
};

// For an exclusive scan. No result includes a run's last item, so the next run's start takes its
// place.
template <class T, class Keys, class Values>
struct RunStep {
  StartsRun<Keys> starts_run;
  Values values;
  Segment<T, bool> start;
  TEAMPRIM_DETAIL_FN Segment<T, bool> operator()(Index64 at) const {
    const Segment<T, bool> step{static_cast<T>(values[at]), false};
    return starts_run(at + 1) ? start : step;
  }
};

template <class Out>
struct PutRunValue {
  Out out;
  template <class T>
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, const Segment<T, bool>& upto) const {
    out.put(at, upto.value);
  }
};

// Folds one run from the left, starting at its head.
template <class T, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
struct FoldRun {
  StartsRun<Keys> starts_run;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Op op;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, const ItemOf<Keys>& key, bool /*kept*/,
                                     Index64 run) const {
    if (run < keys_out.size()) keys_out.put(run, key);
    if (run >= values_out.size()) return;
    auto total = static_cast<T>(values[at]);
    while (!starts_run(++at)) total = static_cast<T>(op(total, static_cast<T>(values[at])));
    values_out.put(run, total);
  }
};

template <class T, class Runner, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Count>
void reduce_whole_runs(Runner& runner, const Keys& keys, const Values& values,
                       const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                       const Count& count,
                       [[maybe_unused]] Placement placement = Placement::Apart) {
  if constexpr (is_in_order_v<Op>) {
    using Emit = FoldRun<T, Keys, Values, KeysOut, ValuesOut, typename Unwrapped<Op>::type>;
    select_view<Emits::Kept>(runner, keys, IsHead<Keys>{{keys}},
                             Emit{{keys}, values, keys_out, values_out, op.op}, count);
  } else if (keys.size() > 0) {
    reduce_runs_view<T>(runner, keys, values, keys_out, values_out, op, count, placement);
  } else {
    put_result(runner, count, Index64{0});
  }
}

template <class Runner, class Keys, class Values, class KeysOut, class ValuesOut, class Count>
void sum_runs_exactly(Runner& runner, const Keys& keys, const Values& values,
                      const KeysOut& keys_out, const ValuesOut& values_out, const Count& count) {
  using Types = ExactTypes<Values, ValuesOut>;
  using T = typename Types::Format;
  const RunOffsets runs = find_runs(runner, keys, values_out.size(), keys_out);
  copy_view(runner, "result", count, LongSpan<const Index64>{runs.count, 1});
  if (values_out.size() == 0) return;
  auto offsets = detail::generated(runs.heads.size(), runs);
  sum_segments_exactly<typename Types::Result, T>(
      runner, values, LongSegments<decltype(offsets)>{{offsets, keys.size()}, runner.site("keys")},
      detail::plain_results(values_out, T{}, runs.count));
}

}  // namespace detail

/// Scans anew for each run. `out` may start where `in` does.
template <class Scope, class Keys, class In, class Out, class Op = Sum, detail::ForViews<Scope> = 0>
void inclusive_scan_by_key(const Scope& s, const Keys& keys, const In& in, const Out& out,
                           const Op& op = {}) {
  using namespace detail;
  const auto call = view_call(s, "inclusive_scan_by_key");
  auto row = call.input("keys", keys);
  auto items = call.input("in", in, row.size());
  auto results = call.output("out", out, row.size());
  using T = ViewScanItem<decltype(items), decltype(results), Op>;
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  call.in_place_or_apart(items, results);
  call.require_apart(results, row);
  call.launch([&](auto& runner) {
    auto terms = call.template operands<T, Op>(runner, items, "in");
    scan_view<ScanKind::Inclusive>(
        runner,
        detail::generated(row.size(), RunItem<T, decltype(row), decltype(terms)>{{row}, terms}),
        detail::consumed(row.size(), PutRunValue<decltype(results)>{results}), Segmented<Op>{op},
        Fold<Segment<T, bool>, Segmented<Op>>{}, NoValues{});
  });
}

namespace calls {

/// Every run starts from `init`. `out` may start where `in` does.
template <class Scope, class Keys, class In, class Out, class Init, class Op = Sum,
          detail::ForViews<Scope> = 0>
void exclusive_scan_by_key(const Scope& s, const Keys& keys, const In& in, const Out& out,
                           const Init& init, const Op& op = {}) {
  using namespace detail;
  const auto call = view_call(s, "exclusive_scan_by_key");
  auto row = call.input("keys", keys);
  auto items = call.input("in", in, row.size());
  auto results = call.output("out", out, row.size());
  using T = ViewScanItem<decltype(items), decltype(results), Op, Init>;
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  call.in_place_or_apart(items, results);
  call.require_apart(results, row);
  const Segment<T, bool> start{call.template seed<T, Op>(init).value(), true};
  call.launch([&](auto& runner) {
    auto terms = call.template operands<T, Op>(runner, items, "in");
    scan_view<ScanKind::Exclusive>(
        runner,
        detail::generated(row.size(),
                          RunStep<T, decltype(row), decltype(terms)>{{row}, terms, start}),
        detail::consumed(row.size(), PutRunValue<decltype(results)>{results}), Segmented<Op>{op},
        Fold<Segment<T, bool>, Segmented<Op>>(start), NoValues{});
  });
}

}  // namespace calls

/// reduce_by_key(s, keys, values, keys_out, values_out[, op][, into(runs)]): one first key and one
/// total per run. Writes what fits; the result is the number of runs. InOrder{op} folds each run
/// strictly from the left, on one thread per run. Each output may start where its input does.
template <class Scope, class Keys, class Values, class KeysOut, class ValuesOut, class... Rest,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto reduce_by_key(const Scope& s, const Keys& keys, const Values& values,
                                 const KeysOut& keys_out, const ValuesOut& values_out,
                                 const Rest&... rest) {
  using namespace detail;
  const auto call = view_call(s, "reduce_by_key");
  const auto row = call.input("keys", keys);
  const auto items = call.input("values", values, row.size());
  const auto heads = call.output_up_to("keys_out", keys_out, row.size());
  const auto totals = call.output_up_to("values_out", values_out, row.size());
  auto op = option_or(Sum{}, rest...);
  using Op = decltype(op);
  constexpr bool is_exact = std::is_same_v<Op, ExactSum>;
  if constexpr (is_exact) require_exact<ItemOf<decltype(totals)>, ItemOf<decltype(items)>>();
  using T = ViewScanItem<decltype(items), decltype(totals), typename Unwrapped<Op>::type>;
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  const Placement placement = call.placement_of_pairs(row, items, heads, totals);
  return call.template run_for<Index64>(into_of(rest...), [&](auto& runner, const auto& count) {
    const bool copies = placement == Placement::InPlace &&
                        (is_in_order_v<Op> || is_exact || !runner.reduces_runs_in_place);
    const auto own_keys = copies ? detached(runner, row) : row;
    const auto own_values = copies ? detached(runner, items) : items;
    const auto checked_heads = [&] {
      return call.template fitted<ItemOf<decltype(row)>>(runner, heads, "keys");
    };
    if constexpr (std::is_same_v<Op, ExactSum>) {
      sum_runs_exactly(runner, own_keys, own_values, checked_heads(), totals, count);
    } else {
      const auto terms = call.template operands<T, Op>(runner, own_values, "values");
      reduce_whole_runs<T>(runner, own_keys, terms, checked_heads(), totals, op, count, placement);
    }
  });
}

}  // namespace teamprim
