// The samples of docs/lammps.md. scripts/snippets.py copies the marked parts there.

#pragma once

#include <teamprim/teamprim.hpp>

namespace docs::lammps {

namespace tp = teamprim;

// [table]
// Returns the width that the table needs. If it has less, widen it and call again.
template <class Scope, class Counts, class Table, class BinOf>
int fill_bins(const Scope& s, int atoms, const BinOf& bin_of, int bins, const Counts& counts,
              const Table& table) {
  const auto used = Kokkos::subview(counts, std::make_pair(0, bins));
  return static_cast<int>(tp::bin(s, tp::generate(atoms, bin_of), used, table));
}
// [table]

// [slab]
// Lists the atoms in [first, last) that lie in a slab, as far as `list` goes, and counts them all.
template <class Scope, class Positions, class List>
int select_slab(const Scope& s, const Positions& x, int first, int last, int axis, double low,
                double high, const List& list) {
  const auto inside = KOKKOS_LAMBDA(int i) { return x(i, axis) >= low && x(i, axis) <= high; };
  return static_cast<int>(tp::copy_if(s, tp::iota(first, last), list, inside));
}
// [slab]

// [leavers]
// Lists the atoms that have left [low, high), and for each the atom that takes its place, or -1.
// If it returns more than the lists hold, grow them and call again.
template <class Scope, class Positions, class List>
int plan_exchange(const Scope& s, const Positions& x, int owned, int axis, double low, double high,
                  const List& leavers, const List& fillers) {
  const auto has_left = KOKKOS_LAMBDA(int i) { return x(i, axis) < low || x(i, axis) >= high; };
  const auto count = static_cast<int>(tp::copy_if(s, tp::iota(owned), leavers, has_left));
  if (count <= leavers.extent_int(0))
    tp::fill_holes(s, Kokkos::subview(leavers, std::make_pair(0, count)), owned, fillers);
  return count;
}
// [leavers]

// [arrivals]
// Gives each arrival that stays here the next free place, and the others -1. Returns the new
// number of atoms.
template <class Scope, class Stays, class Places>
int place_arrivals(const Scope& s, int arrivals, const Stays& stays, int owned,
                   const Places& places) {
  const auto take = KOKKOS_LAMBDA(int rank, int k) { places(k) = owned + rank; };
  const auto pass = KOKKOS_LAMBDA(int /*rank*/, int k) { places(k) = -1; };
  return owned +
         static_cast<int>(tp::partition_copy(s, tp::iota(arrivals), tp::sink(arrivals, take),
                                             tp::sink(arrivals, pass), stays));
}
// [arrivals]

// [custom]
// Custom properties are (property, atom), and which ones exist is only known at run time.
template <class Scope, class Sorter, class Positions, class Custom>
void sort_atoms(const Scope& s, Sorter& sorter, const Positions& x, const Custom& custom) {
  tp::ArrayList<typename Scope::execution_space> extras;
  if (custom.extent(0) > 0) extras.add(tp::along(1, custom));
  sorter.create_permute_vector(s);
  sorter.sort(s, x, extras);
}
// [custom]

}  // namespace docs::lammps
