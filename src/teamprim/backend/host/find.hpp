// The first item that passes. The threads of a team compare their findings after each batch.
#pragma once

#include <teamprim/backend/host/scan.hpp>

namespace teamprim::detail::host {

template <class In, class Pred>
TEAMPRIM_DETAIL_FN int find_row(const Group& g, const In& in, const Pred& pred) {
  for (int first = 0, count = 0; first < in.size(); first += count) {
    count = lesser(in.size() - first, g.size() * tuning::searched_items);
    const Range own = g.own_range(count);
    int found = in.size();
    for (int at = first + own.begin; at < first + own.end; ++at) {
      const ItemOf<In> item = in[at];
      if (!static_cast<bool>(pred(item))) continue;
      found = at;
      break;
    }
    if (g.size() > 1) found = scan_value<ScanKind::Total>(g, found, Min{}, Fold<int, Min>{});
    if (found < in.size()) return found;
  }
  return in.size();
}

}  // namespace teamprim::detail::host
