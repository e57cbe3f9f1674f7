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

template <class T>
void check_words() {
  TRACE_ITEM(T);
  const auto items = Random(7).items<T>(20011);
  const Array<T> all(items);
  for (const auto& [first, end] : {std::pair{0, 4112}, {1, 4098}, {7, 20011}, {15, 20000}}) {
    const auto in = Kokkos::subview(all.view(), std::make_pair(first, end));
    EXPECT_EQ(tp::reduce(Device(), in, 5),
              std::accumulate(items.begin() + first, items.begin() + end, 5));
  }
}

TEST(Kernels, NarrowIntegersAreReducedByWordsFromAnyAddress) {
  check_words<Byte>();
  check_words<std::int16_t>();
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

#ifdef TEAMPRIM_TEST_SYCL
struct ChosenAt {
  KOKKOS_FUNCTION bool operator()(std::int64_t /*at*/, Int item) const { return Chosen{}(item); }
};
#endif

template <class Flag>
struct FlagAt {
  const Flag* flags;
  KOKKOS_FUNCTION bool operator()(int i) const { return flags[i] != 0; }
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

template <class T, class Flag>
void check_copy_flagged() {
  TRACE_ITEM(T);
  const int n = 2 * few_tiles<T> + 9000 / static_cast<int>(sizeof(T));
  const auto items = Random(8).items<T>(n);
  const auto flags = Random(9).between<Flag>(n, 0, 2);
  vector<T> expected;
  for (int i = 0; i < n; ++i) {
    if (flags[i] != 0) expected.push_back(items[i]);
  }
  const Array<T> in(items), out(items.size());
  const Array<Flag> marks(flags);
  std::int64_t count = 0;
  expect_steps({"select"},
               [&] { count = tp::copy_flagged(Device(), in.view(), marks.view(), out.view()); });
  EXPECT_TRUE(same_bits(front(out, count), expected));
  count =
      tp::copy_flagged(Device(), in.view(), tp::generate(n, FlagAt<Flag>{marks.data()}), in.view());
  EXPECT_TRUE(same_bits(front(in, count), expected));
}

TEST(Kernels, CopyFlaggedApartAndByLazyFlagsInPlace) {
  check_copy_flagged<Byte, Long>();
  check_copy_flagged<Int, Byte>();
  check_copy_flagged<Long, Int>();
  check_copy_flagged<Wide32, Byte>();
}

#ifdef TEAMPRIM_TEST_SYCL
TEST(Kernels, ASelectInPlaceGoesInRoundsWithoutLookBack) {
  namespace detail = tp::detail;
  constexpr int n = 10 * few_tiles<Int>;
  const auto items = Random(10).items<Int>(n);
  vector<Int> expected;
  std::copy_if(items.begin(), items.end(), std::back_inserter(expected), Chosen{});
  const Array<Int> memory(items);
  const Array<std::int64_t> count(1);
  const detail::LongSpan<Int> all{memory.data(), n};
  const tp::Workspace<Device> workspace;
  expect_steps({"upsweep", "copy_input", "select"}, [&] {
    detail::view_call(workspace, "rounds").launch([&](auto& runner) {
      detail::gpu::select_in_two_sweeps<detail::Emits::Kept>(
          runner, all, ChosenAt{}, detail::PutSelected<detail::LongSpan<Int>>{all},
          detail::LongSpan<std::int64_t>{count.data(), 1}, detail::Placement::InPlace,
          /*least_round_bytes=*/0);
    });
  });
  EXPECT_TRUE(same_bits(front(memory, count.to_host()[0]), expected));
  EXPECT_LT(workspace.bytes(), n * sizeof(Int) / 6);
}
#endif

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

TEST(Kernels, HistogramOfBytesCountsByValue) {
  const auto items = Random(8).items<std::int8_t>(few_tiles<Byte>);
  const Array<std::int8_t> in(items);
  for (const int bins : {1, 7, 220, 9000}) {
    vector<int> expected(static_cast<std::size_t>(bins));
    for (const auto item : items) {
      if (item >= -100 && item < 120) ++expected[(item + 100) * bins / 220];
    }
    const Array<int> counts(expected.size());
    tp::histogram(Device(), in.view(), counts.view(), tp::EvenBins(-100, 120));
    EXPECT_TRUE(same_bits(counts.to_host(), expected));
  }
}

TEST(Kernels, HistogramCarriesBetweenTheHalvesOfWideWeights) {
  const auto amounts = Random(9).items<Long>(few_tiles<Long>);
  const Array<Long> weights(amounts);
  for (const int bins : {13, 10000}) {
    const auto items = Random(10).between<int>(weights.size(), 0, bins - 1);
    vector<Long> expected(static_cast<std::size_t>(bins));
    for (std::size_t i = 0; i < items.size(); ++i) expected[items[i]] += amounts[i];
    const Array<int> in(items);
    const Array<Long> sums(expected.size());
    tp::histogram(Device(), in.view(), sums.view(), tp::EvenBins(0, bins), weights.view());
    EXPECT_TRUE(same_bits(sums.to_host(), expected));
  }
}

TEST(Kernels, AThreadForEachItemAndAGroupForEachRange) {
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
