// The two halves of a velocity-Verlet step. The forces are computed between them.
//
// Each file that compiles these kernels names itself as Owner, and so gets copies of its own, made
// with its own compiler flags.
#pragma once

#include "kernels/atoms.hpp"

namespace md {

template <class Exec>
KOKKOS_FORCEINLINE_FUNCTION void advance_atom(const AtomArrays<Exec>& atoms, int i,
                                              const Vec3& force, double step) {
  atoms.velocities(i) = atoms.velocities(i) + force * (0.5 * step / atoms.masses(i));
  atoms.positions(i) = atoms.positions(i) + atoms.velocities(i) * step;
}

template <class Owner, class Exec>
void kick_and_drift(const Exec& exec, const AtomArrays<Exec>& atoms,
                    const Array<Exec, Vec3>& forces, double step) {
  Kokkos::parallel_for(
      "md::kick_and_drift", Range<Exec>(exec, 0, atoms.owned()),
      KOKKOS_LAMBDA(int i) { advance_atom(atoms, i, forces(i), step); });
}

// The same, and returns the number of atoms that end farther than `distance` from their origins. A
// position that is not finite counts as far.
template <class Owner, class Exec>
int kick_drift_and_count_far(const Exec& exec, const AtomArrays<Exec>& atoms,
                             const Array<Exec, Vec3>& forces, double step,
                             const Array<Exec, Vec3>& origins, double distance) {
  const auto advance_and_count = KOKKOS_LAMBDA(int i, int& count) {
    advance_atom(atoms, i, forces(i), step);
    count += (atoms.positions(i) - origins(i)).squared() <= distance * distance ? 0 : 1;
  };
  int far = 0;
  Kokkos::parallel_reduce("md::kick_drift_and_count_far", Range<Exec>(exec, 0, atoms.owned()),
                          advance_and_count, far);
  return far;
}

template <class Owner, class Exec>
void kick(const Exec& exec, const AtomArrays<Exec>& atoms, const Array<Exec, Vec3>& forces,
          double step) {
  Kokkos::parallel_for(
      "md::kick", Range<Exec>(exec, 0, atoms.owned()), KOKKOS_LAMBDA(int i) {
        atoms.velocities(i) = atoms.velocities(i) + forces(i) * (0.5 * step / atoms.masses(i));
      });
}

}  // namespace md
