// The hybrid sort and radix select, which the public calls take only for many keys, the sort of
// wide values by their positions, and the enumeration of few keys.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

// Returns the number of low digits that the radix passes left to the segmented sort.
template <tp::detail::Placement Where>
int check_hybrid(const vector<double>& given) {
  const int n = static_cast<int>(given.size());
  const auto order = stable_order(given, {0, n}, tp::Greater{});
  const Array<double> keys_in(given), keys(given);
  const Array<int> values_in(positions(n)), values(positions(n));
  const auto main = tp::detail::pairs_of(span_of(keys), span_of(values));
  const auto apart = tp::detail::pairs_of(span_of(keys_in), span_of(values_in));
  int skipped = -1;
  expect_steps({"count_digits", "pass", "buckets", "short_segments"}, [&] {
    tp::detail::view_call(Device(), "hybrid_sort").launch([&](auto& runner) {
      const int* const first_temporary = runner.template take<int>(0).data;
      tp::detail::gpu::hybrid_sort_view<Where>(
          runner, Where == tp::detail::Placement::Apart ? apart : main, main, tp::Greater{});
      if (runner.live()) skipped = runner.fetch(first_temporary);
    });
  });
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(given, order)));
  EXPECT_TRUE(same_bits(values.to_host(), order));
  return skipped;
}

TEST(Kernels, TheHybridSortSkipsDigitsWhereBucketsAreSmall) {
  constexpr int n = 30001;  // so that the sample draws few keys twice
  constexpr auto in_place = tp::detail::Placement::InPlace;
  auto keys = Random(1).items<double>(n);
  // Ties, and a bucket that is larger than the others.
  for (int i = 0; i < 40; ++i) keys[97 * i] = i % 2 == 0 ? 0.0 : -0.0;
  for (int i = 0; i < 40; ++i) keys[101 * i + 1] = 1 + (i * 7 % 40) * 0x1p-50;
  EXPECT_GE(check_hybrid<in_place>(keys), 4);
  EXPECT_GE(check_hybrid<tp::detail::Placement::Apart>(keys), 4);
  EXPECT_EQ(check_hybrid<in_place>(Random(2).between<double>(n, -3, 3)), 0);
  // All that differs lies in two low digits.
  for (int i = 0; i < n; ++i) keys[i] = 1 + (i * 7919 % 65521) * 0x1p-52;
  EXPECT_EQ(check_hybrid<in_place>(keys), 0);
}

template <class Key, class Less>
void check_select(const vector<Key>& given, int k, const Less& less) {
  TRACE_ITEM(Key);
  auto expected = stable_order(given, {0, static_cast<int>(given.size())}, less);
  expected.resize(k);
  const Array<Key> keys(given);
  const Array<int> indices(expected.size());
  expect_steps({"count", "select"}, [&] {
    tp::detail::view_call(Device(), "top_k").launch([&](auto& runner) {
      const auto found = tp::detail::top_by_radix<int>(runner, span_of(keys), k, less);
      tp::detail::copy_view(runner, "write", span_of(indices), found.sub(0, k));
    });
  });
  EXPECT_TRUE(same_bits(indices.to_host(), expected));
}

TEST(Kernels, RadixSelectBreaksTiesByPosition) {
  constexpr int n = 17001;
  check_select(Random(3).items<double>(n), 600, tp::Greater{});
  check_select(Random(4).between<double>(n, 0, 2), 6000, tp::Greater{});
  check_select(vector(n, -0.0), 1, tp::Greater{});
  check_select(Random(5).items<Byte>(n), 100, tp::Greater{});
}

TEST(Kernels, WideValuesMoveOnceTheirPositionsAreSorted) {
  const int n = few_tiles<Wide32>;
  const auto keys_in = Random(6).items<Byte>(n);
  const auto values_in = Random(7).items<Wide96>(n);
  const auto order = stable_order(keys_in, {0, n}, tp::Less{});
  const Array<Byte> keys(keys_in);
  const Array<Wide96> values(values_in);
  expect_steps({"gather_values", "write_values"},
               [&] { tp::sort_by_key(Device(), keys.view(), values.view()); });
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(keys_in, order)));
  EXPECT_TRUE(same_bits(values.to_host(), gathered(values_in, order)));
}

template <class Key>
void check_enumeration(const vector<Key>& given) {
  TRACE_ITEM(Key);
  const int n = static_cast<int>(given.size());
  const auto order = stable_order(given, {0, n}, tp::Greater{});
  const Array<Key> keys(given);
  const Array<int> indices(given.size()), values(positions(n));
  expect_steps({"enumerate"},
               [&] { tp::argsort(Device(), keys.view(), indices.view(), tp::Greater{}); });
  tp::sort_by_key(Device(), keys.view(), values.view(), tp::Greater{});
  EXPECT_TRUE(same_bits(indices.to_host(), order));
  EXPECT_TRUE(same_bits(values.to_host(), order));
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(given, order)));
}

TEST(Kernels, EnumerationKeepsTiesInOrder) {
  namespace tuning = tp::detail::gpu::tuning;
  check_enumeration(Random(8).items<Byte>(tuning::enumerated_keys));
  for (const int n : {3, tuning::least_enumerated_copy, tuning::least_enumerated_copy + 1, 1001}) {
    auto keys = Random(9).between<double>(n, -2, 2);
    keys[n / 2] = -0.0;
    keys[n - 1] = std::numeric_limits<double>::quiet_NaN();
    check_enumeration(keys);
  }
}

}  // namespace
}  // namespace kernel_test
