// Reductions, scans, selections and histograms.

#include "kernels/harness.hpp"

#include <iterator>

namespace kernel_test {
namespace {

template <class T>
void check_reduce_and_scan() {
  TRACE_ITEM(T);
  const auto items = Random(1).items<T>(std::max(few_tiles<T>, 4501));
  auto expected = items;
  std::partial_sum(items.begin(), items.end(), expected.begin(), Add<T>{});
  const Array<T> in(items), out(items.size());
  expect_steps({"reduce", "scan"}, [&] {
    EXPECT_TRUE(static_cast<T>(tp::reduce(Device(), in.view(), T(5), Add<T>{})) ==
                Add<T>{}(T(5), expected.back()));
    tp::inclusive_scan(Device(), in.view(), out.view(), Add<T>{});
  });
  EXPECT_TRUE(same_bits(out.to_host(), expected));
}

TEST(Kernels, ReduceAndScan) {
  check_reduce_and_scan<Byte>();
  check_reduce_and_scan<Int>();
  check_reduce_and_scan<Long>();
  check_reduce_and_scan<Wide16>();
  check_reduce_and_scan<Wide96>();
}

struct Chosen {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& item) const {
    if constexpr (std::is_arithmetic_v<T>) {
      return item % 3 == 0;
    } else {
      return item.word[0] % 3 == 0;
    }
  }
};

template <class T>
void check_copy_if() {
  TRACE_ITEM(T);
  const auto items = Random(2).items<T>(few_tiles<T>);
  vector<T> expected;
  std::copy_if(items.begin(), items.end(), std::back_inserter(expected), Chosen{});
  const Array<T> in(items), out(items.size());
  std::int64_t count = 0;
  expect_steps({"select"}, [&] { count = tp::copy_if(Device(), in.view(), out.view(), Chosen{}); });
  EXPECT_TRUE(same_bits(front(out, count), expected));
}

TEST(Kernels, CopyIf) {
  check_copy_if<Byte>();
  check_copy_if<Int>();
  check_copy_if<Long>();
  check_copy_if<Wide32>();
  check_copy_if<Wide96>();
}

template <class T>
void check_unique_copy() {
  TRACE_ITEM(T);
  const auto items = Random(3).runs<T>(few_tiles<T>, 4);
  vector<T> expected;
  std::unique_copy(items.begin(), items.end(), std::back_inserter(expected));
  const Array<T> in(items), out(items.size());
  std::int64_t count = 0;
  expect_steps({"select"}, [&] { count = tp::unique_copy(Device(), in.view(), out.view()); });
  EXPECT_TRUE(same_bits(front(out, count), expected));
}

TEST(Kernels, UniqueCopy) {
  check_unique_copy<Int>();
  check_unique_copy<Long>();
}

TEST(Kernels, PartitionCopy) {
  const auto items = Random(4).items<Int>(few_tiles<Int>);
  vector<Int> chosen, others;
  std::partition_copy(items.begin(), items.end(), std::back_inserter(chosen),
                      std::back_inserter(others), Chosen{});
  const Array<Int> in(items), yes(items.size()), no(items.size());
  std::int64_t count = 0;
  expect_steps({"select"}, [&] {
    count = tp::partition_copy(Device(), in.view(), yes.view(), no.view(), Chosen{});
  });
  EXPECT_TRUE(same_bits(front(yes, count), chosen));
  EXPECT_TRUE(same_bits(front(no, in.size() - count), others));
}

TEST(Kernels, HistogramInScratchAndInMemory) {
  for (const int bins : {100, 10000}) {
    const auto items = Random(5).between<int>(few_tiles<int>, 0, bins - 1);
    vector<int> expected(static_cast<std::size_t>(bins));
    for (const int item : items) ++expected[item];
    const Array<int> in(items), counts(expected.size());
    expect_steps({"count"},
                 [&] { tp::histogram(Device(), in.view(), counts.view(), tp::EvenBins(0, bins)); });
    EXPECT_TRUE(same_bits(counts.to_host(), expected));
  }
}

TEST(Kernels, AThreadForEachItemAndAGroupForEachStretch) {
  const auto items = Random(6).items<Int>(5000);
  const auto order = Random(7).permutation(5000);
  vector<Int> differences(items.size());
  std::adjacent_difference(items.begin(), items.end(), differences.begin());
  const Array<Int> in(items), out(items.size()), moved(items.size());
  const Array<int> indices(order);
  expect_steps({"subtract", "gather"}, [&] {
    tp::adjacent_difference(Device(), in.view(), out.view());
    tp::gather(Device(), indices.view(), in.view(), moved.view());
  });
  EXPECT_TRUE(same_bits(out.to_host(), differences));
  EXPECT_TRUE(same_bits(moved.to_host(), gathered(items, order)));
}

}  // namespace
}  // namespace kernel_test
