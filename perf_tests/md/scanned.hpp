// Migration and ghosts in stock Kokkos with a repeatable order: lists come from parallel_scan.

#pragma once

#include "md/bookkeeper.hpp"

namespace perf {

struct ScannedLists {
  md::Buffer<Exec, int> first{"listed"}, second{"listed"};
};

// The numbers below `count` that pass. The list keeps its memory, so only the first call retries.
template <class Passes>
md::Array<Exec, int> list_by_scan(int count, md::Buffer<Exec, int>& list, const Passes& passes) {
  for (;;) {
    const auto room = list.room();
    int total = 0;
    Kokkos::parallel_scan(
        "stock::list", md::Range<Exec>(0, count),
        KOKKOS_LAMBDA(int i, int& place, bool is_final) {
          if (!passes(i)) return;
          if (is_final && place < md::size_of(room)) room(place) = i;
          ++place;
        },
        total);
    list.resize(total);
    if (total <= md::size_of(room)) return list.items();
  }
}

// Returns the number of leavers, whose places at the end of the arrays are then free.
inline int migrate_by_scans(const md::Domain& domain, const md::AtomArrays<Exec>& atoms,
                            ScannedLists& lists, md::Buffer<Exec, md::Atom>& buffer) {
  const auto positions = atoms.positions;
  const auto leavers = list_by_scan(
      atoms.owned(), lists.first,
      KOKKOS_LAMBDA(int i) { return domain.owner(positions(i)) != domain.rank(); });
  const int count = md::size_of(leavers);
  const int tail = atoms.owned() - count;
  const auto survivors = list_by_scan(
      count, lists.second,
      KOKKOS_LAMBDA(int k) { return domain.owner(positions(tail + k)) == domain.rank(); });
  const auto outbox = buffer.resize(count);
  // The leavers rise, so the holes are the first of them.
  Kokkos::parallel_for(
      "stock::pack", md::Range<Exec>(0, count), KOKKOS_LAMBDA(int k) {
        outbox(k) = atom_at(atoms, leavers(k));
        if (leavers(k) < tail) put_atom(atoms, leavers(k), atom_at(atoms, tail + survivors(k)));
      });
  return count;
}

inline void add_ghosts_by_scans(const md::Ghosts<Exec>& ghosts, md::Atoms<Exec>& atoms,
                                ScannedLists& lists) {
  const md::Box interior = ghosts.interior;
  const auto halos = ghosts.halos;
  const int owned = atoms.owned();
  const auto old = atoms.arrays().positions;
  const auto border = list_by_scan(
      owned, lists.first, KOKKOS_LAMBDA(int i) { return !interior.contains(old(i)); });
  const int count = md::size_of(border);
  const auto pairs = list_by_scan(
      count * md::size_of(halos), lists.second,
      KOKKOS_LAMBDA(int k) { return halos(k / count).source.contains(old(border(k % count))); });
  atoms.set_ghosts(Exec(), md::size_of(pairs));
  const auto positions = atoms.arrays().positions;
  Kokkos::parallel_for(
      "stock::place_ghosts", md::Range<Exec>(0, md::size_of(pairs)), KOKKOS_LAMBDA(int k) {
        positions(owned + k) = positions(border(pairs(k) % count)) + halos(pairs(k) / count).shift;
      });
}

}  // namespace perf
