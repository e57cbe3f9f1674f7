// The sums of exact_cases.py, and longer ones with the same results.

#pragma once

#include "floats/floats.hpp"

namespace floats_test {

struct SumCase {
  int width;
  std::uint64_t as_double;
  std::uint32_t as_float;
  std::initializer_list<std::uint64_t> items;

  template <class T>
  BitsOf<T> as() const {
    return static_cast<BitsOf<T>>(sizeof(T) == 8 ? as_double : as_float);
  }

  /// The items among pairs that cancel, in random order.
  template <class T>
  vector<BitsOf<T>> among(int pairs, Random& random) const {
    vector<BitsOf<T>> all(items.begin(), items.end());
    const bool of_any_size = random.below(2) == 0;
    for (auto bits : random_bits<T>(pairs, Mix::finite, random.below(1000))) {
      if (!of_any_size) bits = bits % (40 * Format<T>::least_normal) + bits_of(T{1});
      all.insert(all.end(), {bits, static_cast<BitsOf<T>>(bits ^ Format<T>::sign)});
    }
    vector<BitsOf<T>> shuffled;
    for (const int at : random.permutation(static_cast<int>(all.size())))
      shuffled.push_back(all[at]);
    return shuffled;
  }
};

/// Every `step`-th case of T.
template <class T>
vector<SumCase> sum_cases(int step = 1) {
  static const SumCase all[] = {
#include "exact_cases.inc"
  };
  vector<SumCase> chosen;
  int number = 0;
  for (const SumCase& one : all) {
    if (one.width == 8 * sizeof(T) && number++ % step == 0) chosen.push_back(one);
  }
  return chosen;
}

/// Of any float, under any compiler flags.
template <class T>
BitsOf<T> all_bits_of(T number) {
  const volatile T kept = number;
  return bits_of<T>(kept);
}

}  // namespace floats_test
