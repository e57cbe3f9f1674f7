// The sorts that start from sorted tiles, `merge`, and the picking of `top_k`.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

template <class Key>
void check_sort(int count, const char* step) {
  TRACE_ITEM(Key);
  auto expected = Random(1).items<Key>(count);
  const Array<Key> keys(expected);
  std::stable_sort(expected.begin(), expected.end(), Order<Key>{});
  expect_steps({"sort_tiles", step}, [&] { tp::sort(Device(), keys.view(), Order<Key>{}); });
  EXPECT_TRUE(same_bits(keys.to_host(), expected));
}

TEST(Kernels, SortByRankingAFewTiles) {
  check_sort<Byte>(4501, "rank_sublists");
  check_sort<Int>(4501, "rank_sublists");
  check_sort<Wide96>(601, "rank_sublists");
}

TEST(Kernels, SortByMergePasses) {
  check_sort<Int>(66001, "merge_pass");
  check_sort<Wide96>(2201, "merge_pass");
}

template <class Key>
void check_merge() {
  TRACE_ITEM(Key);
  auto left = Random(2).items<Key>(3001);
  auto right = Random(3).items<Key>(2000);
  std::stable_sort(left.begin(), left.end(), Order<Key>{});
  std::stable_sort(right.begin(), right.end(), Order<Key>{});
  vector<Key> expected(left.size() + right.size(), Key(0));
  std::merge(left.begin(), left.end(), right.begin(), right.end(), expected.begin(), Order<Key>{});
  const Array<Key> a(left), b(right), out(expected.size());
  expect_steps({"merge"},
               [&] { tp::merge(Device(), a.view(), b.view(), out.view(), Order<Key>{}); });
  EXPECT_TRUE(same_bits(out.to_host(), expected));
}

TEST(Kernels, Merge) {
  check_merge<Byte>();
  check_merge<Int>();
  check_merge<Long>();
  check_merge<Wide32>();
}

TEST(Kernels, TopK) {
  const auto items = Random(4).items<Wide16>(5001);
  auto expected = stable_order(items, {0, 5001}, FirstWordLess{});
  expected.resize(20);
  const Array<Wide16> keys(items);
  const Array<int> indices(expected.size());
  expect_steps({"pick"},
               [&] { tp::top_k(Device(), keys.view(), indices.view(), FirstWordLess{}); });
  EXPECT_TRUE(same_bits(indices.to_host(), expected));
}

}  // namespace
}  // namespace kernel_test
