// Stable selection. Each call writes what fits; its result is the full count, which into() can take as the last
// argument.
#pragma once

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
auto copy_selected(const Call& call, const In& items, const Out& out, const Keep& keep, const Target& target) {
  auto chosen = call.output_up_to(out, items.size());
  const bool in_place = call.in_place_or_apart(items, chosen);
  return call.template run_for<Index64>(target, [&](auto& run, const auto& count) {
    select_view<false>(run, items, keep, PutSelected<decltype(chosen)>{chosen}, count, in_place);
  });
}

}  // namespace detail

/// The items with pred(item). `out` may start where `in` does.
template <class Scope, class In, class Out, class Pred, class... Into, detail::ForViews<Scope> = 0>
auto copy_if(const Scope& s, const In& in, const Out& out, const Pred& pred, const Into&... count) {
  using namespace detail;
  const auto call = view_call(s, "copy_if");
  return copy_selected(call, call.input(in), out, Passes<Pred>{option_or(pred, pred, count...)}, into_of(count...));
}

/// unique_copy(s, in, out[, equal]): the first item of each run of equal neighbours. `out` may start where `in` does.
template <class Scope, class In, class Out, class... Rest, detail::ForViews<Scope> = 0>
auto unique_copy(const Scope& s, const In& in, const Out& out, const Rest&... rest) {
  using namespace detail;
  const auto call = view_call(s, "unique_copy");
  auto items = call.input(in);
  auto equal = option_or(Equal{}, rest...);
  return copy_selected(call, items, out, DiffersFromLeft<decltype(items), decltype(equal)>{items, equal},
                       into_of(rest...));
}

/// The items with pred(item) go to `yes` and the others to `no`. The result is the number of the first.
template <class Scope, class In, class Yes, class No, class Pred, class... Into, detail::ForViews<Scope> = 0>
auto partition_copy(const Scope& s, const In& in, const Yes& yes, const No& no, const Pred& pred,
                    const Into&... count) {
  using namespace detail;
  const auto call = view_call(s, "partition_copy");
  const auto items = call.input(in);
  auto chosen = call.output_up_to(yes, items.size());
  auto rest = call.output_up_to(no, items.size());
  call.require_apart(chosen, items, rest);
  call.require_apart(rest, items);
  const Passes<Pred> keep{option_or(pred, pred, count...)};
  return call.template run_for<Index64>(into_of(count...), [&](auto& run, const auto& result) {
    select_view<true>(run, items, keep, PutSelected<decltype(chosen), decltype(rest)>{chosen, rest}, result, false);
  });
}

}  // namespace teamprim
