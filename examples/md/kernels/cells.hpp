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
template <class Exec>
void bin_points(const tp::Workspace<Exec>& workspace, const Grid& grid,
                const Array<Exec, Vec3>& points, Cells<Exec>& cells) {
  const auto cell_of = KOKKOS_LAMBDA(int i) { return grid.cell_of(points(i)); };
  tp::bin(workspace, tp::generate(size_of(points), cell_of),
          cells.offsets.resize(Offset{grid.cells()} + 1), cells.order.resize(size_of(points)));
}
// [bin]

// [reorder]
template <class Exec>
void reorder(const tp::Workspace<Exec>& workspace, const Cells<Exec>& cells,
             const AtomArrays<Exec>& atoms) {
  tp::permute(workspace, cells.order.items(), atoms.ids, atoms.positions, atoms.velocities,
              atoms.masses, atoms.types, atoms.images);
}
// [reorder]

}  // namespace md
