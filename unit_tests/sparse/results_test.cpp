#include "sparse/matrices.hpp"

#include <cstdlib>
#include <filesystem>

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
    EXPECT_TRUE(same(triplets_of(tp::sparse::from_coo<Matrix>(workspace, given.rows, given.cols,
                                                              coo.row, coo.col, coo.value)),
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
  check_all_calls<double, TypeParam,
                  MatrixOn<TypeParam, Kokkos::complex<double>, std::int64_t, std::int64_t>>();
}

TYPED_TEST(SparseTypes, Graphs) {
  const TypeParam exec;
  for (const Triplets& shape : shapes()) {
    Triplets rows = by_row(shape);
    for (Triplet& t : rows.list) t.value = {};
    const auto graph = matrix_of<MatrixOn<TypeParam>>(rows).graph;
    EXPECT_TRUE(same(pattern_of(tp::sparse::merge_duplicates(exec, graph), rows.cols),
                     merged<double>(rows)));
    EXPECT_TRUE(same(pattern_of(tp::sparse::transpose(exec, graph, rows.cols), rows.rows),
                     transposed(rows)));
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
  const KokkosSparse::CrsMatrix<const double, const int, DeviceOf<TypeParam>,
                                Kokkos::MemoryTraits<Kokkos::Unmanaged>, int>
      borrowed(owner);
  static_assert(std::is_same_v<decltype(tp::sparse::transpose(exec, borrowed)), Matrix>);
  EXPECT_TRUE(same(triplets_of(tp::sparse::transpose(exec, borrowed)), transposed(rows)));
}

template <class Exec>
void compare_with_kokkos_kernels(const Triplets& given) {
  using Matrix = MatrixOn<Exec>;
  const Exec exec;
  const auto ours = matrix_of<Matrix>(by_row(given));
  const auto theirs = matrix_of<Matrix>(by_row(given));
  const Coo<Matrix> coo(given);
  const Triplets merged =
      triplets_of(kernels::sort_and_merge_matrix(matrix_of<Matrix>(by_row(given))));
  EXPECT_TRUE(same(triplets_of(tp::sparse::merge_duplicates(exec, ours)), merged));
  EXPECT_TRUE(same(triplets_of(tp::sparse::from_coo<Matrix>(exec, given.rows, given.cols, coo.row,
                                                            coo.col, coo.value)),
                   merged));
  EXPECT_TRUE(same(triplets_of(tp::sparse::transpose(exec, ours)),
                   triplets_of(kernels::transpose_and_sort(theirs))));
  tp::sparse::sort_rows(exec, ours);
  kernels::sort_crs_matrix(theirs);
  EXPECT_TRUE(same(triplets_of(ours), triplets_of(theirs)));
}

// Kokkos Kernels orders duplicates freely, so they get equal whole values, whose sums are exact.
TYPED_TEST(SparseResults, MatchKokkosKernels) {
  Triplets given = random_triplets(200, 150, 6000, 1000);
  for (Triplet& t : given.list) t.value = static_cast<double>(t.row * 7 - t.col);
  compare_with_kokkos_kernels<TypeParam>(given);
}

// Each matrix is shuffled, and a third of its entries come twice.
TYPED_TEST(SparseResults, MatchKokkosKernelsOnGivenFiles) {
  const char* const folder = std::getenv("TEAMPRIM_TEST_MATRICES");
  if (folder == nullptr)
    GTEST_SKIP() << "TEAMPRIM_TEST_MATRICES names no folder of Matrix Market files";
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".mtx") continue;
    SCOPED_TRACE(file.path());
    const Triplets read =
        triplets_of(kernels::read_kokkos_crst_matrix<MatrixOn<support::Host>>(file.path().c_str()));
    const auto count = static_cast<int>(read.list.size());
    Triplets given{read.rows, read.cols};
    for (const int i : support::Random(++files).permutation(count + count / 3))
      given.list.push_back(read.list[i % count]);
    compare_with_kokkos_kernels<TypeParam>(given);
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace sparse_test
