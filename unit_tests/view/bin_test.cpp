#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewBin, Spaces);
TEAMPRIM_TEST_SUITE(ViewBinKinds, Backends);

/// The items of each bin in input order, and last those that have none.
vector<vector<int>> grouped(const vector<int>& cells, int bins) {
  vector<vector<int>> groups(static_cast<std::size_t>(bins) + 1);
  for (int i = 0; i < size_of(cells); ++i)
    groups[cells[i] >= 0 && cells[i] < bins ? cells[i] : bins].push_back(i);
  return groups;
}

struct Binned {
  Binned(const vector<int>& cells, int bins) {
    for (const auto& group : grouped(cells, bins)) {
      offsets.push_back(size_of(order));
      order.insert(order.end(), group.begin(), group.end());
    }
  }
  vector<int> offsets, order;
};

int bins_for(int n, int turn) {
  const int choices[] = {n / 16 + 1, 5, 1, 256, 70000, 257, 3 * n + 2};
  return choices[turn % 7];
}

/// By turns spread evenly, all in one cell, partly outside the bins, and crowded into a few cells.
vector<int> cells_for(int n, int bins, int turn) {
  Random random(n);
  if (turn % 4 == 1) return vector(n, bins / 2);
  auto cells = random.between<int>(n, 0, bins - 1);
  const int strays[] = {-1, bins, bins + 1, std::numeric_limits<int>::min(),
                        std::numeric_limits<int>::max()};
  for (int& cell : cells) {
    if (turn % 4 == 2 && random.below(5) == 0) cell = strays[random.below(5)];
    if (turn % 4 == 3 && random.below(2) == 0) cell = bins / (2 + random.below(3));
  }
  return cells;
}

template <class Exec>
void group(Trial<Exec>& t, const vector<int>& cells, int bins) {
  Binned expected(cells, bins);
  if (bins % 2 != 0)
    expected.order.push_back(size_of(cells));  // a longer View ends as the identity
  const auto in = t.in(cells);
  const auto offsets = t.out(expected.offsets);
  const auto permutation = t.out(expected.order);
  t.run([&](auto& s) { tp::bin(s, in, offsets, permutation); });
}

TYPED_TEST(ViewBin, GroupsInInputOrder) {
  Trial<TypeParam> t;
  group(t, {3, 0, 1}, 0);
  t.each_length(
      [&](int n, int turn) { group(t, cells_for(n, bins_for(n, turn), turn), bins_for(n, turn)); });
}

TYPED_TEST(ViewBinKinds, LargeInputsSpreadAndInOneCell) {
  Trial<TypeParam> t;
  const int n = t.on_gpu() ? t.large() : t.medium();
  for (const int turn : {0, 1}) group(t, cells_for(n, n / 16, turn), n / 16);
}

TYPED_TEST(ViewBinKinds, FromAGeneratorIntoNarrowAndStridedViews) {
  Trial<TypeParam> t;
  const auto cells = cells_for(32768, 300, 2);
  const Binned expected(cells, 300);
  const auto in = t.lazy(converted<int64_t>(cells));
  const auto offsets = t.out(converted<std::size_t>(expected.offsets), 0, Stride{3});
  const auto permutation = t.out(converted<short>(expected.order), 0, Stride{2});
  t.run([&](auto& s) { tp::bin(s, in, offsets, permutation); });

  const auto too_many = t.lazy(vector<int64_t>(32769));
  const auto starts = t.in(vector<std::size_t>(3), Stride{1});
  const auto narrow = t.in(vector<short>(32769), Stride{1});
  t.refuses("bin", [&](auto& s) { tp::bin(s, too_many, starts, narrow); });
}

template <class Layout, class Exec>
void tabulate(Trial<Exec>& t, vector<int> cells, int bins, int width) {
  for (int& cell : cells) cell = cell >= 0 && cell < bins ? cell : -1;
  const auto groups = grouped(cells, bins);
  vector<int> sizes;
  vector<int> rows(static_cast<std::size_t>(bins) * width, junk<int>());
  const Kokkos::View<int**, Layout, Kokkos::HostSpace> expected(rows.data(), bins, width);
  for (int b = 0; b < bins; ++b) {
    sizes.push_back(size_of(groups[b]));
    for (int k = 0; k < std::min(width, sizes[b]); ++k) expected(b, k) = groups[b][k];
  }
  const auto in = t.in(cells);
  const auto counts = t.out(sizes);
  const Kokkos::View<int**, Layout, typename Exec::memory_space> table(t.out(rows).data(), bins,
                                                                       width);
  t.run(int64_t{bins > 0 ? *std::max_element(sizes.begin(), sizes.end()) : 0},
        [&](auto& s, auto... into) { return tp::bin(s, in, counts, table, into...); });
}

TYPED_TEST(ViewBin, ATableGetsWhatFitsAndTheCountsAreFull) {
  Trial<TypeParam> t;
  tabulate<Kokkos::LayoutRight>(t, {3, 0, 1}, 0, 4);
  t.few_lengths([&](int n, int turn) {
    const int bins = std::min(bins_for(n, turn), 3000);
    const int widths[] = {40, 16, 0, 100};
    tabulate<Kokkos::LayoutRight>(t, cells_for(n, bins, turn), bins, widths[turn % 4]);
  });
}

TYPED_TEST(ViewBinKinds, ATableByColumns) {
  Trial<TypeParam> t;
  for (const int turn : {1, 2})
    tabulate<Kokkos::LayoutLeft>(t, cells_for(9001, 500, turn), 500, 18);
}

TYPED_TEST(ViewBin, RefusesShortAndOverlappingOutputs) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  const auto c = t.in(positions(10));
  t.refuses("bin", [&](auto& s) { tp::bin(s, a, b, part(c, 0, 9)); });
  t.refuses("bin", [&](auto& s) { tp::bin(s, a, part(b, 0, 0), c); });
  t.refuses("bin", [&](auto& s) { tp::bin(s, a, b, a); });
  t.refuses("bin", [&](auto& s) { tp::bin(s, a, a, c); });
  t.refuses("bin", [&](auto& s) { tp::bin(s, a, b, b); });
  const Kokkos::View<int**, Kokkos::LayoutRight, typename TypeParam::memory_space> table(c.data(),
                                                                                         5, 2);
  t.refuses("bin", [&](auto& s) { return tp::bin(s, a, b, table); });
  t.refuses("bin", [&](auto& s) { return tp::bin(s, c, part(b, 0, 5), table); });
}

}  // namespace
}  // namespace view_test
