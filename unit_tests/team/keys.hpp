// Rows that take a sort down each of its paths, and the orders written plainly.

#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "team/harness.hpp"

namespace team_test {

struct NanFirst {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    return NanLast{}(b, a);
  }
};

/// A comparator that the library knows nothing about, with many ties.
struct ByShift {
  KOKKOS_FUNCTION bool operator()(const Affine& a, const Affine& b) const {
    return a.shift % 61 > b.shift % 61;
  }
};

template <class Key, class Order = NanLast>
vector<int> sorted_order(const vector<Key>& keys, const Order& order = {}) {
  return stable_order(size_of(keys), [&](int a, int b) { return order(keys[a], keys[b]); });
}

/// Shuffled groups of `width` neighbouring keys, and two outliers that stretch the range so far
/// that the leading bits cannot tell a group's keys apart.
template <class Key>
vector<Key> clusters(Random& random, int count, int width) {
  vector<Key> keys;
  for (int i = 0; i < count; ++i) {
    if (i % width == 0) {
      keys.push_back(random.item<Key>() / 2);
    } else if constexpr (std::is_floating_point_v<Key>) {
      keys.push_back(std::nextafter(keys.back(), std::numeric_limits<Key>::max()));
    } else {
      keys.push_back(keys.back() + 1);
    }
  }
  if (count > 2) {
    keys[0] = std::numeric_limits<Key>::lowest();
    keys[1] = std::numeric_limits<Key>::max();
  }
  return permuted(keys, random.permutation(count));
}

/// Another kind of row for each turn.
template <class Key>
vector<Key> keys_for(Random& random, int count, int turn) {
  vector<Key> keys(static_cast<std::size_t>(count),
                   turn % 2 == 0 ? Key{7} : std::numeric_limits<Key>::max());
  switch (turn % 11) {
    case 6:
      if constexpr (std::is_integral_v<Key>) return random.scattered_bits<Key>(count);
      [[fallthrough]];
    case 0:
      return random.with_extremes<Key>(count);
    case 1:
      if constexpr (std::is_same_v<Key, std::int64_t>) {
        if (random.below(2) == 0) return random.two_halves(count);
      }
      return clusters<Key>(random, count, 3);
    case 2:
      return random.between<Key>(count, -3, 4);
    case 3:
      return clusters<Key>(random, count, count + 1);
    case 4:
      std::iota(keys.rbegin(), keys.rend(), Key{0});
      return keys;
    case 5:
      return clusters<Key>(random, count, 7 + turn % 30);
    case 7:
      return keys;
    case 8:
      for (int i = 0; i < count; ++i) keys[i] = static_cast<Key>(i % (turn % 2 == 0 ? 32 : 128));
      return keys;
    case 9:
      std::iota(keys.begin(), keys.end(), Key{0});
      return keys;
    default:
      if constexpr (std::is_integral_v<Key> && sizeof(Key) == 8) {
        if (random.below(3) > 0) return random.heavy_tailed<Key>(count, turn % 2 == 0 ? 1 : 24);
      }
      return random.items<Key>(count);
  }
}

/// Makes rows merge in place, through whatever level-0 scratch is left.
inline constexpr Sweep no_level1{Sweep::few, -1, 0};
inline constexpr Sweep little_scratch{Sweep::one, 2048, 0};

}  // namespace team_test
