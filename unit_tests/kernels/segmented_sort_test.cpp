// Segmented sorts, of segments that are sorted in scratch and of one that takes merge passes.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

constexpr int segmented_keys = 5001;
constexpr const char* merging = tp::detail::gpu::has_team_progress ? "merge_passes" : "merge_pass";

vector<int> short_and_long_segments() { return {0, 1, 1, 8, 30, 130, 600, segmented_keys}; }

template <class Key>
void check_segmented_sort() {
  TRACE_ITEM(Key);
  const auto items = Random(1).items<Key>(segmented_keys);
  const auto order = stable_order(items, short_and_long_segments(), Order<Key>{});
  const Array<Key> keys(items);
  const Array<int> offsets(short_and_long_segments());
  expect_steps({"short_segments", "sort_tiles", merging},
               [&] { tp::segmented_sort(Device(), keys.view(), offsets.view(), Order<Key>{}); });
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(items, order)));
}

TEST(Kernels, SegmentedSortOfKeys) {
  check_segmented_sort<std::uint16_t>();
  check_segmented_sort<Int>();
  check_segmented_sort<Wide32>();
}

template <class Key, class Less>
void check_counted_segments(const vector<Key>& items, const vector<int>& starts, const Less& less) {
  const Array<Key> keys(items);
  const Array<int> offsets(starts);
  expect_steps({"short_segments", "count_jobs", "write_jobs"},
               [&] { tp::segmented_sort(Device(), keys.view(), offsets.view(), less); });
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(items, stable_order(items, starts, less))));
}

TEST(Kernels, LongSegmentsOfBytesAreCounted) {
  constexpr int job = tp::detail::gpu::tuning::counted_job;
  vector<int> starts{3};
  for (const int length : {job + 1, job + 1, 0, 7, 700, job, 5000, 2 * job + 9})
    starts.push_back(starts.back() + length);
  const int count = starts.back() + 2;
  check_counted_segments(Random(3).items<std::int8_t>(count), starts, tp::Greater{});
  // Two long runs among short ones.
  auto skewed = Random(4).items<Byte>(count);
  for (int i = 0; i < count; ++i) skewed[i] = i % 40 == 0 ? skewed[i] : i % 3 == 0 ? 255 : 31;
  check_counted_segments(skewed, starts, tp::Less{});
}

TEST(Kernels, SegmentedSortOfPairs) {
  const auto items = Random(2).items<Long>(segmented_keys);
  const auto order = stable_order(items, short_and_long_segments(), tp::Less{});
  const Array<Long> keys(items);
  const Array<int> values(positions(segmented_keys)), offsets(short_and_long_segments());
  expect_steps({"short_segments", "sort_tiles", merging}, [&] {
    tp::segmented_sort_by_key(Device(), keys.view(), values.view(), offsets.view());
  });
  EXPECT_TRUE(same_bits(keys.to_host(), gathered(items, order)));
  EXPECT_TRUE(same_bits(values.to_host(), order));
}

}  // namespace
}  // namespace kernel_test
