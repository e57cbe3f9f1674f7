// With --gtest_shuffle the tests become a stress test: they draw their data, lengths and launch
// shapes from GoogleTest's seed, which changes with each --gtest_repeat. --gtest_random_seed brings
// a failure back.

#pragma once

#include <gtest/gtest.h>

#include <cstdint>

namespace support {

inline bool stressing() { return testing::GTEST_FLAG(shuffle); }

/// 0 in a plain run, and otherwise another number for each seed and test.
inline std::uint64_t stress_seed() {
  if (!stressing()) return 0;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  const int line = all.current_test_info() != nullptr ? all.current_test_info()->line() : 0;
  return static_cast<std::uint64_t>(all.random_seed()) << 48 | static_cast<std::uint64_t>(line)
                                                                   << 32;
}

}  // namespace support
