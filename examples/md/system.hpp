// One rank's atoms on one execution space, and the steps of a simulation. All ranks make each call
// together.
#pragma once

#include <cstdint>
#include <vector>

#include "backends.hpp"
#include "kernels/cells.hpp"
#include "kernels/ghosts.hpp"
#include "kernels/migration.hpp"
#include "kernels/sums.hpp"

namespace md {

template <class Exec>
class System {
 public:
  System(const Ranks& all_ranks, const Domain& own_domain);
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  // Takes any atoms; migrate() sends them to their owners.
  void add(const std::vector<Atom>& newcomers);

  // A rebuild is these five, in this order. No atom may be lost.
  void migrate();
  void bin_owned();
  void reorder_owned();
  void renew_ghosts();
  void find_neighbors();

  // Between rebuilds.
  void move_ghosts();

  virtual void compute_forces(double cutoff);
  virtual void begin_step(double step);
  virtual void end_step(double step);

  // Notes where the atoms are. That holds until the next rebuild.
  void mark_positions();
  // begin_step, which also counts this rank's atoms that it leaves farther than `distance` from
  // their marks.
  virtual int begin_step_and_count_far(double step, double distance);

  virtual void compute_energies(double cutoff);
  // Over all ranks, after compute_energies.
  virtual Sums sums() const;
  // These are about this rank alone, and the first needs compute_energies.
  std::int64_t overlapping_atom() const;
  std::int64_t lost_atom() const;
  std::vector<std::int64_t> distances(double cutoff, int bins) const;
  std::vector<Atom> download() const;

  // Gives back what only the first migration needed, and gives the workspace room for slightly
  // larger calls.
  void settle();

  const Exec& exec() const { return workspace.space(); }

  const Ranks& ranks;
  Domain domain;
  tp::Workspace<Exec> workspace;
  Atoms<Exec> atoms;
  Migration<Exec> migration;
  Ghosts<Exec> ghosts;
  Grid grid;
  Cells<Exec> owned_cells, ghost_cells;
  Neighbors<Exec> neighbors;
  Buffer<Exec, Vec3> forces{"forces"};
  Buffer<Exec, Energies> energies{"energies"};
  Buffer<Exec, Vec3> marks{"positions at the last rebuild"};

 private:
  Array<Exec, Vec3> owned_positions() const {
    return slice(atoms.arrays().positions, 0, atoms.owned());
  }
  Array<Exec, Vec3> ghost_positions() const {
    return slice(atoms.arrays().positions, atoms.owned(), size_of(atoms.arrays().positions));
  }

  std::size_t settled_bytes_ = 0;
};

#ifdef MD_HAS_GPU
extern template class System<Kokkos::DefaultExecutionSpace>;
#endif
#ifdef MD_HAS_HOST_THREADS
extern template class System<Kokkos::DefaultHostExecutionSpace>;
#endif
#ifdef KOKKOS_ENABLE_SERIAL
extern template class System<Kokkos::Serial>;
#endif

}  // namespace md
