// A stable radix sort on one thread. One or two passes sort by the leading bits of each key's
// distance from the least key, enough of them to tell most keys apart. Only keys that share those
// bits and are out of order are sorted further.
#pragma once

#include <teamprim/backend/common/sort.hpp>
#include <teamprim/backend/host/group.hpp>
#include <teamprim/backend/host/vector_count.hpp>

namespace teamprim::detail::host {

// Sorts by prefix(key), which is below 2^(2 * bits). Out of line, so that the counters are not on
// the stack once per level of the caller's recursion.
template <class Keys, class Values, class Buffer, class Prefix>
TEAMPRIM_NOINLINE KOKKOS_FUNCTION void two_radix_passes(const Keys keys, const Values values,
                                                        const Buffer buffer, int bits,
                                                        const Prefix prefix) {
  const int count = keys.size();
  const unsigned digits = 1U << bits;
  unsigned starts[2 << tuning::max_digit_bits];
  unsigned* const low = starts;
  unsigned* const high = starts + digits;
  memset(starts, 0, 2 * digits * sizeof(unsigned));
  for (int i = 0; i < count; ++i) {
    const unsigned both = prefix(keys[i]);
    ++low[both & (digits - 1)];
    ++high[both >> bits];
  }
  for (unsigned digit = 0, low_sum = 0, high_sum = 0; digit < digits; ++digit) {
    low_sum += low[digit];
    high_sum += high[digit];
    low[digit] = low_sum - low[digit];
    high[digit] = high_sum - high[digit];
  }

  const auto pass = [&](const auto& from_keys, const auto& from_values, const auto& to_keys,
                        const auto& to_values, unsigned* next, int shift) {
    for (int i = 0; i < count; ++i) {
      const auto key = from_keys[i];
      const auto place = static_cast<int>(next[prefix(key) >> shift & (digits - 1)]++);
      to_keys.put(place, key);
      to_values.put(place, from_values[i]);
    }
  };
  pass(keys, values, buffer.key_window(count), buffer.value_window(count), low, 0);
  pass(buffer.key_window(count), buffer.value_window(count), keys, values, high, bits);
}

// The same for prefixes below 2^bits.
template <class Keys, class Values, class Buffer, class Prefix>
TEAMPRIM_NOINLINE KOKKOS_FUNCTION void one_radix_pass(const Keys keys, const Values values,
                                                      const Buffer buffer, int bits,
                                                      const Prefix prefix) {
  const int count = keys.size();
  const auto old_keys = buffer.key_window(count);
  const auto old_values = buffer.value_window(count);
  unsigned next[1 << tuning::max_digit_bits];
  memset(next, 0, sizeof(unsigned) << bits);
  for (int i = 0; i < count; ++i) {
    const auto key = keys[i];
    ++next[prefix(key)];
    old_keys.put(i, key);
    old_values.put(i, values[i]);
  }
  for (unsigned digit = 0, sum = 0; digit < 1U << bits; ++digit) {
    sum += next[digit];
    next[digit] = sum - next[digit];
  }
  for (int i = 0; i < count; ++i) {
    const auto key = old_keys[i];
    const auto place = static_cast<int>(next[prefix(key)]++);
    keys.put(place, key);
    values.put(place, old_values[i]);
  }
}

// The same for a few keys and prefixes of 16 bits. A key's place is the number of smaller prefixes,
// plus that of equal ones before it.
template <class Keys, class Values, class Buffer, class Prefix>
TEAMPRIM_NOINLINE KOKKOS_FUNCTION void place_by_counting(const Keys keys, const Values values,
                                                         const Buffer buffer, const Prefix prefix) {
  static_assert(tuning::counting_limit % counted_batch == 0 && tuning::counting_limit < 256);
  const int count = keys.size();
  const auto old_keys = buffer.key_window(count);
  const auto old_values = buffer.value_window(count);
  std::int16_t words[tuning::counting_limit];
  std::int16_t smaller[tuning::counting_limit];
  std::uint8_t equals[tuning::counting_limit];
  for (int first = 0; first == 0 || first < count; first += counted_batch) {
    memset(words + first, 0, counted_batch * sizeof(*words));
    memset(equals + first, 0, counted_batch);
  }
  for (int i = 0; i < count; ++i)
    words[i] = static_cast<std::int16_t>(static_cast<int>(prefix(keys[i])) - 0x8000);
  for (int i = 0; i < count; ++i) {
    old_keys.put(i, keys[i]);
    old_values.put(i, values[i]);
  }
  count_smaller(words, count, smaller);
  for (int i = 0; i < count; ++i) {
    const int place = smaller[i] + equals[smaller[i]]++;
    keys.put(place, old_keys[i]);
    values.put(place, old_values[i]);
  }
}

template <class Keys, class Values, class Buffer, class CodeOf>
KOKKOS_FUNCTION void radix_sort(Keys keys, Values values, const Buffer& buffer, CodeOf code);

// Sorts by code(key), an unsigned integer. The buffer holds all keys.
template <class Keys, class Values, class Buffer, class CodeOf>
TEAMPRIM_DETAIL_FN void sort_by_code(const Keys keys, const Values values, const Buffer& buffer,
                                     const CodeOf code) {
  using Key = typename Keys::value_type;
  if (keys.size() > tuning::insertion_limit) return host::radix_sort(keys, values, buffer, code);
  detail::insertion_sort(keys, values,
                         [&](const Key& a, const Key& b) { return code(a) < code(b); });
}

// The same for more than insertion_limit keys.
template <class Keys, class Values, class Buffer, class CodeOf>
KOKKOS_FUNCTION void radix_sort(const Keys keys, const Values values, const Buffer& buffer,
                                const CodeOf code) {
  using Key = typename Keys::value_type;
  const int count = keys.size();
  for (int i = 1; code(keys[i - 1]) <= code(keys[i]);) {
    if (++i == count) return;
  }
  const auto some = code(keys[0]);
  auto least = some;
  auto greatest = some;
  decltype(least) varying = 0;
  for (int i = 0; i < count; ++i) {
    least = lesser(least, code(keys[i]));
    greatest = larger(greatest, code(keys[i]));
    varying |= code(keys[i]) ^ some;
  }

  const int width = log2_floor(greatest - least) + 1;
  const bool few = count <= tuning::counting_limit;
  const int wanted = lesser(width, log2_ceil(count) + tuning::spare_bits);
  const int bits = few ? 8 : lesser(ceil_div(wanted, 2), tuning::max_digit_bits);
  // Bits in which all keys agree are dropped too. Few-valued keys are then often left with a single
  // digit.
  const auto lowest_set = [](auto word) { return log2_floor(word & (~word + 1)); };
  const int too_low = larger(0, width - 2 * bits);
  const int dropped = too_low + lowest_set(varying >> too_low);
  const auto origin = too_low == dropped ? least : least >> dropped << dropped;
  const auto prefix = [=](const Key& key) {
    return static_cast<unsigned>((code(key) - origin) >> dropped);
  };
  const int prefix_bits = log2_floor((greatest - origin) >> dropped) + 1;
  if (few) {
    place_by_counting(keys, values, buffer, prefix);
  } else if (prefix_bits <= lesser(log2_floor(count), tuning::max_digit_bits)) {
    one_radix_pass(keys, values, buffer, prefix_bits, prefix);
  } else {
    two_radix_passes(keys, values, buffer, bits, prefix);
  }
  if (lowest_set(varying) == dropped) return;

  for (int i = 1; i < count; ++i) {
    if (code(keys[i]) >= code(keys[i - 1])) continue;
    const unsigned shared = prefix(keys[i]);
    int first = i - 1;
    while (first > 0 && prefix(keys[first - 1]) == shared) --first;
    while (i + 1 < count && prefix(keys[i + 1]) == shared) ++i;
    host::sort_by_code(keys.sub(first, i + 1 - first), values.sub(first, i + 1 - first), buffer,
                       code);
  }
}

}  // namespace teamprim::detail::host
