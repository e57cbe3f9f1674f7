// Stable sorts. The order is Less, Greater, Bits, Below or any strict weak order. A sort takes one
// more copy of its keys and values, and up to a tenth on top.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

// Sorts a copy of the keys together with their positions, and returns that copy.
template <class Runner, class Keys, class Indices, class Order>
LongSpan<ItemOf<Keys>> sort_positions(Runner& runner, const Keys& keys, const Indices& indices,
                                      const Order& order) {
  const auto sorted = runner.template take<ItemOf<Keys>>(keys.size());
  const auto positions = detail::generated(keys.size(), Position<ItemOf<Indices>>{});
  sort_view<Placement::Apart>(runner, detail::pairs_of(keys, positions),
                              detail::pairs_of(sorted, indices), order);
  return sorted;
}

// A permutation of `count` items. A longer View is taken whole, so that it stays a permutation; see
// pad_permutation.
template <class Call, class Out>
auto permutation_output(const Call& call, const char* argument, const Out& out, Index64 count) {
  const auto all = call.output(argument, out,
                               is_view_v<Out> ? larger(count, call.length(argument, out)) : count);
  call.require_indices(all, all.size() - 1);
  return all;
}

// Makes the places from `count` on the identity, and returns those before.
template <class Runner, class Out>
Out pad_permutation([[maybe_unused]] Runner& runner, const Out& all, Index64 count) {
  if constexpr (is_span_v<Out>) {
    const auto positions = detail::generated(all.size(), Position<ItemOf<Out>>{});
    copy_view(runner, "pad", all.sub(count, all.size() - count),
              positions.sub(count, all.size() - count));
  }
  return all.sub(0, count);
}

// sort_positions into any output.
template <class Runner, class Keys, class Out, class Order>
LongSpan<ItemOf<Keys>> argsort_into(Runner& runner, const Keys& keys, const Out& out,
                                    const Order& order) {
  if constexpr (is_span_v<Out>) {
    return sort_positions(runner, keys, out, order);
  } else {
    const auto positions = runner.template take<ItemOr<Out, Index64>>(keys.size());
    const auto sorted = sort_positions(runner, keys, positions, order);
    copy_view(runner, "write", out, positions);
    return sorted;
  }
}

}  // namespace detail

template <class Scope, class Keys, class Order = Less, detail::ForViews<Scope> = 0>
void sort(const Scope& s, const Keys& keys, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "sort");
  const auto items =
      detail::pairs_of(call.in_out("keys", keys, call.length("keys", keys)), NoValues{});
  call.template require_order<typename decltype(items)::Key>(order);
  call.launch([&](auto& runner) { sort_view<Placement::InPlace>(runner, items, items, order); });
}

/// Values past the length of `keys` stay untouched.
template <class Scope, class Keys, class Values, class Order = Less, detail::ForViews<Scope> = 0>
void sort_by_key(const Scope& s, const Keys& keys, const Values& values, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "sort_by_key");
  const auto items = detail::pairs_of(call.in_out("keys", keys, call.length("keys", keys)),
                                      call.in_out("values", values, call.length("keys", keys)));
  call.template require_order<typename decltype(items)::Key>(order);
  call.require_apart(items.values, items.keys);
  call.launch([&](auto& runner) { sort_view<Placement::InPlace>(runner, items, items, order); });
}

/// Writes the positions of the keys in sorted order, and leaves the keys alone. The rest of a
/// longer View becomes the identity.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForViews<Scope> = 0>
void argsort(const Scope& s, const Keys& keys, const Indices& indices, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "argsort");
  const auto items = call.input("keys", keys);
  const auto out = permutation_output(call, "indices", indices, items.size());
  call.template require_order<ItemOf<decltype(items)>>(order);
  call.require_apart(out, items);
  call.launch([&](auto& runner) {
    argsort_into(runner, items, pad_permutation(runner, out, items.size()), order);
  });
}

}  // namespace teamprim
