// The two halves of a velocity-Verlet step. The forces are computed between them.
#pragma once

#include "kernels/atoms.hpp"

namespace md {

template <class Exec>
void kick_and_drift(const Exec& exec, const AtomArrays<Exec>& atoms, const Array<Exec, Vec3>& forces, double step) {
  Kokkos::parallel_for(
      "md::kick_and_drift", Range<Exec>(exec, 0, atoms.owned()), KOKKOS_LAMBDA(int i) {
        atoms.velocities(i) = atoms.velocities(i) + forces(i) * (0.5 * step / atoms.masses(i));
        atoms.positions(i) = atoms.positions(i) + atoms.velocities(i) * step;
      });
}

template <class Exec>
void kick(const Exec& exec, const AtomArrays<Exec>& atoms, const Array<Exec, Vec3>& forces, double step) {
  Kokkos::parallel_for(
      "md::kick", Range<Exec>(exec, 0, atoms.owned()),
      KOKKOS_LAMBDA(int i) { atoms.velocities(i) = atoms.velocities(i) + forces(i) * (0.5 * step / atoms.masses(i)); });
}

}  // namespace md
