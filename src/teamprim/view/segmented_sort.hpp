// Stable sorts of each segment [offsets(i), offsets(i + 1)), for any mix of lengths. Orders and
// memory are as for `sort`, and offsets as for the segmented scans.
#pragma once

#include <teamprim/view/segmented.hpp>

namespace teamprim {
namespace detail {

template <class Call, class Target, class Offsets, class Order>
void sort_segments(const Call& call, const Target& items, const Offsets& offsets,
                   const Order& order, const char* argument = "offsets") {
  const auto starts = call.offsets(argument, offsets);
  call.template require_order<typename Target::Key>(order);
  call.require_apart(items.keys, starts);
  call.require_apart(items.values, items.keys, starts);
  run_on_segments(call, argument, starts, items.size(), [&](auto& runner, const auto& segments) {
    segmented_sort_view(runner, items, segments, order);
  });
}

}  // namespace detail

template <class Scope, class Keys, class Offsets, class Order = Less, detail::ForViews<Scope> = 0>
void segmented_sort(const Scope& s, const Keys& keys, const Offsets& offsets,
                    const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "segmented_sort");
  sort_segments(call,
                detail::pairs_of(call.in_out("keys", keys, call.length("keys", keys)), NoValues{}),
                offsets, order);
}

template <class Scope, class Keys, class Values, class Offsets, class Order = Less,
          detail::ForViews<Scope> = 0>
void segmented_sort_by_key(const Scope& s, const Keys& keys, const Values& values,
                           const Offsets& offsets, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "segmented_sort_by_key");
  sort_segments(call,
                detail::pairs_of(call.in_out("keys", keys, call.length("keys", keys)),
                                 call.in_out("values", values, call.length("keys", keys))),
                offsets, order);
}

}  // namespace teamprim
