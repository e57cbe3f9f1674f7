// permute, gather and fill_holes.

#include "view/particles.hpp"

#include <array>
#include <tuple>

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewPermute, Spaces);
TEAMPRIM_TEST_SUITE(ViewPermuteKinds, Backends);
TEAMPRIM_TEST_SUITE(ViewGather, Spaces);
TEAMPRIM_TEST_SUITE(ViewGatherKinds, Backends);
TEAMPRIM_TEST_SUITE(ViewFillHoles, Spaces);
TEAMPRIM_TEST_SUITE(ViewFillHolesKinds, Backends);

/// A matrix in any layout, as steps in a flat array.
struct Steps {
  int rows, columns, down, across;

  int span() const {
    return rows * columns == 0 ? 0 : (rows - 1) * down + (columns - 1) * across + 1;
  }
};

Steps by_rows(int rows, int columns) { return {rows, columns, columns, 1}; }
Steps by_columns(int rows, int columns) { return {rows, columns, 1, rows}; }

/// `to` with row i replaced by row order[i] of `from`.
template <class T>
vector<T> with_rows(vector<T> to, const Steps& a, const vector<T>& from, const Steps& b,
                    const vector<int>& order) {
  for (int i = 0; i < size_of(order); ++i) {
    for (int j = 0; j < a.columns; ++j)
      to[i * a.down + j * a.across] = from[order[i] * b.down + j * b.across];
  }
  return to;
}

/// The memory of a matrix that is to be permuted.
template <class T, class Exec>
T* shuffled(Trial<Exec>& t, const Steps& steps, const vector<int>& order) {
  const auto items = t.random.template items<T>(steps.span());
  return t.in_out(items, with_rows(items, steps, items, steps, order)).data();
}

template <class Exec, class Data, class Layout = Kokkos::LayoutRight>
using ViewOf = Kokkos::View<Data, Layout, typename Exec::memory_space>;

/// Seven Views of every rank, layout and item size. The widest column has 12 bytes a row, and all
/// have 66.
template <class Exec>
void permute_mixed(Trial<Exec>& t, const vector<int>& order, int rows) {
  const auto permutation = t.in(order);
  const ViewOf<Exec, int*> ids(shuffled<int>(t, by_rows(rows, 1), order), rows);
  const ViewOf<Exec, double* [3]> x(shuffled<double>(t, by_rows(rows, 3), order), rows);
  const ViewOf<Exec, float**, Kokkos::LayoutLeft> v(shuffled<float>(t, by_columns(rows, 4), order),
                                                    rows, 4);
  const ViewOf<Exec, short**, Kokkos::LayoutStride> padded(
      shuffled<short>(t, {rows, 2, 7, 2}, order), Kokkos::LayoutStride(rows, 7, 2, 2));
  const ViewOf<Exec, Tiny*, Kokkos::LayoutStride> tiny(shuffled<Tiny>(t, {rows, 1, 2, 1}, order),
                                                       Kokkos::LayoutStride(rows, 2));
  const ViewOf<Exec, char**> flags(shuffled<char>(t, by_rows(rows, 3), order), rows, 3);
  const ViewOf<Exec, Triple*> triples(shuffled<Triple>(t, by_rows(rows, 1), order), rows);
  t.run([&](auto& s) { tp::permute(s, permutation, ids, x, v, padded, tiny, flags, triples); });
}

TYPED_TEST(ViewPermute, MixedViewsKeepTheirLaterRows) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) { permute_mixed(t, t.random.permutation(n), n + turn % 3); });
}

TYPED_TEST(ViewPermuteKinds, EntriesMayRepeatAndNameLaterRows) {
  Trial<TypeParam> t;
  permute_mixed(t, Random(2).between<int>(3000, 0, 4999), 5000);
}

TYPED_TEST(ViewPermute, LargeViewsNeedAtMostTheirOwnSize) {
  Trial<TypeParam> t;
  const int n = (t.on_gpu() ? t.large() / 3 : t.medium()) / 256 * 256;
  t.within(66.0 * n);
  permute_mixed(t, t.random.permutation(n), n);
}

TYPED_TEST(ViewPermute, WorksInBatchesDownToOneColumn) {
  const int n = 5001;
  for (const int row_bytes : {40, 23, 12}) {
    Trial<TypeParam> t;
    const std::size_t limit = std::size_t{n} * row_bytes;
    t.workspace.set_limit(limit);
    permute_mixed(t, t.random.permutation(n), n);
    EXPECT_LE(t.workspace.bytes(), limit);
  }
}

TYPED_TEST(ViewPermuteKinds, ALimitBelowOneColumnThrowsBeforeAnyViewChanges) {
  Trial<TypeParam> t;
  const int n = 5001;
  const auto permutation = t.in(t.random.permutation(n));
  const auto narrow = t.in(Random(3).items<char>(n));
  const auto wide = t.in(Random(4).items<double>(n));
  t.workspace.set_limit(n * sizeof(double) - 1);
  EXPECT_THROW(tp::permute(t.workspace, permutation, narrow, wide), std::length_error);
  t.check();
}

