// Comparison bit for bit, so that NaNs and signed zeros count: EXPECT_TRUE(same_bits(actual,
// expected)).

#pragma once

#include <gtest/gtest.h>

#include <cstdio>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace support {

template <class T>
std::string describe(const void* item) {
  const auto* bytes = static_cast<const unsigned char*>(item);
  std::string text;
  if constexpr (std::is_arithmetic_v<T>) text = std::to_string(+*static_cast<const T*>(item)) + " ";
  text += "<";
  for (std::size_t i = 0; i < sizeof(T) && i < 24; ++i) {
    char digits[4];
    std::snprintf(digits, sizeof digits, i == 0 ? "%02x" : " %02x", bytes[i]);
    text += digits;
  }
  return text + (sizeof(T) > 24 ? " ...>" : ">");
}

inline testing::AssertionResult same_items(const void* actual, std::size_t actual_count,
                                           const void* expected, std::size_t expected_count,
                                           std::size_t item_bytes,
                                           std::string (*text)(const void*)) {
  if (actual_count != expected_count) {
    return testing::AssertionFailure() << actual_count << " items, expected " << expected_count;
  }
  if (actual_count == 0 || std::memcmp(actual, expected, actual_count * item_bytes) == 0) {
    return testing::AssertionSuccess();
  }
  auto failure = testing::AssertionFailure();
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < actual_count; ++i) {
    const char* const is = static_cast<const char*>(actual) + i * item_bytes;
    const char* const should = static_cast<const char*>(expected) + i * item_bytes;
    if (std::memcmp(is, should, item_bytes) != 0 && wrong++ == 0) {
      failure << "item " << i << " is " << text(is) << ", expected " << text(should);
    }
  }
  return failure << "; " << wrong << " of " << actual_count << " differ";
}

/// Names the first difference. T must have no padding.
template <class T>
testing::AssertionResult same_bits(const std::vector<T>& actual, const std::vector<T>& expected) {
  return same_items(actual.data(), actual.size(), expected.data(), expected.size(), sizeof(T),
                    describe<T>);
}

inline testing::AssertionResult same_bits(const std::vector<bool>& actual,
                                          const std::vector<bool>& expected) {
  return same_bits(std::vector<char>(actual.begin(), actual.end()),
                   std::vector<char>(expected.begin(), expected.end()));
}

}  // namespace support
