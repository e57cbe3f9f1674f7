// Finds a position that is listed twice.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/view/sequences.hpp>

namespace teamprim::detail {

// A set of positions, in words that start as zeros: a bitmap, or a hash set with linear probing
// where that is smaller. The hash set stays nearly empty, since a kernel takes as long as its
// longest probe.
struct PositionSet {
  LongSpan<std::uint64_t> words;
  bool is_bitmap;

  TEAMPRIM_DETAIL_FN static Index64 bitmap_words(Index64 n) { return n / 64 + 1; }
  static Index64 words_for(Index64 members, Index64 n) {
    return lesser(16 * members, bitmap_words(n));
  }

  // For positions below n, in as many of these words as it can use.
  TEAMPRIM_DETAIL_FN static PositionSet in(const LongSpan<std::uint64_t>& room, Index64 n) {
    return {room.sub(0, lesser(room.size(), bitmap_words(n))), room.size() >= bitmap_words(n)};
  }

  // Sets bits in a word of the bitmap, and returns those of them that were set already.
  TEAMPRIM_DETAIL_FN std::uint64_t insert_bits(Index64 word, std::uint64_t bits) const {
    return Kokkos::atomic_fetch_or(&words[word], bits) & bits;
  }

  // Returns whether the position is new.
  TEAMPRIM_DETAIL_FN bool insert(Index64 position) const {
    if (is_bitmap) return insert_bits(position >> 6, std::uint64_t{1} << (position & 63)) == 0;
    const auto entry = static_cast<std::uint64_t>(position) + 1;
    std::uint64_t hash = entry * 0x9E3779B97F4A7C15ULL;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9ULL;
    const auto count = static_cast<std::uint64_t>(words.size());
    auto slot = static_cast<Index64>(count >> 32 == 0 ? (hash >> 32) * count >> 32 : hash % count);
    for (;; slot = slot + 1 < words.size() ? slot + 1 : 0) {
      const std::uint64_t held =
          Kokkos::atomic_compare_exchange(&words[slot], std::uint64_t{0}, entry);
      if (held == 0 || held == entry) return held == 0;
    }
  }
};

}  // namespace teamprim::detail
