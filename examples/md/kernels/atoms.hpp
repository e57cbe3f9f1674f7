// The atoms in an execution space's memory.
#pragma once

#include "input/configuration.hpp"
#include "kernels/arrays.hpp"
#include "kernels/box.hpp"

namespace md {

template <class Exec>
struct Atoms {
  Box box;
  Array<Exec, Vec3> positions;
  Array<Exec, Vec3> velocities;
  Array<Exec, double> masses;

  Atoms(const Box& bounds, Offset count)
      : box(bounds),
        positions(allocate<Exec, Vec3>("md::positions", count)),
        velocities(allocate<Exec, Vec3>("md::velocities", count)),
        masses(allocate<Exec, double>("md::masses", count)) {}

  Offset count() const { return size_of(masses); }
};

inline Box box_of(const Configuration& configuration) {
  const auto& [x, y, z] = configuration.box;
  return {{x.lo, y.lo, z.lo}, {x.hi - x.lo, y.hi - y.lo, z.hi - z.lo}};
}

template <class Exec>
Atoms<Exec> upload(const Configuration& configuration) {
  Atoms<Exec> atoms(box_of(configuration), static_cast<Offset>(configuration.atoms.size()));
  const auto positions = Kokkos::create_mirror_view(atoms.positions);
  const auto velocities = Kokkos::create_mirror_view(atoms.velocities);
  const auto masses = Kokkos::create_mirror_view(atoms.masses);
  for (std::size_t i = 0; i < configuration.atoms.size(); ++i) {
    const AtomRecord& atom = configuration.atoms[i];
    positions(i) = Vec3{atom.position[0], atom.position[1], atom.position[2]};
    velocities(i) = Vec3{atom.velocity[0], atom.velocity[1], atom.velocity[2]};
    masses(i) = atom.mass;
  }
  Kokkos::deep_copy(atoms.positions, positions);
  Kokkos::deep_copy(atoms.velocities, velocities);
  Kokkos::deep_copy(atoms.masses, masses);
  return atoms;
}

// `copies` copies of the system along each axis. Atom i of the result is a copy of atom i % unit.count().
template <class Exec>
Atoms<Exec> replicate(const Exec& exec, const Atoms<Exec>& unit, Offset copies) {
  if (copies == 1) return unit;
  const Vec3 length = unit.box.length;
  const auto factor = static_cast<double>(copies);
  const Offset count = unit.count();
  Atoms<Exec> all({unit.box.lo, {factor * length.x, factor * length.y, factor * length.z}},
                  count * copies * copies * copies);
  Kokkos::parallel_for(
      "md::replicate", Range<Exec>(exec, 0, all.count()), KOKKOS_LAMBDA(Offset i) {
        const Offset source = i % count;
        const Offset copy = i / count;
        const Offset row = copy / copies;
        const Offset layer = row / copies;
        const Vec3 position = unit.positions(source);
        all.positions(i) = Vec3{position.x + static_cast<double>(copy % copies) * length.x,
                                position.y + static_cast<double>(row % copies) * length.y,
                                position.z + static_cast<double>(layer) * length.z};
        all.velocities(i) = unit.velocities(source);
        all.masses(i) = unit.masses(source);
      });
  return all;
}

}  // namespace md
