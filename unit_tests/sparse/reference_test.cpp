// The reference's examples of the sparse calls. scripts/snippets.py copies the marked parts there.

#include "sparse/matrices.hpp"

#include "docs/reference.hpp"

namespace reference {

using Matrix = KokkosSparse::CrsMatrix<double, int, Exec::device_type, void, int>;

Matrix one_row(const std::vector<int>& columns, const std::vector<double>& values) {
  const int count = static_cast<int>(columns.size());
  return Matrix("row", 1, 3, count, docs::view_of(values), ints({0, count}), ints(columns));
}

REFERENCE_EXAMPLE(SparseCalls) {
  // [sort_rows]
  const Matrix a = one_row({2, 0, 2}, {1.0, 2.0, 4.0});  // its columns, and its values
  tp::sparse::sort_rows(exec, a);
  expect(a.values, {2.0, 1.0, 4.0});
  // [sort_rows]
  // [merge_duplicates]
  const Matrix merged = tp::sparse::merge_duplicates(exec, one_row({2, 0, 2}, {1.0, 2.0, 4.0}));
  expect(merged.values, {2.0, 5.0});
  // [merge_duplicates]
  // [transpose]
  const Matrix column = tp::sparse::transpose(exec, one_row({2, 0}, {1.0, 2.0}));
  expect(column.values, {2.0, 1.0});
  // [transpose]
}

}  // namespace reference
