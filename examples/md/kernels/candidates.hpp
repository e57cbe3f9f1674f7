// For each cell, the sorted row of all atoms in its stencil. An atom is in at most 27 of these rows.
#pragma once

#include "kernels/cells.hpp"
#include "kernels/rows.hpp"
#include "memory.hpp"

namespace md {

// Every cell's stencil as runs of Cells::atoms: cell c has the runs from c * size up to (c + 1) * size.
template <class Exec>
struct Stencils {
  int size;
  Array<Exec, int> sources;    // where a run starts in Cells::atoms
  Array<Exec, Offset> places;  // where it starts among the candidates, and at the end their number

  // The place in Cells::atoms of the candidate at `place`, which is one of `cell`'s.
  KOKKOS_FUNCTION Offset source_of(int cell, Offset place) const {
    const Offset first_run = Offset{cell} * size;
    const Offset run = first_run + partition_point(size, [&](int k) { return places(first_run + k + 1) <= place; });
    return sources(run) + (place - places(run));
  }
};

template <class Exec>
Stencils<Exec> find_stencils(const Exec& exec, const Cells<Exec>& cells) {
  const int size = cells.grid.stencil_size();
  const Offset runs = Offset{cells.count()} * size;
  // In a thin gas every atom has a cell of its own, and these are the largest arrays of the job.
  require_memory(typename Exec::memory_space{}, static_cast<double>(runs) * (sizeof(int) + sizeof(Offset)),
                 std::to_string(cells.count()) + " cells");
  Stencils<Exec> stencils{size, allocate<Exec, int>("md::stencils::sources", runs),
                          Array<Exec, Offset>("md::stencils::places", static_cast<std::size_t>(runs + 1))};
  Kokkos::parallel_for(
      "md::stencils", Range<Exec>(exec, 0, runs), KOKKOS_LAMBDA(Offset run) {
        const int cell = cells.find(cells.grid.stencil_key(cells.keys(run / size), static_cast<int>(run % size)));
        if (cell < 0) return;
        stencils.sources(run) = cells.offsets(cell);
        stencils.places(run) = cells.offsets(cell + 1) - cells.offsets(cell);
      });
  scan_counts(exec, stencils.places);
  return stencils;
}

template <class Exec>
Rows<Exec> find_candidates(const Exec& exec, const Cells<Exec>& cells) {
  // A stencil of a liquid at the usual cutoff holds 500 to 900 atoms.
  using Policy = tp::TilePolicy<Exec, tp::Shape<128, 8>, tp::Sort<int>, tp::Store<int>>;

  const Stencils<Exec> stencils = find_stencils(exec, cells);
  const auto atom_count = static_cast<int>(cells.atoms.size());
  Rows<Exec> rows{Array<Exec, Offset>("md::candidates::offsets", cells.offsets.size()),
                  allocate<Exec, int>("md::candidates::entries", last_of(exec, stencils.places))};
  Kokkos::parallel_for(
      "md::candidates", Policy::teams(exec, cells.count()), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        const int cell = member.league_rank();
        const Offset begin = stencils.places(Offset{cell} * stencils.size);
        const Offset end = stencils.places(Offset{cell + 1} * stencils.size);
        for (Offset first = begin; first < end; first += Policy::tile_size) {
          auto tile = tp::make_tile(team, tile_length(first, end, Policy::tile_size), [&](int position) {
            return cells.atoms(stencils.source_of(cell, first + position));
          });
          tp::sort(team, tile, tp::Below{atom_count});
          tp::store(team, rows.entries, first, tile);
        }
        merge_sorted_tiles(team, &rows.entries(begin), end - begin, tp::Below{atom_count});
        Kokkos::single(Kokkos::PerTeam(member), [&] { rows.offsets(cell + 1) = end; });
      });
  return rows;
}

}  // namespace md
