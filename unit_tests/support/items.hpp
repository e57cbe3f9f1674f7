// Awkward items and operators. No item has padding, and each can be made from a seed.

#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

namespace support {

/// The map x -> scale * x + shift, modulo 2^32. It has no default constructor.
struct Affine {
  std::uint32_t scale;
  std::uint32_t shift;

  KOKKOS_FUNCTION constexpr Affine(std::uint32_t a, std::uint32_t b) : scale(a), shift(b) {}
  /// An odd scale, so that no composition forgets an operand.
  KOKKOS_FUNCTION constexpr explicit Affine(std::uint64_t seed)
      : scale(static_cast<std::uint32_t>(seed) | 1U),
        shift(static_cast<std::uint32_t>(seed >> 32)) {}
  KOKKOS_FUNCTION constexpr bool operator==(const Affine& other) const {
    return scale == other.scale && shift == other.shift;
  }
};

/// First the left map, then the right one: associative, not commutative, with no identity declared.
struct Compose {
  KOKKOS_FUNCTION constexpr Affine operator()(const Affine& first, const Affine& then) const {
    return {then.scale * first.scale, then.scale * first.shift + then.shift};
  }
};

/// N words that all follow from the seed, with no default constructor.
template <class Word, int N>
struct Words {
  Word word[N];

  KOKKOS_FUNCTION explicit Words(std::uint64_t seed) {
    for (int i = 0; i < N; ++i)
      word[i] = static_cast<Word>((seed >> (i % 8 * 8)) + static_cast<std::uint64_t>(i));
  }
  KOKKOS_FUNCTION bool operator==(const Words& other) const {
    for (int i = 0; i < N; ++i) {
      if (word[i] != other.word[i]) return false;
    }
    return true;
  }
};

using Big = Words<std::uint32_t, 100>;   // 400 bytes
using Triple = Words<std::uint32_t, 3>;  // 12 bytes
using Tiny = Words<std::uint8_t, 3>;     // 3 bytes, aligned to 1

/// 32 bytes that ask for more alignment than scratch has.
struct alignas(32) Aligned : Words<std::uint64_t, 4> {
  KOKKOS_FUNCTION explicit Aligned(std::uint64_t seed) : Words(seed) {}
};

/// Adds Words word by word, except that the first word is the left operand's: associative and not
/// commutative.
struct AddWords {
  template <class T>
  KOKKOS_FUNCTION T operator()(T left, const T& right) const {
    for (unsigned i = 1; i < sizeof(left.word) / sizeof(left.word[0]); ++i)
      left.word[i] += right.word[i];
    return left;
  }
};

/// Addition modulo 3 as a table look-up. An operand outside 0, 1, 2 sets *misused.
struct ModuloThree {
  int* misused;

  KOKKOS_FUNCTION int operator()(int a, int b) const {
    if (a < 0 || a > 2 || b < 0 || b > 2) {
      *misused = 1;
      return 0;
    }
    const int table[5] = {0, 1, 2, 0, 1};
    return table[a + b];
  }
};

/// The positions from `begin` up to `end`. Joining any but neighbours, the left one first, is
/// noted.
template <class Index>
struct Interval {
  Index begin, end, joins;
  bool operator==(const Interval& other) const {
    return begin == other.begin && end == other.end && joins == other.joins;
  }
};

struct JoinIntervals {
  int* misused;

  template <class Index>
  KOKKOS_FUNCTION Interval<Index> operator()(const Interval<Index>& left,
                                             const Interval<Index>& right) const {
    if (left.begin >= left.end || left.end != right.begin || right.begin >= right.end) *misused = 1;
    return {left.begin, right.end, left.joins + right.joins + 1};
  }
};

/// The order of the sorts, written plainly: `<`, with every NaN greatest and equal to other NaNs.
struct NanLast {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return a < b || (a == a && b != b);  // NOLINT(misc-redundant-expression)
  }
};

}  // namespace support
