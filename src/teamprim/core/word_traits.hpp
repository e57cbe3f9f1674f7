// The widest words in which a type can be moved.
#pragma once

#include <cstdint>

#include <teamprim/core/pack.hpp>

namespace teamprim {
namespace detail {

struct TEAMPRIM_ALIGN16 Word16 {
  std::uint32_t x, y, z, w;
};

template <std::size_t Bytes>
using Word = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t,
                                          std::conditional_t<Bytes == 8, std::uint64_t, Word16>>>>;

}  // namespace detail

/// Each word divides T's size, and the two that touch memory also T's alignment.
template <class T>
struct WordTraits {
  /// Passed between the lanes of a warp: up to 4 bytes. Registers have no alignment to respect.
  using shuffle_word = detail::Word<detail::widest_divisor(sizeof(T), 4)>;
  /// Seen whole or not at all by another block: up to 8 bytes.
  using volatile_word = detail::Word<detail::widest_divisor(alignof(T), 8)>;
  /// Loaded or stored in one access: up to 16 bytes.
  using load_word = detail::Word<detail::widest_divisor(alignof(T))>;

  static constexpr int shuffle_words = sizeof(T) / sizeof(shuffle_word);
  static constexpr int volatile_words = sizeof(T) / sizeof(volatile_word);
  static constexpr int load_words = sizeof(T) / sizeof(load_word);
};

}  // namespace teamprim
