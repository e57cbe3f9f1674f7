// Folds and scans of runs, and the visit of segments.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

template <class Key, class T>
void check_reduce_by_key() {
  TRACE_ITEM(T);
  Random random(1);
  const auto keys = random.runs<Key>(few_tiles<T> / 2, 60);
  const auto items = random.items<T>(few_tiles<T> / 2);
  vector<Key> heads;
  vector<T> totals;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i > 0 && keys[i] == keys[i - 1]) {
      totals.back() = Add<T>{}(totals.back(), items[i]);
    } else {
      heads.push_back(keys[i]);
      totals.push_back(items[i]);
    }
  }
  const Array<Key> keys_in(keys), keys_out(keys.size());
  const Array<T> in(items), out(items.size());
  std::int64_t runs = 0;
  expect_steps({"runs"}, [&] {
    runs = tp::reduce_by_key(Device(), keys_in.view(), in.view(), keys_out.view(), out.view(),
                             Add<T>{});
  });
  EXPECT_TRUE(same_bits(front(keys_out, runs), heads));
  EXPECT_TRUE(same_bits(front(out, runs), totals));
}

TEST(Kernels, ReduceByKey) {
  check_reduce_by_key<Byte, Byte>();
  check_reduce_by_key<Int, Int>();
  check_reduce_by_key<Long, Long>();
  check_reduce_by_key<Int, Wide96>();
}

template <class T>
void check_runs_in_order() {
  TRACE_ITEM(T);
  vector<int> keys;
  // Both sides of what one thread folds, and more runs than a warp has lanes.
  for (const int length : {256, 257, 1, 700, 3, few_tiles<T> / 2})
    keys.resize(keys.size() + length, length);
  for (int i = 0; i < 70; ++i) keys.push_back(-i);
  const auto items = Random(2).items<T>(static_cast<int>(keys.size()));
  vector<T> sums = items;
  vector<T> totals;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i > 0 && keys[i] == keys[i - 1]) sums[i] = Add<T>{}(sums[i - 1], items[i]);
    if (i + 1 == keys.size() || keys[i + 1] != keys[i]) totals.push_back(sums[i]);
  }
  const Array<int> keys_in(keys), keys_out(totals.size());
  const Array<T> in(items), scanned(items.size()), folded(totals.size());
  expect_steps({"scan", "fold"}, [&] {
    tp::inclusive_scan_by_key(Device(), keys_in.view(), in.view(), scanned.view(), Add<T>{});
    EXPECT_EQ(tp::reduce_by_key(Device(), keys_in.view(), in.view(), keys_out.view(), folded.view(),
                                tp::InOrder{Add<T>{}}),
              76);
  });
  EXPECT_TRUE(same_bits(scanned.to_host(), sums));
  EXPECT_TRUE(same_bits(folded.to_host(), totals));
}

TEST(Kernels, ScanByKeyAndFoldInOrder) {
  check_runs_in_order<Int>();
  check_runs_in_order<Long>();
  check_runs_in_order<Wide96>();
}

// Two teams, so that each takes several tiles.
TEST(Kernels, VisitWalksShortSegmentsAndSearchesAmongEmptyOnes) {
  using namespace tp::detail;
  vector<int> lengths = Random(3).between<int>(3000, 0, 3);
  lengths.resize(lengths.size() + 9000, 0);
  lengths.insert(lengths.end(), {5, 7000, 0, 1, 2048, 300});
  // About as many to a tile as a warp of any width has lanes.
  for (const int longest : {60, 130, 260, 500}) {
    for (const int length : Random(longest).between<int>(12000 / longest, -9, longest))
      lengths.push_back(std::max(length, 0));
  }
  vector<int> starts{0};
  vector<int> expected;
  for (const int length : lengths) {
    expected.resize(expected.size() + length, static_cast<int>(starts.size()) - 1);
    starts.push_back(starts.back() + length);
  }
  const Array<int> offsets(starts), numbers(positions(static_cast<int>(lengths.size()))),
      out(expected.size());
  using Put = RepeatValue<LongSpan<int>, LongSpan<int>>;
  expect_steps({"visit"}, [&] {
    view_call(Device(), "visit").launch([&](auto& runner) {
      runner.teams("visit", 2,
                   gpu::VisitBody<LongSpan<int>, Put>{
                       {}, {span_of(offsets), out.size()}, {span_of(numbers), span_of(out)}});
    });
  });
  EXPECT_TRUE(same_bits(out.to_host(), expected));
}

TEST(Kernels, RunLengthEncode) {
  const auto items = Random(2).runs<Int>(few_tiles<Long>, 60);
  vector<Int> heads;
  vector<int> lengths;
  for (auto run = items.begin(); run != items.end(); run += lengths.back()) {
    heads.push_back(*run);
    lengths.push_back(static_cast<int>(
        std::find_if(run, items.end(), [&](Int item) { return item != *run; }) - run));
  }
  const Array<Int> in(items), out(items.size());
  const Array<int> counts(items.size());
  std::int64_t runs = 0;
  expect_steps({"runs"}, [&] {
    runs = tp::run_length_encode(Device(), in.view(), out.view(), counts.view());
  });
  EXPECT_TRUE(same_bits(front(out, runs), heads));
  EXPECT_TRUE(same_bits(front(counts, runs), lengths));
}

}  // namespace
}  // namespace kernel_test
