// The candidates for an atom's neighbours: all atoms and ghosts in the stencil of its cell, in
// rising order.
#pragma once

#include "kernels/arrays.hpp"
#include "kernels/grid.hpp"

namespace md {

template <class Exec>
struct BinnedAtoms {
  Grid grid;
  Array<Exec, Vec3> positions;  // the owned atoms by cell, then the ghosts by cell
  Array<Exec, int> owned_cells;
  Array<Exec, int> ghost_cells;
  int owned;

  KOKKOS_FUNCTION int cell_of(int atom) const { return grid.cell_of(positions(atom)); }

  // Too many if cells of the stencil share a number.
  KOKKOS_FUNCTION Offset most_candidates(int cell) const {
    Offset count = 0;
    for (int k = 0; k < Grid::stencil_size; ++k) {
      const int other = grid.stencil_cell(cell, k);
      count += owned_cells(other + 1) - owned_cells(other) +
               (ghost_cells(other + 1) - ghost_cells(other));
    }
    return count;
  }
};

// Runs of consecutive atom numbers, in a team's scratch: the owned atoms of each cell, then the
// ghosts of each cell.
class Stencil {
 public:
  static constexpr int runs = 64;  // the last ones are empty
  static constexpr std::size_t scratch_bytes = tp::ScratchArray<int>::bytes(2 * runs);

  // Collective. The team's policy lists Sort, Select, Scan and Store of int.
  template <class Team, class Exec>
  KOKKOS_FUNCTION Stencil(const Team& team, const BinnedAtoms<Exec>& atoms, int cell)
      : first_atoms_(tp::ScratchArray<int>(team.member().team_scratch(0), 2 * runs).data()),
        first_candidates_(first_atoms_ + runs) {
    auto cells = tp::make_tile(team, Grid::stencil_size + 0,
                               [&](int k) { return atoms.grid.stencil_cell(cell, k); });
    if (!atoms.grid.stencil_rises(cell)) {
      tp::sort(team, cells);
      tp::unique(team, cells);
    }
    const int count = cells.size();
    tp::store(team, first_candidates_, 0, cells);
    const auto edge = [&](int run, int side) {
      return run < count ? atoms.owned_cells(first_candidates_[run] + side)
             : run < 2 * count
                 ? atoms.owned + atoms.ghost_cells(first_candidates_[run - count] + side)
                 : 0;
    };
    tp::store(team, first_atoms_, 0,
              tp::make_tile(team, runs + 0, [&](int run) { return edge(run, 0); }));
    auto lengths =
        tp::make_tile(team, runs + 0, [&](int run) { return edge(run, 1) - first_atoms_[run]; });
    size_ = tp::exclusive_scan(team, lengths, 0);
    tp::store(team, first_candidates_, 0, lengths);
  }

  KOKKOS_FUNCTION int size() const { return size_; }

  KOKKOS_FUNCTION int atom(int candidate) const {
    int run = 0;
    for (int step = runs / 2; step > 0; step /= 2)
      run += first_candidates_[run + step] <= candidate ? step : 0;
    return first_atoms_[run] + (candidate - first_candidates_[run]);
  }

 private:
  int* first_atoms_;
  int* first_candidates_;
  int size_;
};

}  // namespace md
