// Each atom's share of the energies and the virial, for the unshifted potential 4 (r^-12 - r^-6) below a cutoff.
#pragma once

#include "kernels/atoms.hpp"
#include "kernels/rows.hpp"

namespace md {

struct Energies {
  double potential;
  double virial;  // the sum of distance times force
  double kinetic;

  KOKKOS_FUNCTION Energies operator+(const Energies& other) const {
    return {potential + other.potential, virial + other.virial, kinetic + other.kinetic};
  }
};

// Half of a pair's terms, since the pair is in both its atoms' rows.
KOKKOS_INLINE_FUNCTION Energies half_pair(double distance_squared, double cutoff) {
  if (distance_squared >= cutoff * cutoff) return {};
  const double inverse6 = 1.0 / (distance_squared * distance_squared * distance_squared);
  return {2.0 * inverse6 * (inverse6 - 1.0), 12.0 * inverse6 * (2.0 * inverse6 - 1.0), 0.0};
}

template <class Exec>
Array<Exec, Energies> atom_energies(const Exec& exec, const Atoms<Exec>& atoms, const Rows<Exec>& neighbors,
                                    double cutoff) {
  // A row of a liquid at the usual cutoff holds about 75 atoms.
  using Policy = tp::TilePolicy<Exec, tp::Shape<32, 3>, tp::Load<int>, tp::Reduce<Energies>>;

  auto energies = allocate<Exec, Energies>("md::energies", atoms.count());
  Kokkos::parallel_for(
      "md::atom_energies", Policy::teams(exec, static_cast<int>(atoms.count())),
      KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        const int atom = member.league_rank();
        const Vec3 centre = atoms.positions(atom);
        Energies total{0.0, 0.0, 0.5 * atoms.masses(atom) * atoms.velocities(atom).squared()};
        const Offset end = neighbors.offsets(atom + 1);
        for (Offset first = neighbors.offsets(atom); first < end; first += Policy::tile_size) {
          const auto row = tp::load(team, neighbors.entries, first, tile_length(first, end, Policy::tile_size));
          const auto terms = tp::transform(team, row, [&](int other) {
            return half_pair(atoms.box.distance_squared(centre, atoms.positions(other)), cutoff);
          });
          total = tp::reduce(team, terms, total, tp::Sum{});
        }
        Kokkos::single(Kokkos::PerTeam(member), [&] { energies(atom) = total; });
      });
  return energies;
}

}  // namespace md
