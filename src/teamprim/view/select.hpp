// Stable selection. Each call writes what fits; its result is the full count, which into() can take
// as the last argument. A predicate runs exactly once for each item. In place, `out` is at least as
// long as `in`.
#pragma once

#include <teamprim/backend/common/zipped.hpp>
#include <teamprim/core/calls.hpp>
#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <class Pred>
struct Passes {
  Pred pred;
  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(Index64 /*at*/, const T& item) const {
    return static_cast<bool>(pred(item));
  }
};

template <class Call, class In, class Out, class Keep, class Target>
auto copy_selected(const Call& call, const In& items, const Out& chosen, const Keep& keep,
                   const Target& target) {
  const bool in_place = call.compacts_in_place(items, chosen);
  return call.template run_for<Index64>(target, [&](auto& runner, const auto& count) {
    auto out = call.template fitted<ItemOf<In>>(runner, chosen, "in");
    select_view<Emits::Kept>(runner, items, keep, PutSelected<decltype(out)>{out}, count,
                             in_place ? Placement::InPlace : Placement::Apart);
  });
}

}  // namespace detail

/// The items with pred(item). `out` may start where `in` does.
template <class Scope, class In, class Out, class Pred, class... Into, detail::ForViews<Scope> = 0>
[[nodiscard]] auto copy_if(const Scope& s, const In& in, const Out& out, const Pred& pred,
                           const Into&... count) {
  using namespace detail;
  const auto call = view_call(s, "copy_if");
  const auto items = call.input("in", in);
  require_unary<Pred, ItemOf<decltype(items)>>();
  return copy_selected(call, items, call.output_up_to("out", out, items.size()),
                       Passes<Pred>{option_or(pred, pred, count...)}, into_of(count...));
}

namespace calls {

/// The items whose flag is true. `out` may start where `in` does.
template <class Scope, class In, class Flags, class Out, class... Into, detail::ForViews<Scope> = 0>
[[nodiscard]] auto copy_flagged(const Scope& s, const In& in, const Flags& flags, const Out& out,
                                const Into&... count) {
  using namespace detail;
  static_assert(options_v<Into...> == 0, "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "copy_flagged");
  const auto items = call.input("in", in);
  auto choices = call.input("flags", flags, items.size());
  const auto chosen = call.output_up_to("out", out, items.size());
  call.require_apart(chosen, choices);
  return copy_selected(call, items, chosen, HasFlag<decltype(choices)>{choices}, into_of(count...));
}

/// unique_by_key_copy(s, keys, values, keys_out, values_out[, equal][, into(count)]): the first key
/// of each run of equal neighbours, and its value. Each output may start where its input does.
template <class Scope, class Keys, class Values, class KeysOut, class ValuesOut, class... Rest,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto unique_by_key_copy(const Scope& s, const Keys& keys, const Values& values,
                                      const KeysOut& keys_out, const ValuesOut& values_out,
                                      const Rest&... rest) {
  using namespace detail;
  const auto call = view_call(s, "unique_by_key_copy");
  auto row = call.input("keys", keys);
  auto items = call.input("values", values, row.size());
  const auto heads = call.output_up_to("keys_out", keys_out, row.size());
  const auto firsts = call.output_up_to("values_out", values_out, row.size());
  auto equal = option_or(Equal{}, rest...);
  require_binary<decltype(equal), ItemOf<decltype(row)>>();
  const Placement placement = call.placement_of_pairs(row, items, heads, firsts);
  using In = Zipped<decltype(row), decltype(items)>;
  const DiffersFromLeft<In, KeysEqual<decltype(equal)>> is_head{{row, items}, {equal}};
  return call.template run_for<Index64>(into_of(rest...), [&](auto& runner, const auto& count) {
    auto to_heads = call.template fitted<ItemOf<decltype(row)>>(runner, heads, "keys");
    auto to_firsts = call.template fitted<ItemOf<decltype(items)>>(runner, firsts, "values");
    using Out = Unzipped<decltype(to_heads), decltype(to_firsts)>;
    const Out out{to_heads, to_firsts};
    if (placement == Placement::Apart) {
      return select_view<Emits::Kept>(runner, row,
                                      DiffersFromLeft<decltype(row), decltype(equal)>{row, equal},
                                      PutWithValue<decltype(items), Out>{items, out}, count);
    }
    select_view<Emits::Kept>(runner, is_head.in, is_head, PutSelected<Out>{out}, count, placement);
  });
}

}  // namespace calls

/// unique_copy(s, in, out[, equal][, into(count)]): the first item of each run of equal neighbours.
/// `out` may start where `in` does.
template <class Scope, class In, class Out, class... Rest, detail::ForViews<Scope> = 0>
[[nodiscard]] auto unique_copy(const Scope& s, const In& in, const Out& out, const Rest&... rest) {
  using namespace detail;
  const auto call = view_call(s, "unique_copy");
  auto items = call.input("in", in);
  auto equal = option_or(Equal{}, rest...);
  require_binary<decltype(equal), ItemOf<decltype(items)>>();
  return copy_selected(call, items, call.output_up_to("out", out, items.size()),
                       DiffersFromLeft<decltype(items), decltype(equal)>{items, equal},
                       into_of(rest...));
}

/// The items with pred(item) go to `yes` and the others to `no`. The result is the number of the
/// first.
template <class Scope, class In, class Yes, class No, class Pred, class... Into,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto partition_copy(const Scope& s, const In& in, const Yes& yes, const No& no,
                                  const Pred& pred, const Into&... count) {
  using namespace detail;
  const auto call = view_call(s, "partition_copy");
  const auto items = call.input("in", in);
  auto chosen = call.output_up_to("yes", yes, items.size());
  auto rest = call.output_up_to("no", no, items.size());
  call.require_apart(chosen, items, rest);
  call.require_apart(rest, items);
  require_unary<Pred, ItemOf<decltype(items)>>();
  const Passes<Pred> keep{option_or(pred, pred, count...)};
  return call.template run_for<Index64>(into_of(count...), [&](auto& runner, const auto& result) {
    auto passed = call.template fitted<ItemOf<decltype(items)>>(runner, chosen, "yes");
    auto failed = call.template fitted<ItemOf<decltype(items)>>(runner, rest, "no");
    select_view<Emits::All>(runner, items, keep,
                            PutSelected<decltype(passed), decltype(failed)>{passed, failed},
                            result);
  });
}

}  // namespace teamprim
