#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewRows, Backends);

/// Counts lie between 0 and `most`, which may pass the width.
template <class T, class Exec, class Order, class Less>
void sort_table(Trial<Exec>& t, int rows, int width, int most, bool by_columns, const Order& order,
                const Less& less) {
  const int down = by_columns ? 1 : width;
  const int across = by_columns ? rows : 1;
  vector<T> before = t.random.template items<T>(rows * width);
  if constexpr (std::is_floating_point_v<T>)
    before = t.random.template with_extremes<T>(rows * width);
  auto lengths = t.random.template between<int>(rows, 0, most);
  if (rows > 0) lengths[rows / 2] = most;
  vector<T> after = before;
  for (int r = 0; r < rows; ++r) {
    vector<T> row;
    for (int k = 0; k < std::min(lengths[r], width); ++k)
      row.push_back(before[r * down + k * across]);
    std::stable_sort(row.begin(), row.end(), less);
    for (int k = 0; k < size_of(row); ++k) after[r * down + k * across] = row[k];
  }
  const auto counts = t.in(lengths);
  const Kokkos::View<T**, Kokkos::LayoutStride, typename Exec::memory_space> table(
      t.in_out(before, after).data(), Kokkos::LayoutStride(rows, down, width, across));
  t.run([&](auto& s) { tp::sort_rows(s, table, counts, order); });
}

TYPED_TEST(ViewRows, OfEveryWidthInBothLayouts) {
  Trial<TypeParam> t;
  constexpr int widest = tp::detail::RunnerFor<TypeParam>::template longest_short_row<int>;
  for (const bool by_columns : {false, true}) {
    for (const auto& [width, most] : {std::pair{0, 3},
                                      {1, 2},
                                      {16, 20},
                                      {40, 17},
                                      {widest, 4},
                                      {widest / 4 + 1, 999},
                                      {widest, 999},
                                      {widest + 1, 999}}) {
      sort_table<int>(t, 37, width, most, by_columns, tp::Less{}, std::less<>{});
    }
  }
  sort_table<int>(t, 0, 8, 8, false, tp::Less{}, std::less<>{});
  sort_table<int>(t, 3, 9000, 9000, true, tp::Less{}, std::less<>{});
}

// Only with so many rows does a warp get several.
TYPED_TEST(ViewRows, LargeInputsGiveAWarpManyRows) {
  Trial<TypeParam> t;
  sort_table<int>(t, t.on_gpu() ? 500001 : 66001, 18, 18, false, tp::Less{}, std::less<>{});
  if (t.on_gpu()) sort_table<int>(t, 500001, 18, 18, true, tp::Less{}, std::less<>{});
}

TYPED_TEST(ViewRows, OfAWideTableThatFallOnlyOnceOrNever) {
  Trial<TypeParam> t;
  constexpr int width = tp::detail::RunnerFor<TypeParam>::template longest_short_row<int> + 3;
  // The last lies beyond its row's count.
  const vector<int> falls{1, 15, 16, 17, width - 2, width - 1};
  const int rows = size_of(falls);
  for (const auto& [down, across] : {std::pair{1, rows}, {width, 1}}) {
    vector<int> after = positions(rows * width);
    vector<int> before = after;
    for (int r = 0; r < rows; ++r) {
      const int at = r * down + falls[r] * across;
      std::swap(before[at], before[at - across]);
      if (falls[r] == width - 1) std::swap(after[at], after[at - across]);
    }
    const auto counts = t.in(vector(rows, width - 1));
    const Kokkos::View<int**, Kokkos::LayoutStride, typename TypeParam::memory_space> table(
        t.in_out(before, after).data(), Kokkos::LayoutStride(rows, down, width, across));
    t.run([&](auto& s) { tp::sort_rows(s, table, counts, tp::Less{}); });
  }
}

TYPED_TEST(ViewRows, AreStableUnderAnyOrder) {
  Trial<TypeParam> t;
  sort_table<Affine>(t, 21, 70, 80, false, ByShift{}, ByShift{});
  sort_table<Affine>(t, 21, 70, 80, true, ByShift{}, ByShift{});
  sort_table<float>(t, 21, 50, 60, false, tp::Greater{},
                    [](float a, float b) { return NanLast{}(b, a); });
}

}  // namespace
}  // namespace view_test
