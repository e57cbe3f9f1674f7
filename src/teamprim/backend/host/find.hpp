// The first item that passes. The threads of a team compare their findings after each batch.
#pragma once

#include <teamprim/backend/host/scan.hpp>

namespace teamprim::detail::host {

// Returns the length if no item of the range passes.
template <class In, class Pred>
TEAMPRIM_DETAIL_FN int first_passing(const In in, Range range, const Pred& pred) {
  const auto passes = [&](int at) {
    const ItemOf<In> item = in[at];
    return static_cast<bool>(pred(item));
  };
  int at = range.begin;
  for (; range.end - at >= 8; at += 8) {
    TEAMPRIM_DETAIL_HOST_UNROLL
    for (int k = 0; k < 8; ++k) {
      if (passes(at + k)) return at + k;
    }
  }
  for (; at < range.end; ++at) {
    if (passes(at)) return at;
  }
  return in.size();
}

template <class In, class Pred>
TEAMPRIM_DETAIL_COLD int find_together(const Group g, const In in, const Pred& pred) {
  for (int first = 0, count = 0; first < in.size(); first += count) {
    count = lesser(in.size() - first, g.size() * tuning::searched_items);
    const Range own = g.own_range(count);
    int found = host::first_passing(in, {first + own.begin, first + own.end}, pred);
    found = scan_value<ScanKind::Total>(g, found, Min{}, Fold<int, Min>{});
    if (found < in.size()) return found;
  }
  return in.size();
}

template <class In, class Pred>
TEAMPRIM_DETAIL_FN int find_row(const Group& g, const In& in, const Pred& pred) {
  return g.is_alone() ? host::first_passing(in, {0, in.size()}, pred)
                      : host::find_together(g, in, pred);
}

}  // namespace teamprim::detail::host
