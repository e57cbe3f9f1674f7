// One side's way through a rebuild of the md example's atoms.

#pragma once

#include <memory>

#include "harness/space.hpp"
#include "system.hpp"

namespace perf {

KOKKOS_INLINE_FUNCTION md::Atom atom_at(const md::AtomArrays<Exec>& atoms, int i) {
  return {atoms.ids(i),    atoms.positions(i), atoms.velocities(i),
          atoms.masses(i), atoms.types(i),     atoms.images(i)};
}

KOKKOS_INLINE_FUNCTION void put_atom(const md::AtomArrays<Exec>& atoms, int i,
                                     const md::Atom& atom) {
  atoms.ids(i) = atom.id;
  atoms.positions(i) = atom.position;
  atoms.velocities(i) = atom.velocity;
  atoms.masses(i) = atom.mass;
  atoms.types(i) = atom.type;
  atoms.images(i) = atom.image;
}

// Rows of neighbours in either side's form.
struct NeighborTable {
  const int* counts;         // null where there are starts
  const md::Offset* starts;  // null for a padded table
  const int* entries;
  md::Offset row_stride;
  md::Offset entry_stride;
};

// Which atoms a cell holds, in either side's form.
using CellTable = NeighborTable;

// Rank 0 of eight. What it sends comes straight back, so a single process can time migration.
struct EightRanks : md::Ranks {
  int size() const override { return 8; }
};

class Bookkeeper {
 public:
  // The atoms are a periodic system of their own. For migration, their box is one brick of `split`.
  Bookkeeper(const md::Domain& periodic, const md::Domain& of_eight)
      : system(alone_, periodic), split(of_eight) {}
  virtual ~Bookkeeper() = default;

  // Removes the leavers, appends them again, wraps all positions, and returns the number of
  // leavers.
  virtual int migrate() = 0;
  virtual CellTable bin() = 0;
  virtual void reorder() = 0;
  virtual void select_ghosts() = 0;
  virtual NeighborTable find_neighbors() = 0;
  virtual md::Sums sum() = 0;

 private:
  md::Ranks alone_;

 public:
  md::System<Exec> system;
  md::Domain split;
};

std::unique_ptr<Bookkeeper> teamprim_bookkeeper(const md::Domain& periodic,
                                                const md::Domain& split);
// Stock Kokkos's: the fastest way, and the fastest that gives the same order in every run.
std::unique_ptr<Bookkeeper> stock_bookkeeper(const md::Domain& periodic, const md::Domain& split);
std::unique_ptr<Bookkeeper> repeatable_bookkeeper(const md::Domain& periodic,
                                                  const md::Domain& split);

}  // namespace perf
