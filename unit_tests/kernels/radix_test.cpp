// The radix passes in each of their tilings, and the grouping of sparse entries that builds on
// them.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

using tp::detail::NoValues;
using tp::detail::pairs_of;

// `sort` takes this path only for many keys, and would compile the merge sort too.
template <class Pairs>
void radix_sort(const Pairs& pairs) {
  expect_steps({"count_digits", "pass", "copy_back"}, [&] {
    tp::detail::view_call(Device(), "radix_sort").launch([&](auto& runner) {
      tp::detail::gpu::radix_sort_view<tp::detail::Placement::InPlace>(
          runner, pairs, pairs, runner.take_like(pairs), tp::Less{});
    });
  });
}

// Up to three digits differ, so that the keys end in the spare buffer and are copied back.
template <class Key>
vector<Key> keys_for(int count) {
  auto keys = Random(1).items<Key>(count);
  for (Key& key : keys)
    key &= static_cast<Key>(sizeof(Key) == 8 ? 0xFF0000FF000000FFULL : 0xFF00FFFFULL);
  return keys;
}

template <class Key>
void check_keys(int count) {
  TRACE_ITEM(Key);
  auto expected = keys_for<Key>(count);
  const Array<Key> keys(expected);
  std::sort(expected.begin(), expected.end());
  radix_sort(pairs_of(span_of(keys), NoValues{}));
  EXPECT_TRUE(same_bits(keys.to_host(), expected));
}

TEST(Kernels, RadixSortOfKeys) {
  check_keys<Byte>(30001);
  check_keys<Int>(12001);
  check_keys<Long>(6001);
}

template <class Key, class Order>
void check_counting(const vector<Key>& given, const Order& order) {
  const Array<Key> keys(given);
  expect_steps({"count_digits", "write_counted"}, [&] {
    tp::detail::view_call(Device(), "counting_sort").launch([&](auto& runner) {
      tp::detail::gpu::counting_sort_view(runner, span_of(keys), span_of(keys), order);
    });
  });
  const int count = static_cast<int>(given.size());
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(given, stable_order(given, {0, count}, order))));
}

TEST(Kernels, CountingSortOfBytes) {
  check_counting(Random(5).items<std::int8_t>(17001), tp::Greater{});
  check_counting(Random(6).between<Byte>(17001, 254, 255), tp::Less{});
}

template <class Key, class Value>
void check_pairs(int count) {
  TRACE_ITEM(Value);
  const auto keys_in = keys_for<Key>(count);
  const auto values_in = Random(2).items<Value>(count);
  const auto order = stable_order(keys_in, {0, count}, tp::Less{});
  const Array<Key> keys(keys_in);
  const Array<Value> values(values_in);
  radix_sort(pairs_of(span_of(keys), span_of(values)));
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(keys_in, order)));
  EXPECT_TRUE(same_bits(values.to_host(), gathered(values_in, order)));
}

TEST(Kernels, RadixSortOfPairs) {
  check_pairs<Byte, Byte>(13001);
  check_pairs<Int, Int>(9001);
  check_pairs<Byte, Long>(6001);
  check_pairs<Byte, Wide16>(6001);
}

TEST(Kernels, DistributeAtOnceAndInRounds) {
  const int n = 6001;
  const int bins = 200;
  const auto bin_of = Random(3).between<int>(n, 0, bins - 1);
  const auto numbers = Random(4).items<Long>(n);
  const auto order = stable_order(bin_of, {0, n}, tp::Less{});
  vector<int> starts(bins + 1);
  for (const int bin : bin_of) ++starts[bin + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const Array<int> bins_in(bin_of), keys_in(positions(n));
  const Array<Long> values_in(numbers);
  for (const std::int64_t budget : {std::int64_t{1} << 30, std::int64_t{0}}) {
    const Array<int> offsets(starts.size()), keys(order.size());
    const Array<Long> values(order.size());
    expect_steps({"pass", budget > 0 ? "offsets" : "distribute"}, [&] {
      tp::detail::view_call(Device(), "distribute").launch([&](auto& runner) {
        tp::detail::gpu::distribute_view(runner, span_of(bins_in), span_of(offsets),
                                         pairs_of(span_of(keys_in), span_of(values_in)),
                                         pairs_of(span_of(keys), span_of(values)), budget);
      });
    });
    EXPECT_TRUE(same_bits(offsets.to_host(), starts));
    EXPECT_TRUE(same_bits(keys.to_host(), order));
    EXPECT_TRUE(same_bits(values.to_host(), gathered(numbers, order)));
  }
}

TEST(Kernels, SumFlaggedRuns) {
  const int n = few_tiles<Byte>;
  const auto flags = Random(5).items<bool>(n);
  const auto numbers = Random(6).items<Long>(n);
  vector<int> firsts;
  vector<Long> sums;
  for (int i = 0; i < n; ++i) {
    if (flags[i]) {
      firsts.push_back(i);
      sums.push_back(0);
    }
    if (!sums.empty()) sums.back() += numbers[i];
  }
  const Array<bool> heads(flags);
  const Array<int> keys_in(positions(n)), keys(firsts.size());
  const Array<Long> values_in(numbers), values(sums.size());
  expect_steps({"select"}, [&] {
    tp::detail::view_call(Device(), "sum_runs").launch([&](auto& runner) {
      tp::detail::gpu::sum_flagged_runs(runner, pairs_of(span_of(keys_in), span_of(values_in)),
                                        span_of(heads), pairs_of(span_of(keys), span_of(values)));
    });
  });
  EXPECT_TRUE(same_bits(keys.to_host(), firsts));
  EXPECT_TRUE(same_bits(values.to_host(), sums));
}

}  // namespace
}  // namespace kernel_test
