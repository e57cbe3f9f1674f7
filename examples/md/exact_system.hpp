// A System whose results do not depend on the back end, the threads or the ranks.
//
// Each pair term is a function of two positions alone: a ghost is its atom plus whole box lengths,
// wherever that atom lives. Exact sums make the order of those terms irrelevant. The rest is up to
// the compiler, which must not fuse or regroup operations in the files that include this one.
#pragma once

#include "kernels/exact_sums.hpp"
#include "kernels/verlet.hpp"
#include "system.hpp"

namespace md {

template <class Exec>
class ExactSystem final : public System<Exec> {
 public:
  using System<Exec>::System;

  void compute_forces(double cutoff) override {
    sum_rows_exactly(this->exec(), "md::exact::forces", arrays().positions, this->neighbors.rows(),
                     PairForce{cutoff}, this->forces.resize(this->atoms.owned()));
  }

  void compute_energies(double cutoff) override {
    sum_rows_exactly(this->exec(), "md::exact::energies", arrays().positions,
                     this->neighbors.rows(), PairEnergies{cutoff},
                     this->energies.resize(this->atoms.owned()));
  }

  void begin_step(double step) override {
    kick_and_drift<ExactSystem>(this->exec(), arrays(), this->forces.items(), step);
  }

  int begin_step_and_count_far(double step, double distance) override {
    return kick_drift_and_count_far<ExactSystem>(this->exec(), arrays(), this->forces.items(), step,
                                                 this->marks.items(), distance);
  }

  void end_step(double step) override {
    kick<ExactSystem>(this->exec(), arrays(), this->forces.items(), step);
  }

  Sums sums() const override {
    const auto total = [&](Summand which) {
      const SummandOfAtom<Exec> of_atom{arrays(), this->energies.items(), which};
      return sum_over_ranks(this->workspace, this->ranks,
                            tp::generate(this->atoms.owned(), of_atom), unrounded_);
    };
    return {{total(Summand::potential), total(Summand::virial)}, total(Summand::kinetic)};
  }

 private:
  AtomArrays<Exec> arrays() const { return this->atoms.arrays(); }

  Kokkos::View<tp::Exact<double>, typename Exec::memory_space> unrounded_{"md::exact::sum"};
};

}  // namespace md
