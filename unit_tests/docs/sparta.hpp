// The samples of docs/sparta.md. scripts/snippets.py copies the marked parts there.

#pragma once

#include <teamprim/teamprim.hpp>

namespace docs::sparta {

namespace tp = teamprim;

// [cells]
// Returns the width that the table needs. If it has less, widen it and call again.
template <class Scope, class Particles, class Counts, class Table>
int list_cells(const Scope& s, const Particles& particles, int count, int cells,
               const Counts& counts, const Table& table) {
  const auto cell_of = KOKKOS_LAMBDA(int i) { return particles(i).icell; };
  const auto used = Kokkos::subview(counts, std::make_pair(0, cells));
  return static_cast<int>(tp::bin(s, tp::generate(count, cell_of), used, table));
}
// [cells]

// [reorder]
// Moves the particles into the order of the table, and renumbers its entries to match. `starts` has
// room for cells + 1 integers, and `order` for one to a particle.
template <class Scope, class Ints, class Table, class... Arrays>
void reorder(const Scope& s, int count, int cells, const Ints& counts, const Table& table,
             const Ints& starts, const Ints& order, const Arrays&... arrays) {
  const auto first = [](const Ints& all, int n) {
    return Kokkos::subview(all, std::make_pair(0, n));
  };
  tp::counts_to_offsets(s, first(counts, cells), starts);
  tp::for_each_in_segments(
      s, first(starts, cells + 1), KOKKOS_LAMBDA(int place, int cell, int slot) {
        order(place) = table(cell, slot);
        table(cell, slot) = place;
      });
  tp::permute(s, first(order, count), arrays...);
}
// [reorder]

// [migrate]
// `sent` are the leavers that another rank takes; the others are lost through a wall.
template <class Scope, class List, class Buffer, class Arrays>
void send_off(const Scope& s, const List& leavers, const List& sent, int count,
              const Buffer& outbox, const Arrays& arrays) {
  tp::pack(s, sent, outbox, arrays);  // of tp::packed_bytes(arrays) each
  tp::remove(s, leavers, count, arrays);
}
// [migrate]

}  // namespace docs::sparta