TYPED_TEST(ViewPermuteKinds, ThirtyViewsAndItemsOf400BytesByAGenerator) {
  Trial<TypeParam> t;
  const int n = 2500;
  const auto order = t.random.permutation(n);
  const auto permutation = t.lazy(converted<std::size_t>(order));
  std::array<ViewOf<TypeParam, double*>, 30> views;
  for (auto& view : views)
    view = ViewOf<TypeParam, double*>(shuffled<double>(t, by_rows(n, 1), order), n);
  const ViewOf<TypeParam, Big*> big(shuffled<Big>(t, by_rows(n, 1), order), n);
  t.run([&](auto& s) {
    std::apply([&](const auto&... all) { tp::permute(s, permutation, all..., big); }, views);
  });
}

TYPED_TEST(ViewPermuteKinds, RefusesShortViewsAndThePermutationItself) {
  Trial<TypeParam> t;
  const auto permutation = t.in(vector{2, 0, 1});
  const auto a = t.in(vector{4, 5, 6});
  const auto b = t.in(vector{7, 8});
  t.refuses("permute", [&](auto& s) { tp::permute(s, permutation, a, b); });
  t.refuses("permute", [&](auto& s) { tp::permute(s, permutation, a, permutation); });
  t.refuses("permute", [&](auto& s) { tp::permute(s, permutation, a, a); });
}

TYPED_TEST(ViewGather, RankOneAndBetweenLayouts) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const int sources = 3001;
    const int rows = n + turn % 2;
    const auto order = Random(n).between<int>(n, 0, sources - 1);
    const auto items = Random(5).items<double>(3 * sources);
    const auto indices = t.in(order);
    const auto from = t.in(items);
    const auto to = t.out(permuted(items, order), turn % 2, Stride{2});
    const ViewOf<TypeParam, const double**> from_rows(from.data(), sources, 3);
    const auto columns = with_rows(vector(3 * rows, junk<double>()), by_columns(rows, 3), items,
                                   by_rows(sources, 3), order);
    const ViewOf<TypeParam, double**, Kokkos::LayoutLeft> to_columns(t.out(columns).data(), rows,
                                                                     3);
    t.run([&](auto& s) {
      tp::gather(s, indices, from, to);
      tp::gather(s, indices, from_rows, to_columns);
    });
  });
}

TYPED_TEST(ViewGatherKinds, RefusesOutputsThatOverlapOrDoNotFit) {
  Trial<TypeParam> t;
  const auto indices = t.in(vector{2, 0, 1});
  const auto a = t.in(positions(12));
  const auto b = t.in(positions(12));
  t.refuses("gather", [&](auto& s) { tp::gather(s, indices, a, part(b, 0, 2)); });
  t.refuses("gather", [&](auto& s) { tp::gather(s, indices, a, a); });
  t.refuses("gather", [&](auto& s) { tp::gather(s, indices, a, indices); });
  using Matrix = ViewOf<TypeParam, int**>;
  t.refuses("gather", [&](auto& s) {
    tp::gather(s, indices, Matrix(a.data(), 3, 4), Matrix(b.data(), 4, 3));
  });
}

TYPED_TEST(ViewFillHoles, HolesTakeTheSurvivorsOfTheTailInOrder) {
  Trial<TypeParam> t;
  const auto fill = [&](const vector<int>& holes, int n, const vector<int>& expected) {
    const auto removed = t.in(holes);
    const auto sources = t.out(expected, n % 2);
    t.run([&](auto& s) { tp::fill_holes(s, removed, n, sources); });
  };
  fill({2, 5, 0}, 7, {4, -1, 6});
  fill({1 << 30, 5}, 2000000000, {1999999998, 1999999999});
  auto far_tail = positions(3000);
  for (int& source : far_tail) source += 2000000000 - 3000;
  fill(t.random.permutation(3000), 2000000000, far_tail);
  // A bitmap notes the holes up to 2^17 survivors for at most 1024 of them, and else up to about
  // 1024 survivors for each. Beyond that it is a hash set.
  for (const auto& [count, n] : {std::pair{1024, (1 << 17) + 1023},
                                 {1024, (1 << 17) + 1024},
                                 {1025, 1025 * 1025 - 1},
                                 {1025, 1025 * 1025}}) {
    auto holes = slice(t.random.permutation(2 * count), 0, count);
    for (int& hole : holes) hole = hole < count ? hole * 97 : n - 2 * count + hole;
    fill(holes, n, hole_sources(holes, n));
  }
  t.each_length([&](int count, int turn) {
    const int n = turn % 3 == 1 ? count : turn % 3 == 0 ? 2 * count + 1 : 5 * count;
    const auto holes = slice(t.random.permutation(n), 0, count);
    fill(holes, n, hole_sources(holes, n));
  });
}

TYPED_TEST(ViewFillHolesKinds, RefusesBadLengthsAndOverlap) {
  Trial<TypeParam> t;
  const auto removed = t.in(vector{2, 0, 1});
  const auto sources = t.in(positions(3));
  t.refuses("fill_holes", [&](auto& s) { tp::fill_holes(s, removed, 2, sources); });
  t.refuses("fill_holes", [&](auto& s) { tp::fill_holes(s, removed, 9, part(sources, 0, 2)); });
  t.refuses("fill_holes", [&](auto& s) { tp::fill_holes(s, removed, 9, removed); });
}

}  // namespace
}  // namespace view_test
