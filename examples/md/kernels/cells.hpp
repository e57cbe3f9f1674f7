// Groups atoms by cell. Only cells that hold an atom are stored, so empty space costs nothing.
#pragma once

#include "kernels/arrays.hpp"
#include "kernels/grid.hpp"
#include "kernels/radix_sort.hpp"

namespace md {

template <class Exec>
struct Cells {
  Grid grid;
  Array<Exec, SortKey> keys;  // rising
  Array<Exec, int> offsets;   // cell c holds atoms(offsets(c)) up to, but without, atoms(offsets(c + 1))
  Array<Exec, int> atoms;
  Array<Exec, int> of_atom;

  KOKKOS_FUNCTION int count() const { return static_cast<int>(keys.extent(0)); }

  // The number of the cell with this key, or -1 where the grid is empty.
  KOKKOS_FUNCTION int find(SortKey key) const {
    const int cell = partition_point(count(), [&](int c) { return keys(c) < key; });
    return cell < count() && keys(cell) == key ? cell : -1;
  }
};

template <class Exec>
KeyedIndices<Exec> atoms_by_cell(const Exec& exec, const Array<Exec, Vec3>& positions, const Grid& grid) {
  const KeyedIndices<Exec> atoms(size_of(positions));
  Kokkos::parallel_for(
      "md::cells::keys", Range<Exec>(exec, 0, size_of(positions)), KOKKOS_LAMBDA(Offset i) {
        atoms.keys(i) = grid.key_of(positions(i));
        atoms.indices(i) = static_cast<int>(i);
      });
  return radix_sort(exec, atoms, grid.largest_key());
}

template <class Exec>
Cells<Exec> make_cells(const Exec& exec, const Array<Exec, Vec3>& positions, const Grid& grid) {
  const Offset size = size_of(positions);
  const KeyedIndices<Exec> sorted = atoms_by_cell(exec, positions, grid);

  // Flag the last atom of each cell. The flags before an atom then add up to its cell's number.
  const auto cell_at = allocate<Exec, Offset>("md::cells::cell_at", size + 1);
  Kokkos::parallel_for(
      "md::cells::flag", Range<Exec>(exec, 0, size + 1), KOKKOS_LAMBDA(Offset i) {
        cell_at(i) = i + 1 == size || (i < size && sorted.keys(i) != sorted.keys(i + 1)) ? 1 : 0;
      });
  scan_counts(exec, cell_at);
  const Offset count = last_of(exec, cell_at);

  Cells<Exec> cells{grid, allocate<Exec, SortKey>("md::cells::keys", count),
                    Array<Exec, int>("md::cells::offsets", static_cast<std::size_t>(count + 1)), sorted.indices,
                    allocate<Exec, int>("md::cells::of_atom", size)};
  Kokkos::parallel_for(
      "md::cells::fill", Range<Exec>(exec, 0, size), KOKKOS_LAMBDA(Offset i) {
        const Offset cell = cell_at(i);
        cells.of_atom(sorted.indices(i)) = static_cast<int>(cell);
        if (cell_at(i + 1) == cell) return;
        cells.keys(cell) = sorted.keys(i);
        cells.offsets(cell + 1) = static_cast<int>(i + 1);
      });
  return cells;
}

}  // namespace md
