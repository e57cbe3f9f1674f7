// The jobs of particle codes, on particles that were sorted by cell some steps ago.

#pragma once

#include <memory>

#include "harness/applications.hpp"
#include "harness/space.hpp"

namespace perf::particles {

using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
template <class T>
using Items = Kokkos::View<T*, Exec::memory_space>;

constexpr int per_cell = 10;

// The cell of each particle, in a cube. Since the sort, each has moved up to `drift` cells along
// each axis; with a drift as wide as the cube, they are in random order.
inline Items<int> cells_after(int count, double drift) {
  const Items<int> cells("cells", count);
  const int all = count / per_cell;
  int side = 1;
  while (side * side * side < all) ++side;
  Kokkos::parallel_for(
      "perf::drift", Range(0, count), KOKKOS_LAMBDA(int i) {
        int cell = i / per_cell;
        Word random = static_cast<Word>(i);
        for (int axis = 0, stride = 1; axis < 3; ++axis, stride *= side) {
          const double within = (random = scramble(random + 1)) * 0x1p-32;
          const double moved = ((random = scramble(random + 1)) * 0x1p-31 - 1) * drift;
          cell += stride * (static_cast<int>(within + moved + side) - side);
        }
        cells(i) = (cell % all + all) % all;
      });
  return cells;
}

inline Case particle_case(const std::string& name, int items, std::vector<Comparison> comparisons) {
  Case one{"particles/" + name, std::move(comparisons)};
  one.items = items;
  one.clock = whole_call;
  one.runs = items <= 1000000 ? 51 : 7;
  return one;
}

void append_moves(std::vector<Case>& cases);

}  // namespace perf::particles
