// The ways in which scatter_add sums floats. The public call chooses by the values and the rows.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

// Whole numbers have one sum in any order. One row is crowded, and many have no values.
void check_deposit(int count, int rows, bool sorts, const char* step) {
  SCOPED_TRACE(std::to_string(rows) + " rows");
  auto where = Random(1).between<int>(count, rows - 200, rows - 1);
  std::fill_n(where.begin() + 100, count / 2, rows / 2);
  std::sort(where.end() - count / 4, where.end());
  const auto terms = Random(2).between<double>(count, 1, 99);
  vector<double> expected(rows, -0.0);
  const Array<double> values(terms), sums(expected);
  const Array<Int> indices(vector<Int>(where.begin(), where.end()));
  for (int i = 0; i < count; ++i) expected[where[i]] += terms[i];
  expect_steps({step}, [&] {
    using namespace tp::detail;
    if (!sorts) return tp::scatter_add(Device(), indices.view(), values.view(), sums.view());
    view_call(Device(), "scatter_add").launch([&](auto& runner) {
      add_by_sorting(runner, span_of(indices), OneColumn<LongSpan<double>>{span_of(values)},
                     Table<double>{sums.data(), 1, 1, 0}, rows, tp::Sum{}, [](const Int*) {});
    });
  });
  EXPECT_TRUE(same_bits(sums.to_host(), expected));
}

TEST(Kernels, FewRowsAreSummedWithoutASort) {
  check_deposit(1001, 513, false, "sum_rows");
  check_deposit(9001, 257, false, "segments_by_warps");
}

TEST(Kernels, SortedRowsAreSummedByBucketOrByRun) {
  for (const int rows : {255, 256, 257, 5000}) check_deposit(9001, rows, true, "sum_slots");
  check_deposit(1001, 5000, true, "runs");
}

}  // namespace
}  // namespace kernel_test
