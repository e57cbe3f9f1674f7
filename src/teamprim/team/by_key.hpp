// Scans and reductions over runs of equal neighbouring keys, compared with ==, in the item type T
// of the values' output. Team scope. Tag: ByKey<Key, T>.
#pragma once

#include <teamprim/team/call.hpp>

namespace teamprim {
namespace detail {

template <class Keys>
TEAMPRIM_DETAIL_FN bool starts_run(const Keys& keys, int at) {
  return at == 0 || at == keys.size() || !detail::is_equal<ItemOf<Keys>>(keys[at - 1], keys[at]);
}

// Calls done(position, the run's fold up to there, the run's number) for every item. Returns the
// number of runs.
template <class T, class G, class Keys, class Values, class Op, class Done>
TEAMPRIM_DETAIL_FN int scan_runs(const G& g, const Keys& keys, const Values& values, const Op& op,
                                 const Done& done) {
  require_no_narrowing<ItemOf<Values>, T>();
  const auto items = reader(keys.size(), [&](int at) {
    return Segment<T>{static_cast<T>(values[at]), starts_run(keys, at) ? 1 : 0};
  });
  const auto results =
      writer([&](int at, const Segment<T>& upto) { done(at, upto.value, upto.heads - 1); });
  const auto total = scan_row<ScanKind::Inclusive>(g, items, results, Segmented<Op>{op},
                                                   Fold<Segment<T>, Segmented<Op>>{});
  return total.started() ? total.value().heads : 0;
}

// Writes each run's first key and its fold, as far as they fit. Returns the number of runs.
template <class T, class G, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
TEAMPRIM_DETAIL_FN int reduce_runs(const G& g, const Keys& keys, const Values& values,
                                   const KeysOut& keys_out, const ValuesOut& values_out,
                                   const Op& op) {
  if constexpr (is_in_order_v<Op>) {
    require_no_narrowing<ItemOf<Values>, T>();
    const auto heads = reader(keys.size(), [&](int at) { return starts_run(keys, at); });
    const auto fold_run = [&](int at, bool /*head*/, bool /*kept*/, int run) {
      if (run < keys_out.size()) keys_out.put(run, keys[at]);
      if (run >= values_out.size()) return;
      auto total = static_cast<T>(values[at]);
      while (!starts_run(keys, ++at))
        total = static_cast<T>(op.op(total, static_cast<T>(values[at])));
      values_out.put(run, total);
    };
    return select_row<Emits::Kept>(
        g, heads, [](int /*at*/, bool head) { return head; }, fold_run);
  } else {
    return scan_runs<T>(g, keys, values, op, [&](int at, const T& upto, int run) {
      if (run < keys_out.size() && starts_run(keys, at)) keys_out.put(run, keys[at]);
      if (run < values_out.size() && starts_run(keys, at + 1)) values_out.put(run, upto);
    });
  }
}

template <class Scope, class Keys, class Values, class Out, class Op>
using ByKeyItem =
    Accumulated<Scope, ByKey, Out,
                Accumulator<ItemOf<Values>, ItemOf<Values>, typename Unwrapped<Op>::type>,
                ItemOf<Keys>>;

}  // namespace detail

/// Scans anew for each run. `out` may start where `in` does.
template <class Scope, class Keys, class In, class Out, class Op = Sum, detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void inclusive_scan_by_key(const Scope& s, const Keys& keys, const In& in,
                                              const Out& out, const Op& op = {}) {
  using namespace detail;
  const Call call(s, "inclusive_scan_by_key");
  call.needs_team();
  const auto row = call.input(keys);
  const auto items = call.input(in, row.size());
  const auto results = call.output(out, row.size());
  using T = ByKeyItem<Scope, decltype(row), decltype(items), decltype(results), Op>;
  call.template needs<ByKey<ItemOf<decltype(row)>, T>>();
  in_place_or_apart(call.name, items, results);
  require_apart(call.name, results, row);
  scan_runs<T>(s.group, row, operands<T, Op>(items, call.site("in")), op,
               [&](int at, const T& upto, int /*run*/) { results.put(at, upto); });
}

/// One first key and one total per run. Writes what fits, and returns the number of runs.
/// InOrder{op} folds each run strictly from the left, on one thread per run.
template <class Scope, class Keys, class Values, class KeysOut, class ValuesOut, class Op = Sum,
          detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int reduce_by_key(const Scope& s, const Keys& keys,
                                                   const Values& values, const KeysOut& keys_out,
                                                   const ValuesOut& values_out, const Op& op = {}) {
  using namespace detail;
  const Call call(s, "reduce_by_key");
  call.needs_team();
  const auto row = call.input(keys);
  const auto items = call.input(values, row.size());
  const auto totals = call.output_up_to(values_out, row.size());
  using T = ByKeyItem<Scope, decltype(row), decltype(items), decltype(totals), Op>;
  call.template needs<ByKey<ItemOf<decltype(row)>, T>>();
  const auto heads = call.output_up_to(keys_out, row.size());
  require_apart(call.name, heads, row, items, totals);
  require_apart(call.name, totals, row, items);
  return reduce_runs<T>(s.group, row, operands<T, Op>(items, call.site("values")),
                        fitted<ItemOf<decltype(row)>>(heads, call.site("keys")), totals, op);
}

}  // namespace teamprim
