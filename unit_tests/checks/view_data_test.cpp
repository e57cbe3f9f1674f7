// With TEAMPRIM_ENABLE_CHECKS, whole-View calls report bad data and accept good data.

#include "support/support.hpp"

#include <vector>

namespace {

using namespace support;
using std::vector;

enum class Role { offsets, lengths, indices, permutation, removed, bins };

/// Makes one call on the items 1, 2, 3, 4, with `data` in the given role. Returns its four results.
template <class Exec>
vector<int> results_with(Role role, const vector<int>& data) {
  const Buffer<Exec, int> items(vector{1, 2, 3, 4}), numbers(data), results(vector{5, 6, 7, 8}), offsets(3);
  const auto in = items.view();
  const auto given = numbers.view();
  const auto out = results.view();
  const Exec exec;
  if (role == Role::offsets) tp::segmented_reduce(exec, in, out, given, 0);
  if (role == Role::lengths) tp::run_length_decode(exec, in, given, out);
  if (role == Role::indices) tp::gather(exec, given, in, out);
  if (role == Role::permutation) tp::permute(exec, given, out);
  if (role == Role::removed) tp::fill_holes(exec, given, 4, out);
  if (role == Role::bins) tp::bin(exec, given, offsets.view(), out);
  return results.to_host();
}

TEAMPRIM_TEST_SUITE(ViewChecks, Backends);

TYPED_TEST(ViewChecks, GoodDataPasses) {
  const auto run = results_with<TypeParam>;
  EXPECT_EQ(run(Role::offsets, {0, 0, 3, 4}), (vector{0, 6, 4, 8}));
  EXPECT_EQ(run(Role::lengths, {0, 2, 0, 1}), (vector{2, 2, 4, 8}));
  EXPECT_EQ(run(Role::indices, {3, 0}), (vector{4, 1, 7, 8}));
  EXPECT_EQ(run(Role::permutation, {3, 0}), (vector{8, 5, 7, 8}));
  EXPECT_EQ(run(Role::removed, {3, 0}), (vector{-1, 2, 7, 8}));
  EXPECT_EQ(run(Role::bins, {1, 0, 1, 0}), (vector{1, 3, 0, 2}));
}

// An abort on a GPU ends the CUDA context, so the simulator stands in for it.
#ifdef TEAMPRIM_DETAIL_SIMULATE_CUDA

TEAMPRIM_TEST_SUITE(ViewChecksDeathTest, Backends);

TYPED_TEST(ViewChecksDeathTest, BadDataAbortsWithTheCause) {
  const auto run = results_with<TypeParam>;
  EXPECT_DEATH(run(Role::offsets, {0, 3, 2, 4}), "offsets.2. = 2 falls or leaves the input");
  EXPECT_DEATH(run(Role::lengths, {1, -1, 1, 1}), "a length is negative");
  EXPECT_DEATH(run(Role::indices, {0, 4}), "the index 4 is outside the View's 4 rows");
  EXPECT_DEATH(run(Role::permutation, {-1, 0}), "the index -1 is outside the View's 4 rows");
  EXPECT_DEATH(run(Role::removed, {0, 4}), "removed.1. = 4 is out of range");
  EXPECT_DEATH(run(Role::bins, {0, 2}), "item 1 has the bin 2, which is out of range");
}

#endif

}  // namespace
