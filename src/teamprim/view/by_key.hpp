// Scans and reductions over runs of equal neighbouring keys, compared with ==, in the item type of
// the values' output.
#pragma once

#include <teamprim/backend/common/view/run_offsets.hpp>
#include <teamprim/view/exact_segments.hpp>

namespace teamprim {
namespace detail {

template <class T, class Runner, class Keys, class Values, class KeysOut, class ValuesOut, class Op,
          class Count>
void reduce_whole_runs(Runner& runner, const Keys& keys, const Values& values,
                       const KeysOut& keys_out, const ValuesOut& values_out, const Op& op,
                       const Count& count,
                       [[maybe_unused]] Placement placement = Placement::Apart) {
  if (keys.size() == 0) {
    put_result(runner, count, Index64{0});
  } else if constexpr (is_in_order_v<Op>) {
    fold_runs_view<T>(runner, keys, values, keys_out, values_out, op.op, count);
  } else {
    reduce_runs_view<T>(runner, keys, values, keys_out, values_out, op, count, placement);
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
  if (row.size() == 0) return;
  call.launch([&](auto& runner) {
    scan_runs_view<ScanKind::Inclusive>(runner, row,
                                        call.template operands<T, Op>(runner, items, "in"), results,
                                        op, Fold<T, Op>{});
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
  const auto seed = call.template seed<T, Op>(init);
  if (row.size() == 0) return;
  call.launch([&](auto& runner) {
    scan_runs_view<ScanKind::Exclusive>(
        runner, row, call.template operands<T, Op>(runner, items, "in"), results, op, seed);
  });
}

}  // namespace calls

/// reduce_by_key(s, keys, values, keys_out, values_out[, op][, into(runs)]): one first key and one
/// total per run. Writes what fits; the result is the number of runs. InOrder{op} folds each run
/// strictly from the left. Each output may start where its input does.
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
