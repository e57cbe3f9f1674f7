// Assertions inside a kernel. A body is a functor that takes a Checks named `checks`, and runs in
// one thread.

#pragma once

#include "support/support.hpp"

#include <vector>

#define CHECK(...) checks.expect((__VA_ARGS__), __LINE__)

namespace core_test {

struct Checks {
  int* made;
  int* first_failed_line;

  KOKKOS_FUNCTION void expect(bool holds, int line) const {
    ++*made;
    if (!holds && *first_failed_line == 0) *first_failed_line = line;
  }
};

template <class Exec, class Body>
void run_checks(const Body& body) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const support::Buffer<Exec, int> record(std::vector<int>{0, 0});
  const Checks checks{record.data(), record.data() + 1};
  support::launch(
      Policy(1, 1), KOKKOS_LAMBDA(const typename Policy::member_type&) { body(checks); });
  const auto outcome = record.to_host();
  EXPECT_GT(outcome[0], 0);
  EXPECT_EQ(outcome[1], 0) << "the check on that line failed";
}

template <class T>
KOKKOS_FUNCTION bool identical(const T& a, const T& b, std::size_t bytes = sizeof(T)) {
  for (std::size_t i = 0; i < bytes; ++i) {
    if (reinterpret_cast<const unsigned char*>(&a)[i] !=
        reinterpret_cast<const unsigned char*>(&b)[i])
      return false;
  }
  return true;
}

}  // namespace core_test
