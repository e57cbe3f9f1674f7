// The grid's item types, their distributions, and the functors that all entrants share.

#pragma once

#include <Kokkos_Core.hpp>

#include "grid/job.hpp"

namespace perf::grid {

// The finaliser of SplitMix64.
KOKKOS_INLINE_FUNCTION std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31);
}

// A user's struct. Its first two words are its key.
template <int Bytes>
struct alignas(Bytes % 16 == 0 ? 16 : 4) Record {
  std::uint32_t words[Bytes / 4];

  KOKKOS_FUNCTION std::uint64_t key() const { return std::uint64_t{words[0]} << 32 | words[1]; }
  KOKKOS_FUNCTION bool operator<(const Record& other) const { return key() < other.key(); }
  KOKKOS_FUNCTION bool operator==(const Record& other) const { return key() == other.key(); }
  KOKKOS_FUNCTION bool operator!=(const Record& other) const { return key() != other.key(); }
  KOKKOS_FUNCTION Record operator+(Record other) const {
    for (int i = 0; i < Bytes / 4; ++i) other.words[i] += words[i];
    return other;
  }
  KOKKOS_FUNCTION Record operator-(Record other) const {
    for (int i = 0; i < Bytes / 4; ++i) other.words[i] = words[i] - other.words[i];
    return other;
  }
};

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using f32 = float;
using f64 = double;
using struct12 = Record<12>;
using struct16 = Record<16>;
using struct32 = Record<32>;
using struct96 = Record<96>;

template <class T>
constexpr bool is_number = std::is_arithmetic_v<T>;

// Item i of n, as a share of 2^64.
struct Distribution {
  Data data;
  int n;
  std::uint64_t seed;

  KOKKOS_FUNCTION std::uint64_t operator()(int i) const {
    const std::uint64_t random = mix(seed + i);
    const std::uint64_t step = ~std::uint64_t{0} / (n + 64);
    switch (data) {
      case Data::sorted:
        return step * i;
      case Data::reversed:
        return step * (n - i);
      case Data::nearly_sorted:
        return step * (i + random % 64);
      case Data::equal:
        return seed;
      case Data::few_distinct:
        return mix(seed - 1 - random % 5);
      case Data::heavy_tailed:
        return random >> mix(random) % 64;
      default:
        return random;
    }
  }
};

// Items rise with their share. Floats lie in [0, 1).
template <class T>
KOKKOS_INLINE_FUNCTION T item_at(std::uint64_t share, int position = 0) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(static_cast<double>(share >> 11) * 0x1p-53 * (1 - 0x1p-20));
  } else if constexpr (is_number<T>) {
    return static_cast<T>(share >> (64 - 8 * sizeof(T)));
  } else {
    T item{{static_cast<u32>(share >> 32), static_cast<u32>(share)}};
    for (std::size_t i = 2; i < sizeof(T) / 4; ++i) item.words[i] = static_cast<u32>(position + i);
    return item;
  }
}

template <class T>
struct Items {
  Distribution share;
  KOKKOS_FUNCTION T operator()(int i) const { return item_at<T>(share(i), i); }
};

// Floats are -1 or 1, so that their sums are exact in any order.
template <class T>
struct Terms {
  std::uint64_t seed;
  KOKKOS_FUNCTION T operator()(int i) const {
    if constexpr (std::is_floating_point_v<T>) {
      return (mix(seed + i) & 1U) != 0 ? 1 : -1;
    } else {
      return item_at<T>(mix(seed + i));
    }
  }
};

// Positions below `bound`.
struct Places {
  Distribution share;
  int bound;
  KOKKOS_FUNCTION int operator()(int i) const {
    return static_cast<int>((share(i) >> 32) * bound >> 32);
  }
};

struct OwnSum {
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
};

struct OwnMinus {
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return static_cast<T>(a - b);
  }
};

struct OwnLess {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};

template <class T>
struct IsBelow {
  T bound;
  KOKKOS_FUNCTION bool operator()(const T& item) const { return item < bound; }
};

template <class T>
IsBelow<T> lower_half() {
  return {item_at<T>(std::uint64_t{1} << 63)};
}

}  // namespace perf::grid
