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

// As inputs of millions do.
TEST(Kernels, MergePathsAreSearchedByAKernelOfTheirOwn) {
  using namespace tp::detail;
  using Shape = gpu::SublistShape<Wide16, tp::NoValue>;
  for (const int count : {4 * Shape::tile, 5 * Shape::tile + 1}) {
    auto expected = Random(5).items<Wide16>(count);
    for (Wide16& key : expected) key.word[0] %= 50;
    const int cut = count / 3;
    const Array<Wide16> keys(expected);
    std::stable_sort(expected.begin(), expected.begin() + cut, FirstWordLess{});
    std::stable_sort(expected.begin() + cut, expected.end(), FirstWordLess{});
    const Array<Wide16> halves(expected), merged(expected.size());
    std::stable_sort(expected.begin(), expected.end(), FirstWordLess{});
    const auto all = [](const Array<Wide16>& array) {
      return pairs_of(span_of(array), NoValues{});
    };
    const auto launch = [](const auto& body) {
      expect_steps({"merge_paths"}, [&] { view_call(Device(), "merge").launch(body); });
    };
    launch([&](auto& runner) {
      gpu::sort_jobs<Shape>(runner, all(keys), runner.take_like(all(keys)),
                            {count, tp::ceil_div(count, Shape::tile)}, FirstWordLess{},
                            /*least_searched=*/1);
    });
    launch([&](auto& runner) {
      gpu::merge_view(runner, all(halves).sub(0, cut), all(halves).sub(cut, count - cut),
                      all(merged), FirstWordLess{}, /*least_searched=*/1);
    });
    EXPECT_TRUE(same_bits(keys.to_host(), expected));
    EXPECT_TRUE(same_bits(merged.to_host(), expected));
  }
}

TEST(Kernels, TopK) {
  const auto items = Random(4).items<Wide16>(9001);
  auto expected = stable_order(items, {0, 9001}, FirstWordLess{});
  expected.resize(20);
  const Array<Wide16> keys(items);
  const Array<int> indices(expected.size());
  expect_steps({"pick"},
               [&] { tp::top_k(Device(), keys.view(), indices.view(), FirstWordLess{}); });
  EXPECT_TRUE(same_bits(indices.to_host(), expected));
}

}  // namespace
}  // namespace kernel_test
