// The unshifted potential 4 (r^-12 - r^-6) below a cutoff. One thread's lanes add up each atom's
// row in its sorted order, so forces need no atomics and have the same bits in every run.
#pragma once

#include "kernels/neighbors.hpp"

namespace md {

// 1 / r^2, or 0 beyond the cutoff. A third of a row lies there, in an order that no branch could
// predict.
KOKKOS_FORCEINLINE_FUNCTION double inverse_square(const Vec3& gap, double cutoff) {
  const double squared = gap.squared();
  return static_cast<double>(squared < cutoff * cutoff) / squared;
}

struct PairForce {
  double cutoff;

  KOKKOS_FORCEINLINE_FUNCTION Vec3 operator()(const Vec3& gap) const {
    const double inverse2 = inverse_square(gap, cutoff);
    const double inverse6 = inverse2 * inverse2 * inverse2;
    return gap * (inverse6 * (48.0 * inverse6 - 24.0) * inverse2);
  }
};

struct Energies {
  double potential;
  double virial;  // the sum of distance times force

  KOKKOS_FUNCTION Energies operator+(const Energies& other) const {
    return {potential + other.potential, virial + other.virial};
  }
  KOKKOS_FUNCTION double& operator[](int part) { return part == 0 ? potential : virial; }
  KOKKOS_FUNCTION double operator[](int part) const { return part == 0 ? potential : virial; }
};

// Half of a pair's terms, since the pair is in the rows of both its atoms.
struct PairEnergies {
  double cutoff;

  KOKKOS_FORCEINLINE_FUNCTION Energies operator()(const Vec3& gap) const {
    const double inverse2 = inverse_square(gap, cutoff);
    const double inverse6 = inverse2 * inverse2 * inverse2;
    return {2.0 * inverse6 * (inverse6 - 1.0), 12.0 * inverse6 * (2.0 * inverse6 - 1.0)};
  }
};

// sums(i) is the sum of term(position of i - position of j) over the row of i.
template <class Exec, class Term, class T>
void sum_rows(const Exec& exec, const char* label, const Array<Exec, Vec3>& positions,
              const Rows<Exec>& rows, const Term& term, const Array<Exec, T>& sums) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  constexpr int atoms_per_team = 64;
  Policy policy(exec, tp::ceil_div(size_of(sums), atoms_per_team), Kokkos::AUTO, 4);
  const auto plan = tp::reserve_lanes<tp::Reduce<T>>(policy);
  Kokkos::parallel_for(
      label, policy, KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const auto lanes = plan.lanes(member);
        const int first = member.league_rank() * atoms_per_team;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(member, atoms_per_team + 0), [&](int k) {
          if (k >= size_of(sums) - first) return;
          const int atom = first + k;
          const Vec3 centre = positions(atom);
          const int* const row = rows.entries.data() + rows.offsets(atom);
          const auto length = static_cast<int>(rows.offsets(atom + 1) - rows.offsets(atom));
          const T sum = tp::reduce(
              lanes, tp::generate(length, [&](int j) { return term(centre - positions(row[j])); }),
              T{}, tp::Sum{});
          Kokkos::single(Kokkos::PerThread(member), [&] { sums(atom) = sum; });
        });
      });
}

}  // namespace md
