// Atoms that have left a rank's brick move to their new owner. The others stay where they are in
// the arrays, except for the few from the tail that fill the holes.
#pragma once

#include "kernels/atoms.hpp"
#include "kernels/domain.hpp"
#include "kernels/mail.hpp"

namespace md {

template <class Exec>
struct Migration {
  explicit Migration(const Ranks& ranks) : mail(ranks, "atoms") {}

  Buffer<Exec, int> leavers{"leaving atoms"};
  Buffer<Exec, int> by_owner{"leaving atoms by owner"};
  Buffer<Exec, int> fillers{"atoms that fill holes"};
  Mail<Exec, Atom> mail;
};

template <class Exec>
void wrap_positions(const Exec& exec, const Box& box, const AtomArrays<Exec>& atoms) {
  Kokkos::parallel_for(
      "md::wrap", Range<Exec>(exec, 0, atoms.owned()), KOKKOS_LAMBDA(int i) {
        if (!box.contains(atoms.positions(i))) box.wrap(atoms.positions(i), atoms.images(i));
      });
}

// Moves the leavers into the outbox.
template <class Exec>
void remove_leavers(const tp::Workspace<Exec>& workspace, const Domain& domain, Atoms<Exec>& atoms,
                    Migration<Exec>& migration) {
  const Exec& exec = workspace.space();
  const AtomArrays<Exec> arrays = atoms.arrays();
  const auto positions = arrays.positions;
  const auto leavers = select(
      workspace, tp::iota(atoms.owned()), migration.leavers,
      KOKKOS_LAMBDA(int i) { return domain.owner(positions(i)) != domain.rank(); });
  const int count = size_of(leavers);

  const auto by_owner = migration.by_owner.resize(count);
  const auto owner = KOKKOS_LAMBDA(int k) { return domain.owner(positions(leavers(k))); };
  tp::bin(workspace, tp::generate(count, owner), migration.mail.starts(), by_owner);
  migration.mail.plan(exec);
  const auto outbox = migration.mail.outbox();

  const auto fillers = migration.fillers.resize(count);
  tp::fill_holes(workspace, leavers, atoms.owned(), fillers);
  Kokkos::parallel_for(
      "md::migration::pack", Range<Exec>(exec, 0, count), KOKKOS_LAMBDA(int place) {
        const int k = by_owner(place);
        outbox(place) = arrays.get(leavers(k));
        if (fillers(k) >= 0) arrays.put(leavers(k), arrays.get(fillers(k)));
      });
  atoms.set_owned(exec, atoms.owned() - count);
}

}  // namespace md
