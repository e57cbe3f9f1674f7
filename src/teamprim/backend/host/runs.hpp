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

// Decodes runs up to the first that does not fit or has a bad length. Returns their number, and
// their items in `total`.
template <class Values, class Lengths, class Out>
TEAMPRIM_DETAIL_FN int decode_alone(const Values values, const Lengths lengths, const Out out,
                                    int& total) {
  int run = 0;
  int at = 0;
  for (; run < values.size(); ++run) {
    const auto length = static_cast<std::uint64_t>(lengths[run]);
    if (length > static_cast<std::uint64_t>(out.size() - at)) break;
    if (length == 0) continue;
    const auto value = values[run];
    for (const int end = at + static_cast<int>(length); at < end; ++at) out.put(at, value);
  }
  total = at;
  return run;
}

// Writes each run's first key and its fold from the left, as far as they fit, and also in place.
// Returns the number of runs.
template <class T, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
TEAMPRIM_DETAIL_FN int reduce_runs_alone(const Keys keys, const Values values,
                                         const KeysOut keys_out, const ValuesOut values_out,
                                         const Op& op) {
  int run = 0;
  for (int at = 0; at < keys.size(); ++run) {
    const ItemOf<Keys> head = keys[at];
    auto total = static_cast<T>(values[at]);
    for (ItemOf<Keys> left = head; ++at < keys.size();) {
      const ItemOf<Keys> key = keys[at];
      if (!detail::is_equal(left, key)) break;
      total = static_cast<T>(op(total, static_cast<T>(values[at])));
      left = key;
    }
    if (run < keys_out.size()) keys_out.put(run, head);
    if (run < values_out.size()) values_out.put(run, total);
  }
  return run;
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
