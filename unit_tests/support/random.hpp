// Seeded random data, the same with every standard library.

#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "support/stress.hpp"

namespace support {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed ^ stress_seed()) {}

  /// The SplitMix64 sequence.
  std::uint64_t bits() {
    std::uint64_t x = state_ += 0x9E3779B97F4A7C15ULL;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL;
    return x ^ (x >> 31);
  }

  /// In [0, bound).
  int below(int bound) { return static_cast<int>(bits() % static_cast<std::uint64_t>(bound)); }

  /// In [0, most], with each number of binary digits about equally likely.
  int of_any_size(int most) {
    int digits = 0;
    while (most >> digits != 0) ++digits;
    const int bound = most >> below(digits + 1);
    return bound - below(bound / 2 + 1);
  }

  /// Integers over their whole range; finite floats of both signs and many sizes; anything else
  /// from a 64-bit seed.
  template <class T>
  T item() {
    if constexpr (std::is_same_v<T, bool>) {
      return below(2) == 1;
    } else if constexpr (std::is_floating_point_v<T>) {
      const double mantissa = static_cast<double>(static_cast<std::int64_t>(bits())) * 0x1p-63;
      return static_cast<T>(mantissa * static_cast<double>(1 << below(24)));
    } else {
      return static_cast<T>(bits());
    }
  }

  template <class T>
  std::vector<T> items(int count) {
    return fill<T>(count, [&] { return item<T>(); });
  }

  /// Whole numbers in [low, high].
  template <class T>
  std::vector<T> between(int count, int low, int high) {
    return fill<T>(count,
                   [&] { return static_cast<T>(std::int64_t{low} + below(high - low + 1)); });
  }

  /// As `items`, but a quarter are a type's limits and zeros, and for floats infinities, NaNs and
  /// denormals.
  template <class T>
  std::vector<T> with_extremes(int count) {
    using Limits = std::numeric_limits<T>;
    std::vector<T> extremes{Limits::lowest(), Limits::max(), Limits::min(), T(0)};
    if constexpr (std::is_floating_point_v<T>) {
      for (const T x : {T(0), Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min()}) {
        extremes.push_back(x);
        extremes.push_back(-x);
      }
    }
    const int choices = static_cast<int>(extremes.size());
    return fill<T>(count,
                   [&]() -> T { return below(4) == 0 ? T(extremes[below(choices)]) : item<T>(); });
  }

  /// Integers that differ in a few bits with wide gaps between them, and then in their lowest four.
  template <class T>
  std::vector<T> scattered_bits(int count) {
    return fill<T>(count, [&] { return static_cast<T>(bits() & 0x800000108000000FULL); });
  }

  /// Integers of every width, none negative. About `twins` at a time differ only in their last
  /// bits.
  template <class T>
  std::vector<T> heavy_tailed(int count, int twins) {
    const auto centres = fill<std::uint64_t>(count / twins + 1, [&] {
      const std::uint64_t whole = bits() >> (65 - 8 * sizeof(T));
      return whole >> below(8 * sizeof(T));
    });
    return fill<T>(count, [&] {
      const std::uint64_t centre = centres[below(count / twins + 1)];
      return static_cast<T>(centre ^ bits() % twins);
    });
  }

  /// Two numbers in one key. Each half spans a number of bits and starts at a value, both drawn
  /// once.
  std::vector<std::int64_t> two_halves(int count) {
    const int widths[] = {1 + below(10), 1 + below(20)};
    const std::uint32_t starts[] = {0U - static_cast<std::uint32_t>(below(9)),
                                    item<std::uint32_t>() / 2};
    const auto half = [&](int i) {
      return starts[i] + (item<std::uint32_t>() >> (32 - widths[i]));
    };
    return fill<std::int64_t>(count, [&] {
      const std::uint64_t high = half(0);
      return static_cast<std::int64_t>(high << 32 | half(1));
    });
  }

  /// Runs of equal numbers, each 1 to `longest` long. Numbers come back in later runs.
  template <class T>
  std::vector<T> runs(int count, int longest) {
    int key = 0;
    int left = 0;
    return fill<T>(count, [&] {
      if (left-- == 0) {
        key = (key + 1 + below(9)) % 10;
        left = below(longest);
      }
      return static_cast<T>(key);
    });
  }

  /// 0 to count - 1 in random order.
  std::vector<int> permutation(int count) {
    std::vector<int> order(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      const int j = below(i + 1);
      order[i] = order[j];
      order[j] = i;
    }
    return order;
  }

 private:
  template <class T, class Next>
  static std::vector<T> fill(int count, const Next& next) {
    std::vector<T> all;
    all.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) all.push_back(next());
    return all;
  }

  std::uint64_t state_;
};

}  // namespace support
