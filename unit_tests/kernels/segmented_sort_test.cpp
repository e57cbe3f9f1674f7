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
  check_segmented_sort<Byte>();
  check_segmented_sort<Int>();
  check_segmented_sort<Wide32>();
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
