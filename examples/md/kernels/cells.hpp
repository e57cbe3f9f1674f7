// Sorts atoms by cell, so that a cell is a range of atom numbers and atoms that are close in space
// are close in memory.
#pragma once

#include "kernels/atoms.hpp"
#include "kernels/grid.hpp"

namespace md {

template <class Exec>
struct Cells {
  Buffer<Exec, int> offsets{
      "cells"};  // cell c holds the places from offsets(c) up to offsets(c + 1)
  Buffer<Exec, int> order{"atoms by cell"};
};

// [bin]
template <class Exec, class Points>
void bin_points(const tp::Workspace<Exec>& workspace, const Grid& grid, const Points& points,
                Cells<Exec>& cells) {
  const auto count = static_cast<int>(points.size());
  const auto cell_of = KOKKOS_LAMBDA(int i) { return grid.cell_of(points(i)); };
  tp::bin(workspace, tp::generate(count, cell_of), cells.offsets.resize(Offset{grid.cells()} + 1),
          cells.order.resize(count));
}
// [bin]

// [reorder]
template <class Exec>
void reorder(const tp::Workspace<Exec>& workspace, const Cells<Exec>& cells,
             const AtomArrays<Exec>& atoms) {
  atoms.with_all([&](const auto&... all) { tp::permute(workspace, cells.order.items(), all...); });
}
// [reorder]

}  // namespace md
