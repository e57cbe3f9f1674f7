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
  // [exchange]
  const auto sent = tp::generate(
      count, KOKKOS_LAMBDA(int k) { return leavers(by_owner(k)); });
  const auto outbox = bytes_of(migration.mail.outbox());
  arrays.with_all([&](const auto&... all) {
    tp::pack(workspace, sent, outbox, all...);
    tp::remove(workspace, leavers, atoms.owned(), all...);
  });
  // [exchange]
  atoms.set_owned(exec, atoms.owned() - count);
}

}  // namespace md
