// cuSPARSE sorts rows and transposes. It gets its work memory beforehand, and allocates a result as
// the others do.

#include <cusparse.h>

#include <stdexcept>

#include "gpu/vendor/cuda.hpp"
#include "sparse/problem.hpp"

namespace perf {

void check_sparse(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw std::runtime_error(cusparseGetErrorString(status));
}

struct Cusparse {
  Cusparse() {
    check_sparse(cusparseCreate(&handle));
    check_sparse(cusparseSetStream(handle, stream()));
    check_sparse(cusparseCreateMatDescr(&description));
  }
  Cusparse(const Cusparse&) = delete;
  Cusparse& operator=(const Cusparse&) = delete;
  ~Cusparse() {
    cusparseDestroyMatDescr(description);
    cusparseDestroy(handle);
  }

  cusparseHandle_t handle = nullptr;
  cusparseMatDescr_t description = nullptr;
  Kokkos::View<char*, Exec> work;
};

template <class View>
View uninitialised(std::size_t count) {
  return View(Kokkos::view_alloc(Kokkos::WithoutInitializing, "cusparse"), count);
}

// csrsort moves a permutation with the columns. The values are gathered into a second array, which
// takes their place.
void sort_with(const Cusparse& library, Matrix& a, const Matrix::index_type& order,
               const Matrix::values_type& to) {
  const Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>> entries(0, a.nnz());
  Kokkos::parallel_for(
      "perf::identity", entries, KOKKOS_LAMBDA(int i) { order(i) = i; });
  check_sparse(cusparseXcsrsort(library.handle, a.numRows(), a.numCols(), a.nnz(),
                                library.description, a.graph.row_map.data(), a.graph.entries.data(),
                                order.data(), library.work.data()));
  const auto from = a.values;
  Kokkos::parallel_for(
      "perf::gather", entries, KOKKOS_LAMBDA(int i) { to(i) = from(order(i)); });
  a.values = to;
}

namespace {

std::function<void()> sort_rows(Problem& problem) {
  const auto library = std::make_shared<Cusparse>();
  Matrix& a = problem.result;
  std::size_t bytes = 0;
  check_sparse(cusparseXcsrsort_bufferSizeExt(library->handle, a.numRows(), a.numCols(), a.nnz(),
                                              a.graph.row_map.data(), a.graph.entries.data(),
                                              &bytes));
  library->work = uninitialised<decltype(library->work)>(bytes);
  return [library, &a, order = uninitialised<Matrix::index_type>(a.nnz()),
          spare = uninitialised<Matrix::values_type>(a.nnz())] {
    sort_with(*library, a, order, spare);
  };
}

std::function<void()> transpose(Problem& problem) {
  const auto library = std::make_shared<Cusparse>();
  const auto convert = [library, &problem](auto routine, auto last) {
    const Matrix& a = problem.given;
    const auto offsets = uninitialised<Matrix::row_map_type::non_const_type>(a.numCols() + 1);
    const auto rows = uninitialised<Matrix::index_type>(a.nnz());
    const auto values = uninitialised<Matrix::values_type>(a.nnz());
    check_sparse(routine(library->handle, a.numRows(), a.numCols(), a.nnz(), a.values.data(),
                         a.graph.row_map.data(), a.graph.entries.data(), values.data(),
                         offsets.data(), rows.data(), CUDA_R_64F, CUSPARSE_ACTION_NUMERIC,
                         CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1, last));
    problem.result =
        Matrix("transposed", a.numRows(), values, Matrix::staticcrsgraph_type(rows, offsets));
  };
  std::size_t bytes = 0;
  convert(cusparseCsr2cscEx2_bufferSize, &bytes);
  library->work = uninitialised<decltype(library->work)>(bytes);
  return [library, convert] { convert(cusparseCsr2cscEx2, library->work.data()); };
}

const Registration registration([] {
  add_sparse(SparseCall::sort_rows, "cuSPARSE", "csrsort", sort_rows);
  add_sparse(SparseCall::transpose, "cuSPARSE", "csr2csc", transpose);
});

}  // namespace
}  // namespace perf
