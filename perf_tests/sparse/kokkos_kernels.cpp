#include "sparse/kokkos_kernels.hpp"

// The coo2crs of Kokkos Kernels 4 uses HostMirror, which Kokkos 5 has only as deprecated code.
#if __has_include(<KokkosSparse_coo2crs.hpp>) && \
    (KOKKOS_VERSION < 50000 || KOKKOSKERNELS_VERSION >= 50000 || defined(KOKKOS_ENABLE_DEPRECATED_CODE_4))
#include <KokkosSparse_coo2crs.hpp>
#define PERF_HAS_COO2CRS
#endif

#include "sparse/assembly.hpp"
#include "sparse/problem.hpp"

namespace perf {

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
  add_theirs(SparseCall::from_coo, "atomics+merge", [](Problem& p) {
    p.result =
        assemble_with_atomics<Matrix>(p.given.numRows(), p.given.numCols(), p.row, p.col, p.value);
  });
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
