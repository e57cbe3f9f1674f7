// Items that move in one memory access.
#pragma once

#include <cstddef>
#include <cstdint>

#include <teamprim/core/storage.hpp>

namespace teamprim {
namespace detail {

inline constexpr int widest_access = 16;

// The greatest power of two, up to `limit`, that divides `bytes`.
TEAMPRIM_DETAIL_FN constexpr std::size_t widest_divisor(std::size_t bytes,
                                                        std::size_t limit = widest_access) {
  const std::size_t lowest_bit = bytes & (~bytes + 1);
  return lowest_bit < limit ? lowest_bit : limit;
}

template <class T, int N>
inline constexpr std::size_t pack_alignment_v = alignof(T) > widest_access
                                                    ? alignof(T)
                                                    : widest_divisor(N * sizeof(T));

}  // namespace detail

/// N items with no padding, aligned as widely as their size allows, up to 16 bytes.
template <class T, int N>
struct alignas(detail::pack_alignment_v<T, N>) Pack {
  static_assert(N > 0, "teamprim: a Pack holds at least one item.");
  using value_type = T;
  static constexpr int size = N;

  T items[N];

  TEAMPRIM_DETAIL_FN constexpr T& operator[](int i) { return items[i]; }
  TEAMPRIM_DETAIL_FN constexpr const T& operator[](int i) const { return items[i]; }

  /// Whether load and store may be used at this address.
  TEAMPRIM_DETAIL_FN static bool is_aligned(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) % alignof(Pack) == 0;
  }
  TEAMPRIM_DETAIL_FN static Pack load(const T* from) {
    return *reinterpret_cast<const Pack*>(from);
  }
  TEAMPRIM_DETAIL_FN void store(T* to) const { *reinterpret_cast<Pack*>(to) = *this; }
};

}  // namespace teamprim
