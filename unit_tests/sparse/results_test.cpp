#include "sparse/matrices.hpp"

#include "sparse/kokkos_kernels.hpp"

namespace sparse_test {
namespace {

TEAMPRIM_TEST_SUITE(SparseResults, support::Spaces);
TEAMPRIM_TEST_SUITE(SparseTypes, support::Backends);

template <class Real, class Exec, class Matrix>
void check_all_calls() {
  const tp::Workspace<Exec> workspace{Exec()};
  for (const Triplets& shape : shapes()) {
    const Triplets given = rounded_to<typename Matrix::value_type>(shape);
    const Triplets rows = by_row(given);
    const Coo<Matrix> coo(given);
    EXPECT_TRUE(
        same(triplets_of(tp::sparse::from_coo<Matrix>(workspace, given.rows, given.cols, coo.row, coo.col, coo.value)),
             merged<Real>(given)));
    const auto a = matrix_of<Matrix>(rows);
    EXPECT_TRUE(same(triplets_of(tp::sparse::merge_duplicates(workspace, a)), merged<Real>(rows)));
    EXPECT_TRUE(same(triplets_of(tp::sparse::transpose(workspace, a)), transposed(rows)));
    EXPECT_TRUE(same(triplets_of(a), rows));
    tp::sparse::sort_rows(workspace, a);
    EXPECT_TRUE(same(triplets_of(a), sorted(rows)));
  }
}

TYPED_TEST(SparseResults, MatchTheStandardLibraryBitForBit) {
  check_all_calls<double, TypeParam, MatrixOn<TypeParam>>();
}

TYPED_TEST(SparseTypes, FloatsWithUnsignedWideOffsets) {
  check_all_calls<float, TypeParam, MatrixOn<TypeParam, float, int, std::size_t>>();
}

TYPED_TEST(SparseTypes, ComplexWithWideOrdinals) {
  check_all_calls<double, TypeParam, MatrixOn<TypeParam, Kokkos::complex<double>, std::int64_t, std::int64_t>>();
}

TYPED_TEST(SparseTypes, Graphs) {
  const TypeParam exec;
  for (const Triplets& shape : shapes()) {
    Triplets rows = by_row(shape);
    for (Triplet& t : rows.list) t.value = {};
    const auto graph = matrix_of<MatrixOn<TypeParam>>(rows).graph;
    EXPECT_TRUE(same(pattern_of(tp::sparse::merge_duplicates(exec, graph), rows.cols), merged<double>(rows)));
    EXPECT_TRUE(same(pattern_of(tp::sparse::transpose(exec, graph, rows.cols), rows.rows), transposed(rows)));
    rows.cols = rows.rows;
    for (const Triplet& t : rows.list) rows.cols = std::max(rows.cols, t.col + 1);
    EXPECT_TRUE(same(pattern_of(tp::sparse::transpose(exec, graph), rows.rows), transposed(rows)));
    tp::sparse::sort_rows(exec, graph);
    EXPECT_TRUE(same(pattern_of(graph, rows.cols), sorted(rows)));
  }
}

TYPED_TEST(SparseTypes, DefaultConstructedAndUnmanagedMatrices) {
  using Matrix = MatrixOn<TypeParam>;
  const TypeParam exec;
  tp::sparse::sort_rows(exec, Matrix());
  EXPECT_TRUE(same(triplets_of(tp::sparse::merge_duplicates(exec, Matrix())), {}));
  EXPECT_TRUE(same(triplets_of(tp::sparse::transpose(exec, Matrix())), {}));

  const Triplets rows = rounded_to<double>(by_row(random_triplets(9, 4, 30)));
  const auto owner = matrix_of<Matrix>(rows);
  const KokkosSparse::CrsMatrix<const double, const int, DeviceOf<TypeParam>, Kokkos::MemoryTraits<Kokkos::Unmanaged>,
                                int>
      borrowed(owner);
  static_assert(std::is_same_v<decltype(tp::sparse::transpose(exec, borrowed)), Matrix>);
  EXPECT_TRUE(same(triplets_of(tp::sparse::transpose(exec, borrowed)), transposed(rows)));
}

// Kokkos Kernels orders duplicates freely, so they get equal whole values, whose sums are exact.
TYPED_TEST(SparseResults, MatchKokkosKernels) {
  using Matrix = MatrixOn<TypeParam>;
  const TypeParam exec;
  Triplets rows = by_row(random_triplets(200, 150, 6000, 1000));
  for (Triplet& t : rows.list) t.value = static_cast<double>(t.row * 7 - t.col);
  const auto ours = matrix_of<Matrix>(rows);
  const auto theirs = matrix_of<Matrix>(rows);
  EXPECT_TRUE(same(triplets_of(tp::sparse::transpose(exec, ours)), triplets_of(kernels::transpose_and_sort(theirs))));
  EXPECT_TRUE(same(triplets_of(tp::sparse::merge_duplicates(exec, ours)),
                   triplets_of(kernels::sort_and_merge_matrix(matrix_of<Matrix>(rows)))));
  tp::sparse::sort_rows(exec, ours);
  kernels::sort_crs_matrix(theirs);
  EXPECT_TRUE(same(triplets_of(ours), triplets_of(theirs)));
}

}  // namespace
}  // namespace sparse_test
