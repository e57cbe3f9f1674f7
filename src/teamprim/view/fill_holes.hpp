// Plans how to close the gaps that removed items leave, by moving as few survivors as possible.
#pragma once

#include <teamprim/view/call.hpp>
#include <teamprim/view/hole_plans.hpp>

namespace teamprim {
namespace detail {

template <class Call, class Removed>
auto removed_positions(const Call& call, const Removed& removed, Index64 n) {
  const auto places = call.input("removed", removed);
  static_assert(is_integral_v<ItemOf<decltype(places)>>, "teamprim: positions are integers.");
  if (n < places.size())
    call.refuse(Named("removed", removed), " has ", places.size(), " items, but n is ", n, ".");
  return places;
}

}  // namespace detail

/// `removed` holds distinct positions below n, in any order. sources(k) is the position of the
/// survivor that takes the place removed(k), or -1 if that place is among the last removed.size()
/// and falls away. Holes, in the order of `removed`, get the survivors in rising order. A position
/// that is out of range or listed twice aborts.
template <class Scope, class Removed, class Sources, detail::ForViews<Scope> = 0>
void fill_holes(const Scope& s, const Removed& removed, std::int64_t n, const Sources& sources) {
  using namespace detail;
  const auto call = view_call(s, "fill_holes");
  const auto places = removed_positions(call, removed, n);
  const auto out = call.output("sources", sources, places.size());
  static_assert(is_signed_v<ItemOr<decltype(out), Index64>>,
                "teamprim: the sources of fill_holes are signed, to hold -1.");
  call.require_indices(out, n - 1);
  call.require_apart(out, places);
  if (places.size() == 0) return;
  call.launch([&](auto& runner) { plan_holes(runner, removal_of(runner, places, n), out); });
}

}  // namespace teamprim
