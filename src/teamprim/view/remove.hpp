// Removes items from arrays, by moving as few of the others as possible.
#pragma once

#include <teamprim/view/fill_holes.hpp>
#include <teamprim/view/move.hpp>

namespace teamprim::calls {

/// Of the first n items of every array, those at the distinct positions `removed` go, and the
/// others are the first n - removed.size() afterwards. These are the moves that fill_holes plans.
template <class Scope, class Removed, class... Arrays, detail::ForViews<Scope> = 0>
void remove(const Scope& s, const Removed& removed, std::int64_t n, const Arrays&... arrays) {
  using namespace detail;
  (require_array<typename Scope::execution_space, Use::Write, Arrays>(), ...);
  const auto call = view_call(s, "remove");
  const auto places = removed_positions(call, removed, n);
  const ArrayInfos infos(call, "arrays", arrays...);
  infos.require_writable(call, 0, n, places);
  if (places.size() == 0) return;
  call.launch([&](auto& runner) {
    const auto move_from = [&](const auto& sources) {
      auto mover = detail::mover_of<Flow::Within>(detail::listed(places, Known{n}), sources,
                                                  places.size(), arrays...);
      for (const ArrayInfo& array : infos)
        mover.add_or_launch(runner, "move", array.layout, array.layout, array.accessor);
      mover.launch(runner, "move");
    };
    const auto list = detail::removal_of(runner, places, n);
    using Few = FewHoles<std::remove_const_t<decltype(places)>>;
    if constexpr (std::decay_t<decltype(runner)>::has_few_threads) {
      const auto sources = runner.template take<Index64>(places.size());
      plan_holes(runner, list, sources);
      move_from(detail::listed(sources, Known{n}));
    } else if (places.size() <= Few::most) {
      move_from(Few{list});
    } else {
      move_from(detail::listed(detail::rank_holes(runner, list), Known{n}));
    }
  });
}

}  // namespace teamprim::calls
