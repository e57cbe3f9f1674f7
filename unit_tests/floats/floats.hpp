// Tests that hold under any floating-point flags. CI also builds them with -Ofast and -ffast-math,
// which switch on flush to zero. So they make and compare floats only as bits.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include "support/support.hpp"

namespace floats_test {

using namespace support;
using std::vector;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
struct Format {
  using Bits = BitsOf<T>;
  static constexpr Bits sign = Bits{1} << (8 * sizeof(T) - 1);
  static constexpr Bits least_normal = Bits{1} << (sizeof(T) == 4 ? 23 : 52);
  static constexpr Bits infinity = sign - least_normal;
  static constexpr Bits nan = infinity + least_normal / 2;

  static bool is_nan(Bits bits) { return (bits & ~sign) > infinity; }

  /// Rises as the sorts' order does.
  static std::int64_t rank(Bits bits) {
    const auto size = static_cast<std::int64_t>(bits & ~sign);
    return is_nan(bits)         ? static_cast<std::int64_t>(infinity) + 1
           : (bits & sign) != 0 ? -size
                                : size;
  }
};

/// The bits of a finite number.
template <class T>
BitsOf<T> bits_of(T number) {
  BitsOf<T> bits;
  std::memcpy(&bits, &number, sizeof(T));
  return bits;
}

enum class Mix { finite, subnormal, anything };

template <class T>
vector<BitsOf<T>> random_bits(int count, Mix mix, int seed = 1) {
  using F = Format<T>;
  Random random(seed);
  auto all = random.items<BitsOf<T>>(count);
  const BitsOf<T> special[] = {0, 1, 2, F::infinity, F::nan, F::nan + 5};
  for (auto& bits : all) {
    const auto sign = bits & F::sign;
    bits = sign | (bits & ~F::sign) % (mix == Mix::subnormal ? F::least_normal : F::infinity);
    if (mix == Mix::anything && random.below(8) == 0) bits = sign | special[random.below(6)];
  }
  return all;
}

/// Bits in a space's memory, and a View of them as floats.
template <class Exec, class T>
struct Floats : Buffer<Exec, BitsOf<T>> {
  using Buffer<Exec, BitsOf<T>>::Buffer;

  Kokkos::View<T*, typename Exec::memory_space> floats() const {
    return Kokkos::View<T*, typename Exec::memory_space>(
        static_cast<T*>(static_cast<void*>(this->data())), static_cast<std::size_t>(this->size()));
  }

  auto into() const { return tp::into(Kokkos::subview(floats(), 0)); }
};

template <class T>
vector<BitsOf<T>> sorted(vector<BitsOf<T>> bits) {
  std::stable_sort(bits.begin(), bits.end(),
                   [](auto a, auto b) { return Format<T>::rank(a) < Format<T>::rank(b); });
  return bits;
}

/// The first NaN, or else the first of the least or greatest.
template <class T>
BitsOf<T> extreme_of(const vector<BitsOf<T>>& bits, bool greatest) {
  const auto nan = std::find_if(bits.begin(), bits.end(), Format<T>::is_nan);
  return nan != bits.end() ? *nan
                           : *std::min_element(bits.begin(), bits.end(), [=](auto a, auto b) {
                               return greatest ? Format<T>::rank(a) > Format<T>::rank(b)
                                               : Format<T>::rank(a) < Format<T>::rank(b);
                             });
}

}  // namespace floats_test
