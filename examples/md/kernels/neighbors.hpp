// Full neighbour lists: the row of an owned atom holds, in rising order, every other atom and ghost within the reach.
//
// All atoms of a cell have the same candidates, so a team keeps those in a tile and filters it once for each atom. The
// candidates rise and keep_if is stable, so a row of any length comes out sorted.
#pragma once

#include "kernels/arrays.hpp"
#include "kernels/grid.hpp"

namespace md {

template <class Exec>
struct Rows {
  Array<Exec, Offset> offsets;  // row r is entries(offsets(r)) up to, but without, entries(offsets(r + 1))
  Array<Exec, int> entries;
};

template <class Exec>
struct Neighbors {
  Buffer<Exec, int> counts{"row lengths"};
  Buffer<Exec, Offset> offsets{"row offsets"};
  Buffer<Exec, int> entries{"neighbour list entries"};

  Rows<Exec> rows() const { return {offsets.items(), entries.items()}; }
};

// The atoms of a stencil as runs of consecutive numbers: the owned atoms of each cell, then the ghosts of each cell.
struct Stencil {
  static constexpr int most_runs = 2 * Grid::stencil_size;

  int* first_atoms;
  int* first_candidates;
  int runs = 0;
  int candidates = 0;

  KOKKOS_FUNCTION int atom(int candidate) const {
    int run = 0;
    for (int step = 32; step > 0; step /= 2) {
      run += run + step < runs && first_candidates[run + step] <= candidate ? step : 0;
    }
    return first_atoms[run] + (candidate - first_candidates[run]);
  }
};

template <class Exec>
struct NeighborSearch {
  // A stencil of the liquid at the usual cutoff holds 500 atoms, give or take 30.
  using Policy = tp::TilePolicy<Exec, tp::Shape<64, 9>, tp::Sort<int>, tp::Select<int>, tp::Scan<int>, tp::Reduce<int>,
                                tp::Store<int>>;
  using Team = typename Policy::team_type;
  using Scratch = tp::ScratchArray<int>;
  static constexpr int atoms_per_team = 64;

  struct Candidate {
    Vec3 position;
    int atom;
  };

  Grid grid;
  double reach;
  Array<Exec, Vec3> positions;  // the owned atoms by cell, then the ghosts by cell
  Array<Exec, int> owned_cells;
  Array<Exec, int> ghost_cells;
  Array<Exec, int> counts;
  Rows<Exec> rows = {};  // without them, the search only counts

  void run(const Exec& exec, const char* label) const {
    const int teams = tp::ceil_div(size_of(counts), atoms_per_team + 0);
    Kokkos::parallel_for(label, Policy::teams(exec, teams, Scratch::bytes(2 * Stencil::most_runs)), *this);
  }

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const Team team(member);
    const Scratch table(member.team_scratch(0), 2 * Stencil::most_runs);
    int atom = member.league_rank() * atoms_per_team;
    const int last = atom + least(atoms_per_team, size_of(counts) - atom);
    while (atom < last) {
      const int cell = grid.cell_of(positions(atom));
      const int end = least(last, owned_cells(cell + 1));
      search(team, stencil_of(team, cell, table), atom, end);
      atom = end;
    }
  }

  KOKKOS_FUNCTION Stencil stencil_of(const Team& team, int cell, const Scratch& table) const {
    auto cells = tp::make_tile(team, Grid::stencil_size + 0, [&](int k) { return grid.stencil_cell(cell, k); });
    if (!grid.stencil_rises(cell)) {
      tp::sort(team, cells);
      tp::unique(team, cells);
    }
    const int count = cells.size();

    Stencil stencil{table.data(), table.data() + Stencil::most_runs, 2 * count};
    tp::store(team, stencil.first_candidates, 0, cells);
    const auto edge = [&](int run, int side) {
      const int of_run = stencil.first_candidates[run % count] + side;
      return run < count ? owned_cells(of_run) : size_of(counts) + ghost_cells(of_run);
    };
    tp::store(team, stencil.first_atoms, 0, tp::make_tile(team, stencil.runs, [&](int run) { return edge(run, 0); }));
    auto lengths = tp::make_tile(team, stencil.runs, [&](int run) { return edge(run, 1) - edge(run, 0); });
    stencil.candidates = tp::exclusive_scan(team, lengths, 0);
    tp::store(team, stencil.first_candidates, 0, lengths);
    return stencil;
  }

  // For the atoms from `begin` up to `end`, which share the stencil.
  KOKKOS_FUNCTION void search(const Team& team, const Stencil& stencil, int begin, int end) const {
    for (int first = 0, size = 0; first < stencil.candidates; first += size) {
      size = least(Policy::tile_size, stencil.candidates - first);
      const auto candidates = tp::make_tile(team, size, [&](int k) {
        const int atom = stencil.atom(first + k);
        return Candidate{positions(atom), atom};
      });
      for (int atom = begin; atom < end; ++atom) {
        const int before = first > 0 ? counts(atom) : 0;
        const int found = filter(team, candidates, atom, before);
        Kokkos::single(Kokkos::PerTeam(team.member()), [&] { counts(atom) = before + found; });
      }
    }
  }

  // [filter]
  // Counting and writing share one test of distance, so they cannot round differently.
  template <class Tile>
  KOKKOS_FUNCTION int filter(const Team& team, const Tile& candidates, int atom, int before) const {
    const Vec3 centre = positions(atom);
    auto near = tp::transform(team, candidates, [centre, atom, limit = reach * reach](const Candidate& other) {
      const int outside = ((other.position - centre).squared() < limit ? 0 : -1) | (other.atom != atom ? 0 : -1);
      return other.atom | outside;
    });
    if (rows.offsets.data() == nullptr) {
      return tp::reduce(team, tp::transform(team, near, [](int other) { return other >= 0 ? 1 : 0; }));
    }
    tp::keep_if(team, near, [](int other) { return other >= 0; });
    tp::store(team, rows.entries, rows.offsets(atom) + before, near);
    return near.size();
  }
  // [filter]

  KOKKOS_FUNCTION static int least(int a, int b) { return a < b ? a : b; }
};

// Counts first, so the rows take exactly the memory that they need.
template <class Exec>
void build_rows(const tp::Workspace<Exec>& workspace, NeighborSearch<Exec> search, Neighbors<Exec>& neighbors) {
  search.run(workspace.space(), "md::neighbors::count");
  const auto offsets = neighbors.offsets.resize(Offset{size_of(search.counts)} + 1);
  neighbors.entries.resize(tp::counts_to_offsets(workspace, search.counts, offsets));
  search.rows = neighbors.rows();
  search.run(workspace.space(), "md::neighbors::fill");
}

}  // namespace md
