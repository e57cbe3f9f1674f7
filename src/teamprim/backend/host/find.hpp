// The first item that passes. The threads of a team compare their findings after each batch.
#pragma once

#include <teamprim/backend/host/scan.hpp>

namespace teamprim::detail::host {

// Returns the length if no item of the range passes.
template <class In, class Pred>
TEAMPRIM_DETAIL_FN int first_passing(const In in, Range range, const Pred& pred) {
  TEAMPRIM_DETAIL_HOST_UNROLL
  for (int at = range.begin; at < range.end; ++at) {
    const ItemOf<In> item = in[at];
    if (static_cast<bool>(pred(item))) return at;
  }
  return in.size();
}

template <class In, class Pred>
TEAMPRIM_DETAIL_FN int find_row(const Group& g, const In& in, const Pred& pred) {
  for (int first = 0, count = 0; first < in.size(); first += count) {
    count = lesser(in.size() - first, g.size() * tuning::searched_items);
    const Range own = g.own_range(count);
    int found = host::first_passing(in, {first + own.begin, first + own.end}, pred);
    if (g.size() > 1) found = scan_value<ScanKind::Total>(g, found, Min{}, Fold<int, Min>{});
    if (found < in.size()) return found;
  }
  return in.size();
}

}  // namespace teamprim::detail::host
