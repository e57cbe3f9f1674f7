// Scans and reductions over runs of equal neighbouring keys, compared with ==, in the item type T
// of the values' output. Tag: ByKey<Key, T>.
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

template <class T, class Keys, class Values, class Op>
TEAMPRIM_DETAIL_FN T fold_run(const Keys& keys, const Values& values, int at, const Op& op) {
  require_no_narrowing<ItemOf<Values>, T>();
  auto total = static_cast<T>(values[at]);
  while (!starts_run(keys, ++at)) total = static_cast<T>(op(total, static_cast<T>(values[at])));
  return total;
}

// Takes a position per thread at a time. Their runs are folded before any of those is written.
template <class T, class G, class Keys, class Values, class Out, class Op>
TEAMPRIM_DETAIL_FN void fold_runs_in_place(const G& g, const Keys& keys, const Values& values,
                                           const Out& out, const Op& op) {
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0, runs = 0; first < keys.size(); first += g.size()) {
    const int at = first + g.rank();
    const bool head = at < keys.size() && starts_run(keys, at);
    Uninitialized<T> total{};
    if (head) total.get() = fold_run<T>(keys, values, at, op);
    g.sync();
    int run = head ? 1 : 0;
    runs = scan_value<ScanKind::Exclusive>(g, run, Sum{}, Fold<int, Sum>(runs));
    if (head && run < out.size()) out.put(run, total.get());
  }
}

// Writes each run's first key and its fold, as far as they fit. Returns the number of runs. In
// place, the keys tell the runs until all folds are written, and only then move themselves.
template <class T, class G, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
TEAMPRIM_DETAIL_FN int reduce_runs(const G& g, const Keys& keys, const Values& values,
                                   const KeysOut& keys_out, const ValuesOut& values_out,
                                   const Op& op, Placement placement = Placement::Apart) {
  if constexpr (std::is_same_v<G, host::Group>) {
    require_no_narrowing<ItemOf<Values>, T>();
    if (g.is_alone())
      return host::reduce_runs_alone<T>(keys, values, keys_out, values_out, detail::unwrapped(op));
  }
  const bool apart = placement == Placement::Apart;
  int runs = 0;
  g.for_placement(placement, [&](const G& part) {
    if constexpr (is_in_order_v<Op>) {
      if (!apart) fold_runs_in_place<T>(part, keys, values, values_out, op.op);
    } else {
      runs = scan_runs<T>(part, keys, values, op, [&](int at, const T& upto, int run) {
        if (apart && run < keys_out.size() && starts_run(keys, at)) keys_out.put(run, keys[at]);
        if (run < values_out.size() && starts_run(keys, at + 1)) values_out.put(run, upto);
      });
    }
  });
  if (apart && !is_in_order_v<Op>) return runs;
  if (!apart) g.sync();
  // As a lazy sequence, the keys take fewer registers.
  return select_row<Emits::Kept>(
      g, reader(keys.size(), [&](int at) { return keys[at]; }),
      [&](int at, const auto& /*key*/) { return starts_run(keys, at); },
      [&]([[maybe_unused]] int at, const auto& key, bool /*kept*/, int run) {
        if (run < keys_out.size()) keys_out.put(run, key);
        if constexpr (is_in_order_v<Op>) {
          if (apart && run < values_out.size())
            values_out.put(run, fold_run<T>(keys, values, at, op.op));
        }
      },
      placement);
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
  const auto row = call.input("keys", keys);
  const auto items = call.input("in", in, row.size());
  const auto results = call.output("out", out, row.size());
  using T = ByKeyItem<Scope, decltype(row), decltype(items), decltype(results), Op>;
  call.template needs<ByKey<ItemOf<decltype(row)>, T>>();
  in_place_or_apart(call.site("out"), items, results);
  require_apart(call.site("out"), results, row);
  scan_runs<T>(s.group, row, operands<T, Op>(items, call.site("in")), op,
               [&](int at, const T& upto, int /*run*/) { results.put(at, upto); });
}

namespace calls {

/// Every run starts from `init`. `out` may start where `in` does.
template <class Scope, class Keys, class In, class Out, class Init, class Op = Sum,
          detail::ForRows<Scope> = 0>
TEAMPRIM_DETAIL_FN void exclusive_scan_by_key(const Scope& s, const Keys& keys, const In& in,
                                              const Out& out, const Init& init, const Op& op = {}) {
  using namespace detail;
  const Call call(s, "exclusive_scan_by_key");
  const auto row = call.input("keys", keys);
  const auto items = call.input("in", in, row.size());
  const auto results = call.output("out", out, row.size());
  using T = Accumulated<Scope, ByKey, decltype(results),
                        Accumulator<ItemOf<decltype(items)>, Init, Op>, ItemOf<decltype(row)>>;
  call.template needs<ByKey<ItemOf<decltype(row)>, T>>();
  require_no_narrowing<ItemOf<decltype(items)>, T>();
  in_place_or_apart(call.site("out"), items, results);
  require_apart(call.site("out"), results, row);
  const auto& terms = operands<T, Op>(items, call.site("in"));
  const Segment<T> start{seed_of<T, Op>(call.name, init).value(), 1};
  // No result includes a run's last item, so the next run's start takes its place.
  const auto steps = reader(row.size(), [&](int at) {
    const Segment<T> step{static_cast<T>(terms[at]), 0};
    return starts_run(row, at + 1) ? start : step;
  });
  scan_row<ScanKind::Exclusive>(s.group, steps, writer([&](int at, const Segment<T>& before) {
                                  results.put(at, before.value);
                                }),
                                Segmented<Op>{op}, Fold<Segment<T>, Segmented<Op>>(start));
}

}  // namespace calls

/// One first key and one total per run. Writes what fits, and returns the number of runs.
/// InOrder{op} folds each run strictly from the left, on one thread per run. Each output may start
/// where its input does.
template <class Scope, class Keys, class Values, class KeysOut, class ValuesOut, class Op = Sum,
          detail::ForRows<Scope> = 0>
[[nodiscard]] TEAMPRIM_DETAIL_FN int reduce_by_key(const Scope& s, const Keys& keys,
                                                   const Values& values, const KeysOut& keys_out,
                                                   const ValuesOut& values_out, const Op& op = {}) {
  using namespace detail;
  const Call call(s, "reduce_by_key");
  const auto row = call.input("keys", keys);
  const auto items = call.input("values", values, row.size());
  const auto totals = call.output_up_to(values_out, row.size());
  using T = ByKeyItem<Scope, decltype(row), decltype(items), decltype(totals), Op>;
  call.template needs<ByKey<ItemOf<decltype(row)>, T>>();
  const auto heads = call.output_up_to(keys_out, row.size());
  const Placement placement = placement_of_pairs(call.name, row, items, heads, totals);
  return reduce_runs<T>(s.group, row, operands<T, Op>(items, call.site("values")),
                        fitted<ItemOf<decltype(row)>>(heads, call.site("keys")), totals, op,
                        placement);
}

}  // namespace teamprim
