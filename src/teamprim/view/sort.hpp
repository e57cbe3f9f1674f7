// Stable sorts. The order is Less, Greater, Bits, Below or any strict weak order. A sort takes one more copy of its
// keys and values, and up to a tenth on top.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

// Sorts a copy of the keys together with their positions, and returns that copy.
template <class Runner, class Keys, class Indices, class Order>
Strip<ItemOf<Keys>> sort_positions(Runner& run, const Keys& keys, const Indices& indices, const Order& order) {
  const auto sorted = run.template take<ItemOf<Keys>>(keys.size());
  const auto positions = generated(keys.size(), Position<ItemOf<Indices>>{});
  sort_view<false>(run, pairs_of(keys, positions), pairs_of(sorted, indices), order);
  return sorted;
}

// The same into any output.
template <class Runner, class Keys, class Out, class Order>
Strip<ItemOf<Keys>> argsort_into(Runner& run, const Keys& keys, const Out& out, const Order& order) {
  if constexpr (is_strip_v<Out>) {
    return sort_positions(run, keys, out, order);
  } else {
    const auto positions = run.template take<ItemOr<Out, Index64>>(keys.size());
    const auto sorted = sort_positions(run, keys, positions, order);
    copy_view(run, "write", out, positions);
    return sorted;
  }
}

}  // namespace detail

template <class Scope, class Keys, class Order = Less, detail::ForViews<Scope> = 0>
void sort(const Scope& s, const Keys& keys, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "sort");
  const auto items = pairs_of(call.in_out(keys, call.length(keys)), NoStrip{});
  call.template require_order<typename decltype(items)::Key>(order);
  call.run([&](auto& run) { sort_view<true>(run, items, items, order); });
}

/// Values past the length of `keys` stay untouched.
template <class Scope, class Keys, class Values, class Order = Less, detail::ForViews<Scope> = 0>
void sort_by_key(const Scope& s, const Keys& keys, const Values& values, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "sort_by_key");
  const auto items = pairs_of(call.in_out(keys, call.length(keys)), call.in_out(values, call.length(keys)));
  call.template require_order<typename decltype(items)::Key>(order);
  call.require_apart(items.values, items.keys);
  call.run([&](auto& run) { sort_view<true>(run, items, items, order); });
}

/// Writes the positions of the keys in sorted order, and leaves the keys alone.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForViews<Scope> = 0>
void argsort(const Scope& s, const Keys& keys, const Indices& indices, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "argsort");
  const auto items = call.input(keys);
  const auto out = call.output(indices, items.size());
  call.template require_order<ItemOf<decltype(items)>>(order);
  call.require_indices(out, items.size() - 1);
  call.require_apart(out, items);
  call.run([&](auto& run) { argsort_into(run, items, out, order); });
}

}  // namespace teamprim
