// Full neighbour lists: row i holds, in rising order, every other atom closer to atom i than `reach`.
//
// One team filters the candidates of one atom's cell. They are sorted and keep_if is stable, so a row of any length
// comes out sorted, and the sorting was paid once per cell instead of once per atom.
#pragma once

#include "kernels/box.hpp"
#include "kernels/candidates.hpp"
#include "memory.hpp"

namespace md {

using SearchShape = tp::Shape<64, 8>;

template <class Exec>
struct NeighborSearch {
  Box box;
  double reach;
  Array<Exec, Vec3> positions;
  Array<Exec, int> cell_of_atom;
  Rows<Exec> candidates;

  // Calls visit(tile, is_neighbor) for each tile of the atom's candidates in turn.
  template <class Policy, class Visit>
  KOKKOS_FUNCTION void for_candidates(const tp::TileTeam<Policy>& team, int atom, const Visit& visit) const {
    const Vec3 centre = positions(atom);
    const double reach_squared = reach * reach;
    const auto is_neighbor = [&](int other) {
      return box.distance_squared(centre, positions(other)) < reach_squared && other != atom;
    };
    const int cell = cell_of_atom(atom);
    const Offset end = candidates.offsets(cell + 1);
    for (Offset first = candidates.offsets(cell); first < end; first += Policy::tile_size) {
      auto tile = tp::load(team, candidates.entries, first, tile_length(first, end, Policy::tile_size));
      visit(tile, is_neighbor);
    }
  }
};

template <class Exec>
Array<Exec, Offset> count_neighbors(const Exec& exec, const NeighborSearch<Exec>& search) {
  using Policy = tp::TilePolicy<Exec, SearchShape, tp::Load<int>, tp::Reduce<int>>;
  const auto atoms = static_cast<int>(search.positions.size());
  Array<Exec, Offset> counts("md::neighbors::offsets", search.positions.size() + 1);
  Kokkos::parallel_for(
      "md::neighbors::count", Policy::teams(exec, atoms), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        int count = 0;
        search.for_candidates(team, member.league_rank(), [&](const auto& tile, const auto& is_neighbor) {
          count += tp::reduce(team, tp::transform(team, tile, [&](int other) { return is_neighbor(other) ? 1 : 0; }));
        });
        Kokkos::single(Kokkos::PerTeam(member), [&] { counts(member.league_rank()) = count; });
      });
  return counts;
}

template <class Exec>
void fill_neighbors(const Exec& exec, const NeighborSearch<Exec>& search, const Rows<Exec>& rows) {
  using Policy = tp::TilePolicy<Exec, SearchShape, tp::Load<int>, tp::Select<int>, tp::Store<int>>;
  const auto atoms = static_cast<int>(search.positions.size());
  Kokkos::parallel_for(
      "md::neighbors::fill", Policy::teams(exec, atoms), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        Offset next = rows.offsets(member.league_rank());
        search.for_candidates(team, member.league_rank(), [&](auto& tile, const auto& is_neighbor) {
          tp::keep_if(team, tile, is_neighbor);
          tp::store(team, rows.entries, next, tile);
          next += tile.size();
        });
      });
}

// Needs at least one atom, all inside the box, and a box at least 2 * reach long in each direction.
template <class Exec>
Rows<Exec> build_neighbors(const Exec& exec, const Box& box, const Array<Exec, Vec3>& positions, double reach) {
  const Cells<Exec> cells = make_cells(exec, positions, Grid(box, reach));
  const NeighborSearch<Exec> search{box, reach, positions, cells.of_atom, find_candidates(exec, cells)};

  Rows<Exec> rows{count_neighbors(exec, search), {}};
  scan_counts(exec, rows.offsets);
  const Offset entries = last_of(exec, rows.offsets);
  require_memory(typename Exec::memory_space{}, static_cast<double>(entries) * sizeof(int),
                 "the neighbour lists of " + std::to_string(entries / 2) + " pairs");
  rows.entries = allocate<Exec, int>("md::neighbors::entries", entries);
  fill_neighbors(exec, search, rows);
  return rows;
}

}  // namespace md
