#include "sparse/problem.hpp"

#include <fstream>
#include <numeric>
#include <stdexcept>

#include "sparse/kokkos_kernels.hpp"

namespace perf {

using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;

template <class Offsets>
KOKKOS_FUNCTION int row_of(const Offsets& offsets, int entry) {
  int row = 0;
  for (int after = offsets.extent_int(0) - 1; after - row > 1;) {
    const int middle = row + (after - row) / 2;
    (offsets(middle) <= entry ? row : after) = middle;
  }
  return row;
}

Matrix random_matrix(const Job& job) {
  const Matrix::row_map_type::non_const_type offsets("offsets", job.rows + 1);
  const Matrix::index_type columns("columns", job.items);
  const Matrix::values_type values("values", job.items);
  Kokkos::deep_copy(offsets, array_of<Exec>(job.offsets, job.rows + 1));
  Kokkos::parallel_for(
      "perf::random_matrix", Range(0, job.items), KOKKOS_LAMBDA(int i) {
        columns(i) = static_cast<int>(job.original[i] % job.rows);
        values(i) = scramble(scramble(row_of(offsets, i)) + columns(i)) % 1000;
      });
  return Matrix("random", job.rows, values, Matrix::staticcrsgraph_type(columns, offsets));
}

Matrix read_matrix(const std::string& file) {
  if (!std::ifstream(file)) throw std::runtime_error(file + ": cannot open the file");
  Matrix matrix;
  try {
    matrix = kernels::read_kokkos_crst_matrix<Matrix>(file.c_str());
  } catch (const std::exception& error) {
    throw std::runtime_error(file + ": " + error.what());
  }
  if (matrix.nnz() == 0) throw std::runtime_error(file + ": the matrix has no entries");
  const auto graph = matrix.graph;
  const auto values = matrix.values;
  Kokkos::parallel_for(
      "perf::shuffle_rows", Range(0, matrix.numRows()), KOKKOS_LAMBDA(int row) {
        for (int first = graph.row_map(row), i = first; i < graph.row_map(row + 1); ++i) {
          const int j = first + static_cast<int>(scramble(i + 1) % (i - first + 1));
          const int column = graph.entries(i);
          const double value = values(i);
          graph.entries(i) = graph.entries(j);
          values(i) = values(j);
          graph.entries(j) = column;
          values(j) = value;
        }
      });
  return matrix;
}

void add_triplets(Problem& problem) {
  const auto graph = problem.given.graph;
  const auto values = problem.given.values;
  const std::int64_t count = problem.given.nnz();
  std::int64_t stride = count * 618 / 1000;
  while (std::gcd(stride, count) != 1) ++stride;
  const auto row = problem.row = Matrix::index_type("row", count);
  const auto col = problem.col = Matrix::index_type("col", count);
  const auto value = problem.value = Matrix::values_type("value", count);
  Kokkos::parallel_for(
      "perf::triplets", Range(0, static_cast<int>(count)), KOKKOS_LAMBDA(int i) {
        const auto entry = static_cast<int>(i * stride % count);
        row(i) = row_of(graph.row_map, entry);
        col(i) = graph.entries(entry);
        value(i) = values(entry);
      });
}

void write_digest(const Matrix& matrix, const Job& job) {
  const auto graph = matrix.graph;
  const auto values = matrix.values;
  const auto shape = static_cast<Word>(matrix.numRows()) * 31 + static_cast<Word>(matrix.numCols());
  Kokkos::parallel_for(
      "perf::matrix_digest", Range(0, matrix.nnz()), KOKKOS_LAMBDA(int i) {
        job.out[i] = graph.entries(i);
        job.out[job.items + i] = mixed(scramble(row_of(graph.row_map, i) + shape), values(i));
      });
}

}  // namespace perf
