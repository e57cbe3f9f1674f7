// The expectations that a call stops, and names the cause.
//
// One that aborts runs in a process of its own, which works on a GPU too, where an abort ends the
// CUDA context.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <string>

#include <gtest/gtest.h>
#include <Kokkos_Core.hpp>

namespace support {

/// Runs the calls and waits for them. An exception ends the process as an abort does.
inline void run_to_the_end(const std::function<void()>& calls) {
  try {
    calls();
    Kokkos::fence();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::abort();
  }
}

/// The text of the Error that the calls throw.
template <class Error>
std::string thrown(const std::function<void()>& calls) {
  try {
    calls();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace support

#define EXPECT_STOPS(cause, ...) \
  EXPECT_DEATH(support::run_to_the_end([&] { (void)(__VA_ARGS__); }), cause)

#define EXPECT_THROWS(Error, text, ...)           \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, text, \
                      support::thrown<Error>([&] { (void)(__VA_ARGS__); }))
