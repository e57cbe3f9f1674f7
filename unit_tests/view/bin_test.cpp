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

struct Tabled {
  Tabled(const vector<vector<int>>& groups, int width, int down, int across)
      : rows((groups.size() - 1) * width, junk<int>()) {
    for (int b = 0; b + 1 < size_of(groups); ++b) {
      sizes.push_back(size_of(groups[b]));
      largest = std::max<int64_t>(largest, sizes[b]);
      for (int k = 0; k < std::min(width, sizes[b]); ++k)
        rows[b * down + k * across] = groups[b][k];
    }
  }
  vector<int> rows, sizes;
  int64_t largest = 0;
};

template <class Layout, class Exec>
void tabulate(Trial<Exec>& t, vector<int> cells, int bins, int width) {
  for (int& cell : cells) cell = cell >= 0 && cell < bins ? cell : -1;
  const bool by_rows = std::is_same_v<Layout, Kokkos::LayoutRight>;
  const Tabled expected(grouped(cells, bins), width, by_rows ? width : 1, by_rows ? 1 : bins);
  const auto in = t.in(cells);
  const auto counts = t.out(expected.sizes);
  const Kokkos::View<int**, Layout, typename Exec::memory_space> table(t.out(expected.rows).data(),
                                                                       bins, width);
  t.run(expected.largest,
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

/// Each item's position in its group, or -1 in the last.
vector<int> ranks_in(const vector<vector<int>>& groups, int n) {
  vector<int> ranks(n, -1);
  for (int b = 0; b + 1 < size_of(groups); ++b) {
    for (int k = 0; k < size_of(groups[b]); ++k) ranks[groups[b][k]] = k;
  }
  return ranks;
}

/// Sorted by cell a while ago: most items are in their old cell or one nearby, and a few in none.
vector<int> drifted(Random& random, int n, int bins) {
  vector<int> cells = positions(n);
  for (int& cell : cells) {
    const int moved = random.below(4) == 0 ? random.below(41) : 0;
    cell = random.below(50) == 0 ? -1 : static_cast<int>(int64_t{cell} * bins / n + moved) % bins;
  }
  return cells;
}

// Rows of 24 mostly hold their items, and rows of 10 often do not. Each table is filled by a call
// that waits and by one that does not.
TYPED_TEST(ViewBinKinds, RowsThatOverflowKeepTheirFirstItems) {
  Trial<TypeParam> t;
  const int n = t.on_gpu() ? 2000000 : 8100;
  for (const auto& cells :
       {drifted(t.random, n, n / 9), t.random.template between<int>(n, 0, n / 9),
        t.random.template between<int>(n, 5, 7)}) {
    for (const int width : {24, 24, 10, 10}) tabulate<Kokkos::LayoutLeft>(t, cells, n / 9, width);
  }
}

TYPED_TEST(ViewBinKinds, RanksArePositionsInTheBinPastATablesWidthToo) {
  Trial<TypeParam> t;
  const int n = 8100;  // few enough for the host to take counters
  const int bins = 900;
  const auto cells = drifted(t.random, n, bins);
  const auto groups = grouped(cells, bins);
  for (const int width : {40, 40, 10, 10, 2}) {
    const Tabled expected(groups, width, width, 1);
    const auto in = t.in(cells);
    const auto counts = t.sink(converted<int64_t>(expected.sizes));
    const auto ranks = t.sink(converted<int64_t>(ranks_in(groups, n)));
    const Kokkos::View<int**, Kokkos::LayoutRight, typename TypeParam::memory_space> table(
        t.out(expected.rows).data(), bins, width);
    t.run(expected.largest, [&](auto& s, auto... into) {
      return tp::bin(s, in, counts, table, tp::ranks(ranks), into...);
    });
  }
  const Binned expected(cells, bins);
  const auto in = t.in(cells);
  const auto offsets = t.out(expected.offsets);
  const auto permutation = t.out(expected.order);
  const auto ranks = t.out(ranks_in(groups, n), 1);
  t.run([&](auto& s) { tp::bin(s, in, offsets, permutation, tp::ranks(ranks)); });
}

TYPED_TEST(ViewBinKinds, InAnyOrderEachItemIsWhereItsRankSays) {
  const int n = 8100;  // few enough for the host to take counters
  Random random(3);
  // So few bins take the sort.
  for (const int bins : {1000, 4}) {
    const auto cells = drifted(random, n, bins);
    const Binned expected(cells, bins);
    const Tabled stable(grouped(cells, bins), 0, 0, 0);
    const auto width = static_cast<int>(stable.largest);
    const Buffer<TypeParam, int> in(cells), offsets(bins + 1), order(n), counts(bins);
    const Buffer<TypeParam, int> rows(std::size_t{1} * bins * width), ranks(n), slots(n);
    const Kokkos::View<int**, Kokkos::LayoutRight, typename TypeParam::memory_space> table(
        rows.data(), bins, width);
    tp::bin(TypeParam(), in.view(), offsets.view(), order.view(), tp::AnyOrder{},
            tp::ranks(ranks.view()));
    EXPECT_EQ(tp::bin(TypeParam(), in.view(), counts.view(), table, tp::ranks(slots.view()),
                      tp::AnyOrder{}),
              width);
    EXPECT_EQ(offsets.to_host(), expected.offsets);
    EXPECT_EQ(counts.to_host(), stable.sizes);
    const auto rank = ranks.to_host(), slot = slots.to_host(), entries = rows.to_host();
    auto listed = order.to_host();
    for (int i = 0; i < n; ++i) {
      const int cell = cells[i];
      if (cell < 0) {
        ASSERT_TRUE(rank[i] == -1 && slot[i] == -1) << i;
        continue;
      }
      ASSERT_LT(std::max(rank[i], slot[i]), stable.sizes[cell]);
      ASSERT_EQ(listed.at(expected.offsets[cell] + rank[i]), i);
      ASSERT_EQ(entries.at(cell * width + slot[i]), i);
    }
    std::sort(listed.begin(), listed.end());
    EXPECT_EQ(listed, positions(n));
  }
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
