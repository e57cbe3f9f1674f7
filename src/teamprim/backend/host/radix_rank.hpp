// Stable ranks by one digit: a counting sort that moves nothing.
#pragma once

#include <teamprim/backend/host/arrangement.hpp>

namespace teamprim::detail::host {

template <int Width, class Arrangement, int I, class Report>
TEAMPRIM_DETAIL_FN void rank_digits(const Group& /*g*/, Items<int, I>& x, int count,
                                    const Report& report) {
  int next[1 << Width] = {};
  for (int i = 0; i < count; ++i) ++next[x[i]];
  for (int digit = 0, start = 0; digit < 1 << Width; ++digit) {
    report(digit, start, next[digit]);
    start += next[digit];
    next[digit] = start - next[digit];
  }
  for (int i = 0; i < count; ++i) x[i] = next[x[i]]++;
}

}  // namespace teamprim::detail::host
