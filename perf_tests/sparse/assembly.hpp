#pragma once

#include "sparse/kokkos_kernels.hpp"

namespace perf {

// The usual assembly by hand: count and place the triplets with atomics, then sort and merge the
// rows.
template <class Matrix, class Indices, class Values>
Matrix assemble_with_atomics(int rows, int cols, const Indices& row, const Indices& col,
                             const Values& value) {
  using Entries = Kokkos::RangePolicy<typename Matrix::execution_space, Kokkos::IndexType<int>>;
  const int count = row.extent_int(0);
  const typename Matrix::row_map_type::non_const_type offsets("offsets", rows + 1);
  const typename Matrix::index_type columns(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "columns"), count);
  const typename Matrix::values_type values(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "values"), count);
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
  return kernels::sort_and_merge_matrix(
      Matrix("assembled", cols, values, typename Matrix::staticcrsgraph_type(columns, offsets)));
}

}  // namespace perf
