// Reductions and scans written plainly: the oracles for every call that takes an operator.

#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "support/random.hpp"

namespace tile_test {

/// The inclusive scan, starting again at every head.
template <class T, class Flag, class Op>
std::vector<T> scan_segments(std::vector<T> items, const std::vector<Flag>& heads, Op op) {
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (!heads[i]) items[i] = op(items[i - 1], items[i]);
  }
  return items;
}

/// The last item of each segment.
template <class T, class Flag>
std::vector<T> segment_ends(const std::vector<T>& items, const std::vector<Flag>& heads) {
  std::vector<T> ends;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i + 1 == items.size() || heads[i + 1]) ends.push_back(items[i]);
  }
  return ends;
}

/// Head flags, one in `spacing` on average, or none for 0. Integer flags are any number but 0.
template <class Flag>
std::vector<Flag> random_heads(support::Random& random, int count, int spacing) {
  std::vector<Flag> heads;
  for (int i = 0; i < count; ++i) {
    heads.push_back(static_cast<Flag>(
        spacing > 0 && random.below(spacing) == 0 ? 256 - random.below(2) * 257 : 0));
  }
  return heads;
}

/// Random items whose sums are exact and do not overflow.
template <class T>
std::vector<T> summable(support::Random& random, int count) {
  if constexpr (std::is_signed_v<T>) {
    return random.between<T>(count, -1000, 1000);
  } else {
    return random.items<T>(count);
  }
}

}  // namespace tile_test
