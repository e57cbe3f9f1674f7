#include "sparse/kokkos_kernels.hpp"

// The coo2crs of Kokkos Kernels 4 uses HostMirror, which Kokkos 5 has only as deprecated code.
#if __has_include(<KokkosSparse_coo2crs.hpp>) && \
    (KOKKOS_VERSION < 50000 || KOKKOSKERNELS_VERSION >= 50000 || defined(KOKKOS_ENABLE_DEPRECATED_CODE_4))
#include <KokkosSparse_coo2crs.hpp>
#define PERF_HAS_COO2CRS
#endif

#include "sparse/problem.hpp"

namespace perf {

// The usual assembly by hand: count and place the triplets with atomics, then sort and merge the
// rows.
Matrix assemble_with_atomics(const Problem& problem) {
  using Entries = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
  const auto row = problem.row;
  const auto col = problem.col;
  const auto value = problem.value;
  const int count = row.extent_int(0);
  const Matrix::row_map_type::non_const_type offsets("offsets", problem.given.numRows() + 1);
  const Matrix::index_type columns(Kokkos::view_alloc(Kokkos::WithoutInitializing, "columns"),
                                   count);
  const Matrix::values_type values(Kokkos::view_alloc(Kokkos::WithoutInitializing, "values"),
                                   count);
  Kokkos::parallel_for(
      "perf::count", Entries(0, count),
      KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&offsets(row(i) + 1), 1); });
  Kokkos::parallel_scan(
      "perf::starts", Entries(1, offsets.extent_int(0)),
      KOKKOS_LAMBDA(int i, int& sum, bool last_pass) {
        const int length = offsets(i);
        if (last_pass) offsets(i) = sum;
        sum += length;
      });
  Kokkos::parallel_for(
      "perf::place", Entries(0, count), KOKKOS_LAMBDA(int i) {
        const int place = Kokkos::atomic_fetch_add(&offsets(row(i) + 1), 1);
        columns(place) = col(i);
        values(place) = value(i);
      });
  return kernels::sort_and_merge_matrix(Matrix("assembled", problem.given.numCols(), values,
                                               Matrix::staticcrsgraph_type(columns, offsets)));
}

namespace {

void add_theirs(SparseCall call, const char* variant, void (*run)(Problem&),
                int most_entries = 1 << 30) {
  add_sparse(
      call, "Kernels", variant,
      [run](Problem& problem) { return [run, &problem] { run(problem); }; }, most_entries);
}

const Registration registration([] {
  add_theirs(SparseCall::sort_rows, "sort_crs_matrix",
             [](Problem& p) { kernels::sort_crs_matrix(p.result); });
  add_theirs(SparseCall::merge_duplicates, "sort_and_merge",
             [](Problem& p) { p.result = kernels::sort_and_merge_matrix(p.given); });
  add_theirs(SparseCall::transpose, "transpose+sort",
             [](Problem& p) { p.result = kernels::transpose_and_sort(p.given); });
  add_theirs(SparseCall::from_coo, "atomics+merge",
             [](Problem& p) { p.result = assemble_with_atomics(p); });
#ifdef PERF_HAS_COO2CRS
  // It allocates a hash table for each row, so large inputs would take hours.
  const auto coo2crs = [](Problem& p) {
    const auto crs =
        KokkosSparse::coo2crs(p.given.numRows(), p.given.numCols(), p.row, p.col, p.value);
    const Matrix::row_map_type::non_const_type offsets("offsets", crs.graph.row_map.extent(0));
    Kokkos::deep_copy(offsets, crs.graph.row_map);
    p.result = Matrix("assembled", crs.numCols(), crs.values,
                      Matrix::staticcrsgraph_type(crs.graph.entries, offsets));
    kernels::sort_crs_matrix(p.result);
  };
  add_theirs(SparseCall::from_coo, "coo2crs+sort", coo2crs, 1 << 17);
#endif
});

}  // namespace
}  // namespace perf
