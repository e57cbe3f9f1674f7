// The sparse calls, against Kokkos Kernels. A job's data are the columns, and its rows the
// matrix's.

#include <memory>
#include <numeric>
#include <teamprim/sparse.hpp>

#include "grid/inputs.hpp"
#include "harness/suite.hpp"
#include "sparse/assembly.hpp"

namespace perf::grid {
namespace {

using Matrix = KokkosSparse::CrsMatrix<double, int, Exec::device_type, void, int>;
using Offsets = Matrix::row_map_type::non_const_type;

enum class Sparse { sort_rows, merge_duplicates, transpose, from_coo };

// Duplicates have equal whole values, so any order of sorting or adding them gives the same bits.
// There always are some, since Kokkos Kernels would else hand back its input.
struct Entries {
  Segments rows;
  int columns;
  const int* row;
  const int* col;
  const double* value;
};

Entries entries_of(Contest& c) {
  const Segments rows = c.segments();
  const Places places{distribution(c), std::max(rows.count, rows.longest)};
  const auto row_of = KOKKOS_LAMBDA(int i) {
    return search(rows.count, [&](int r) { return rows.offsets[r + 1] <= i; });
  };
  const auto column_of = KOKKOS_LAMBDA(int i) { return places(i % 16 == 1 ? i - 1 : i); };
  const int* const row = input(c, c.n, row_of).data;
  const int* const col = input(c, c.n, column_of).data;
  const auto value_of = KOKKOS_LAMBDA(int i) {
    return static_cast<double>(mix(mix(row[i]) + col[i]) % 1000);
  };
  return {rows, places.bound, row, col, input(c, c.n, value_of).data};
}

template <class T>
auto copy_to(T* to) {
  return [to](const auto& from) { Kokkos::deep_copy(Array<T>(to, from.extent(0)), from); };
}

// The triplets come in the order of a stride that has no common divisor with their number.
template <class T>
Kokkos::View<T*, Exec::device_type> scrambled(Contest& c, const T* items) {
  const std::int64_t count = c.n;
  std::int64_t stride = count * 618 / 1000;
  while (std::gcd(stride, count) != 1) ++stride;
  const T* const data = input(
                            c, c.n, KOKKOS_LAMBDA(int i) { return items[i * stride % count]; })
                            .data;
  return Kokkos::View<T*, Exec::device_type>(const_cast<T*>(data), c.n);
}

template <Sparse What>
void set_up(Contest& c) {
  const Entries given = entries_of(c);
  const int rows = given.rows.count;
  const int columns = given.columns;
  // Kokkos Kernels' merge sorts its input, so that is restored before each run, and not compared.
  const Matrix::index_type col(c.in_place(given.col, c.n), c.n);
  const Matrix::values_type value(c.in_place(given.value, c.n), c.n);
  const Matrix a(
      "a", columns, value,
      Matrix::staticcrsgraph_type(col, Offsets(const_cast<int*>(given.rows.offsets), rows + 1)));
  const auto result = std::make_shared<Matrix>(a);
  const Action collect =
      [result, col, value, n = c.n, given, offsets = copy_to(c.output<int>(columns + 1)),
       entries = copy_to(c.output<int>(c.n)), values = copy_to(c.output<double>(c.n))] {
        offsets(result->graph.row_map);
        entries(result->graph.entries);
        values(result->values);
        Kokkos::deep_copy(col, Array<const int>(given.col, n));
        Kokkos::deep_copy(value, Array<const double>(given.value, n));
      };
  const tp::Workspace<Exec> s;
  const auto enter = [&](const Action& own, const char* name, const Action& theirs) {
    c.ours({"teamprim", own, [s] { return s.bytes(); }, collect});
    c.peer({std::string("Kernels/") + name, theirs, {}, collect});
  };
  if constexpr (What == Sparse::sort_rows) {
    enter([=] { tp::sparse::sort_rows(s, a); }, "sort_crs_matrix",
          [=] { kernels::sort_crs_matrix(a); });
  } else if constexpr (What == Sparse::merge_duplicates) {
    enter([=] { *result = tp::sparse::merge_duplicates(s, a); }, "sort_and_merge",
          [=] { *result = kernels::sort_and_merge_matrix(a); });
  } else if constexpr (What == Sparse::transpose) {
    enter([=] { *result = tp::sparse::transpose(s, a); }, "transpose+sort",
          [=] { *result = kernels::transpose_and_sort(a); });
  } else {
    const auto i = scrambled(c, given.row);
    const auto j = scrambled(c, given.col);
    const auto x = scrambled(c, given.value);
    enter([=] { *result = tp::sparse::from_coo<Matrix>(s, rows, columns, i, j, x); },
          "atomics+merge",
          [=] { *result = assemble_with_atomics<Matrix>(rows, columns, i, j, x); });
  }
}

template <Sparse What>
void add(const char* name) {
  constexpr int bytes = 32;  // of an entry, with its row and its copies
  registered_calls().push_back({std::string("sparse/") + name,
                                "f64",
                                bytes,
                                {/*data=*/true, /*result=*/false, Size::row},
                                {{Form::view, &set_up<What>}}});
}

const Registration sparse_calls([] {
  add<Sparse::sort_rows>("sort_rows");
  add<Sparse::merge_duplicates>("merge_duplicates");
  add<Sparse::transpose>("transpose");
  add<Sparse::from_coo>("from_coo");
});

}  // namespace
}  // namespace perf::grid
