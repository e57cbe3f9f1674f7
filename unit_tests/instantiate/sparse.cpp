// Instantiates the sparse calls for the default execution space. It is compiled and never run, and
// so that it compiles where there is no Kokkos Kernels, its matrix only has the same members as a
// CrsMatrix.

#include <teamprim/sparse/from_coo.hpp>
#include <teamprim/sparse/sort_rows.hpp>
#include <teamprim/sparse/transpose.hpp>

namespace instantiate::sparse_calls {

struct Graph {
  using entries_type = Kokkos::View<int*>;
  using row_map_type = Kokkos::View<const int*>;

  Graph(const entries_type& columns, const row_map_type& offsets)
      : entries(columns), row_map(offsets) {}

  entries_type entries;
  row_map_type row_map;
};

template <class Value, class Ordinal, class Device, class Traits, class Offset>
struct CrsLike {
  CrsLike(const char* label, Ordinal columns, const Kokkos::View<Value*>& given,
          const Graph& pattern);
  Ordinal numCols() const;

  Graph graph;
  Kokkos::View<Value*> values;
};

using Matrix = CrsLike<double, int, void, void, int>;

Matrix sparse_calls(const teamprim::Workspace<>& s, const Matrix& a) {
  namespace sparse = teamprim::sparse;
  sparse::sort_rows(s, a);
  const Matrix b = sparse::transpose(s, sparse::merge_duplicates(s, a));
  return sparse::from_coo<Matrix>(s, 9, 9, a.graph.entries, b.graph.entries, b.values);
}

}  // namespace instantiate::sparse_calls
