// Keys that take a sort down each of its paths, and the orders written plainly.

#pragma once

#include <cmath>
#include <limits>

#include "tile/harness.hpp"

namespace tile_test {

/// A comparator that the library knows nothing about, with many ties.
struct ByResidue {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return a % 61 > b % 61;
  }
};

struct ByShift {
  KOKKOS_FUNCTION bool operator()(const Affine& a, const Affine& b) const {
    return a.shift % 100 < b.shift % 100;
  }
};

template <class Key, class Order>
bool precedes(Order order, const Key& a, const Key& b) {
  if constexpr (std::is_same_v<Order, tp::Less>) {
    return NanLast{}(a, b);
  } else if constexpr (std::is_same_v<Order, tp::Greater>) {
    return NanLast{}(b, a);
  } else {
    return order(a, b);
  }
}

template <class Key, class Order>
vector<int> sorted_order(const vector<Key>& keys, Order order) {
  return stable_order(size_of(keys),
                      [&](int a, int b) { return precedes<Key>(order, keys[a], keys[b]); });
}

/// The key that lies `steps` representable keys above `key`.
template <class Key>
Key step_up(Key key, int steps) {
  if constexpr (std::is_floating_point_v<Key>) {
    return key +
           static_cast<Key>(steps) * (std::nextafter(key, std::numeric_limits<Key>::max()) - key);
  } else {
    return static_cast<Key>(static_cast<std::uint64_t>(key) + static_cast<std::uint64_t>(steps));
  }
}

/// Groups of about `width` keys that differ only in their lowest bits, shuffled, between a type's
/// two limits. Sorting by the leading bits cannot tell a group's keys apart.
template <class Key>
vector<Key> clusters(Random& random, int count, int width) {
  const auto centres = random.items<Key>(count / width + 1);
  vector<Key> keys;
  for (int i = 0; i < count; ++i)
    keys.push_back(step_up<Key>(centres[i / width], random.below(2 * width)));
  if (count > 2) {
    keys[0] = std::numeric_limits<Key>::lowest();
    keys[1] = std::numeric_limits<Key>::max();
  }
  return permuted(keys, random.permutation(count));
}

template <class Key>
struct NamedKeys {
  const char* name;
  vector<Key> keys;
};

template <class Key>
vector<NamedKeys<Key>> key_sets(int tile_size) {
  using Limits = std::numeric_limits<Key>;
  vector<NamedKeys<Key>> sets;
  const auto add = [&](const char* name, vector<Key> keys) {
    if (size_of(keys) <= tile_size) sets.push_back({name, std::move(keys)});
  };
  Random random(1);
  if constexpr (!std::is_arithmetic_v<Key>) {
    for (const int n : lengths(tile_size)) add("random", random.items<Key>(n));
  } else {
    for (const int n : lengths(tile_size)) add("with extremes", random.with_extremes<Key>(n));
    const int most = tile_size - tile_size / 9;
    add("random", random.items<Key>(tile_size));
    add("one cluster", clusters<Key>(random, most, tile_size));
    add("small clusters", clusters<Key>(random, tile_size, 3));
    if constexpr (std::is_integral_v<Key>)
      add("clusters within clusters", random.scattered_bits<Key>(most));
    if constexpr (std::is_integral_v<Key> && sizeof(Key) == 8) {
      add("heavy-tailed", random.heavy_tailed<Key>(most, 1));
      add("heavy-tailed clusters", random.heavy_tailed<Key>(tile_size, 24));
    }
    if (tile_size > 2048) return sets;

    for (const int width : {2, 5, 9, 20, 70})
      add("clusters", clusters<Key>(random, most + width % 2, width));
    add("narrow range", random.between<Key>(most, -3, 4));
    add("narrow range", random.between<Key>(tile_size, 1000, 1000 + tile_size));
    add("all equal", vector<Key>(tile_size, Key(7)));
    add("greatest keys", vector<Key>(most, Limits::max()));
    add("least keys", vector<Key>(most, Limits::lowest()));
    vector<Key> ramp;
    for (int i = 0; i < tile_size; ++i) ramp.push_back(static_cast<Key>(i));
    add("ascending", ramp);
    add("reversed", {ramp.rbegin(), ramp.rend()});
    add("like padding", {Key(3), Limits::lowest(), Key(5), Limits::max()});
    add("bools", {Key(1), Key(0), Key(1)});
    if constexpr (std::is_floating_point_v<Key>) {
      add("zeros", {Key(0), -Key(0), Key(0)});
      add("NaNs", {2, -Limits::quiet_NaN(), 1, Limits::quiet_NaN()});
      add("like padding", {Limits::quiet_NaN(), 1, Limits::infinity()});
    }
  }
  return sets;
}

}  // namespace tile_test
