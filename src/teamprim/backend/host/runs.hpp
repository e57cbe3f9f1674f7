// What runs need beyond scans and compaction: decoding, and folds that go strictly from the left.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/runs.hpp>
#include <teamprim/backend/host/arrangement.hpp>

namespace teamprim::detail::host {

template <bool WithOffsets, class ValuesAt, class LengthsAt, class T, class Length, int I>
TEAMPRIM_DETAIL_FN std::int64_t decode_items(const Group& /*g*/, const Items<T, I>& values,
                                             const Items<Length, I>& lengths, int runs,
                                             std::int64_t first, Items<T, I>& out,
                                             [[maybe_unused]] Items<std::int64_t, I>& offsets) {
  std::int64_t total = 0;
  for (int run = 0; run < runs; ++run) {
    const std::int64_t start = total - first;
    total = CountSum{}(total, static_cast<std::int64_t>(lengths[run]));
    require_sound_lengths(total >= 0);
    const std::int64_t end = total - first;
    for (std::int64_t at = larger<std::int64_t>(start, 0); at < lesser<std::int64_t>(end, I);
         ++at) {
      out[static_cast<int>(at)] = values[run];
      if constexpr (WithOffsets) offsets[static_cast<int>(at)] = at - start;
    }
  }
  return total;
}

template <class T, int I, class Op>
TEAMPRIM_DETAIL_FN void fold_runs_in_order(const Group& /*g*/, Items<T, I>& values,
                                           const Items<bool, I>& heads, int count, const Op& op,
                                           Items<bool, I>& results) {
  for (int i = 0; i < lesser(count, I); ++i) {
    if (i > 0 && !heads[i]) values[i] = static_cast<T>(op(values[i - 1], values[i]));
    results[i] = i + 1 == lesser(count, I) || heads[i + 1];
  }
}

}  // namespace teamprim::detail::host
