// The sums of --exact.
#pragma once

#include "kernels/atoms.hpp"
#include "kernels/lennard_jones.hpp"
#include "ranks/ranks.hpp"

namespace md {

// As sum_rows, for a T that consists of doubles.
template <class Exec, class Term, class T>
void sum_rows_exactly(const Exec& exec, const char* label, const Array<Exec, Vec3>& positions,
                      const Rows<Exec>& rows, const Term& term, const Array<Exec, T>& sums) {
  Kokkos::parallel_for(
      label, Range<Exec>(exec, 0, size_of(sums)), KOKKOS_LAMBDA(int atom) {
        constexpr int parts = sizeof(T) / sizeof(double);
        const Vec3 centre = positions(atom);
        tp::Exact<double> sum[parts];
        for (Offset entry = rows.offsets(atom); entry < rows.offsets(atom + 1); ++entry) {
          const T one = term(centre - positions(rows.entries(entry)));
          for (int part = 0; part < parts; ++part) sum[part] += one[part];
        }
        for (int part = 0; part < parts; ++part) sums(atom)[part] = sum[part].value();
      });
}

enum class Summand { potential, virial, kinetic };

template <class Exec>
struct SummandOfAtom {
  AtomArrays<Exec> atoms;
  Array<Exec, Energies> energies;
  Summand which;

  KOKKOS_FUNCTION double operator()(int i) const {
    return which == Summand::potential ? energies(i).potential
           : which == Summand::virial  ? energies(i).virial
                                       : 0.5 * atoms.masses(i) * atoms.velocities(i).squared();
  }
};

// [ranks]
// `unrounded` is a View of one tp::Exact<double>, and gather() gives every rank's.
template <class Exec, class Items, class View>
double sum_over_ranks(const tp::Workspace<Exec>& workspace, const Ranks& ranks, const Items& items,
                      const View& unrounded) {
  tp::reduce(workspace, items, tp::ExactSum{}, tp::into(unrounded));
  tp::Exact<double> own;
  Kokkos::deep_copy(own, unrounded);
  tp::Exact<double> total;
  for (const tp::Exact<double>& part : ranks.gather(own)) total += part;
  return total.value();
}
// [ranks]

}  // namespace md
