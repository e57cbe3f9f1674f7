// A short segment is sorted by one thread, and a long one by all.
#pragma once

#include <teamprim/backend/host/view/segmented.hpp>
#include <teamprim/backend/host/view/sort.hpp>

namespace teamprim::detail::host {

template <class Exec, class Target, class Offsets, class Order>
void segmented_sort_view(Runner<Exec>& runner, const Target& main,
                         const LongSegments<Offsets>& segments, const Order& order) {
  const Sorter<Exec, Target, Order> sorter(runner, main, order);
  const auto items_of = [&](Index64 segment) {
    return LongRange{segments.begin(segment), segments.end(segment)};
  };

  // All offsets are checked first. Segments that overlap must not be sorted side by side: a radix
  // pass trusts its counts.
  const Split split = runner.split(segments.size());
  const auto findings = fold_parts(runner, split.parts, BitOr{}, Fold<int, BitOr>{}, [&](int part) {
    int found = 0;
    for (Index64 segment = split[part].begin, end = split[part].end; segment < end; ++segment) {
      segments.check(segment, segments.site);
      found |= sorter.fits_one_thread(items_of(segment).size()) ? 0 : 1;
    }
    return Fold<int, BitOr>(found);
  });
  if (!runner.live()) return;
  const bool has_long = findings[split.parts].value() != 0;
  const int parts = 8 * runner.split(main.size()).parts;
  runner.tasks("short_segments", parts, [&](Index64 part) {
    const LongRange own = share_of(segments, static_cast<int>(part), parts).segments;
    for (Index64 segment = own.begin; segment < own.end; ++segment) {
      const LongRange items = items_of(segment);
      // All take their buffer where the first would, so it stays in the cache.
      if (items.size() > 1 && sorter.fits_one_thread(items.size()))
        sorter.sort_here(items, lesser(items.begin, segments.begin(own.begin)));
    }
  });
  for (Index64 segment = 0; has_long && segment < segments.size(); ++segment) {
    if (!sorter.fits_one_thread(items_of(segment).size())) sorter.sort(items_of(segment));
  }
}

}  // namespace teamprim::detail::host
