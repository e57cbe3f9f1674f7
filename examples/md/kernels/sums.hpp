// Sums and searches over a rank's atoms and pairs.
#pragma once

#include <cstdint>
#include <limits>

#include "kernels/atoms.hpp"
#include "kernels/lennard_jones.hpp"

namespace md {

struct Sums {
  Energies pairs;
  double kinetic;

  KOKKOS_FUNCTION Sums operator+(const Sums& other) const {
    return {pairs + other.pairs, kinetic + other.kinetic};
  }
};

template <class Exec>
Sums sum_energies(const tp::Workspace<Exec>& workspace, const AtomArrays<Exec>& atoms,
                  const Array<Exec, Energies>& energies) {
  const auto of_atom = KOKKOS_LAMBDA(int i) {
    return Sums{energies(i), 0.5 * atoms.masses(i) * atoms.velocities(i).squared()};
  };
  return tp::reduce(workspace, tp::generate(atoms.owned(), of_atom), Sums{}, tp::Sum{});
}

constexpr std::int64_t no_atom = -1;

// The greatest id among the atoms that the box has lost, or no_atom.
template <class Exec>
std::int64_t find_lost(const tp::Workspace<Exec>& workspace, const Box& box,
                       const AtomArrays<Exec>& atoms) {
  const auto id = KOKKOS_LAMBDA(int i) {
    return box.has_lost(atoms.positions(i)) ? atoms.ids(i) : no_atom;
  };
  return tp::reduce(workspace, tp::generate(atoms.owned(), id), no_atom, tp::Max{});
}

// The same among those whose virial is not finite.
template <class Exec>
std::int64_t find_overlap(const tp::Workspace<Exec>& workspace, const AtomArrays<Exec>& atoms,
                          const Array<Exec, Energies>& energies) {
  constexpr double most = std::numeric_limits<double>::max();
  const auto id = KOKKOS_LAMBDA(int i) {
    return energies(i).virial <= most ? no_atom : atoms.ids(i);
  };
  return tp::reduce(workspace, tp::generate(atoms.owned(), id), no_atom, tp::Max{});
}

// Counts the entries of all rows into bins of equal width below the cutoff. The distances are never
// stored.
template <class Exec>
void count_distances(const tp::Workspace<Exec>& workspace, const Array<Exec, Vec3>& positions,
                     const Rows<Exec>& rows, double cutoff,
                     const Array<Exec, std::int64_t>& counts) {
  const auto distance = KOKKOS_LAMBDA(Offset entry) {
    int atom = 0;
    for (int after = size_of(rows.offsets) - 1; after - atom > 1;) {
      const int middle = atom + (after - atom) / 2;
      (rows.offsets(middle) <= entry ? atom : after) = middle;
    }
    return ::sqrt((positions(atom) - positions(rows.entries(entry))).squared());
  };
  tp::histogram(workspace, tp::generate(static_cast<Offset>(rows.entries.extent(0)), distance),
                counts, tp::EvenBins(0.0, cutoff));
}

}  // namespace md
