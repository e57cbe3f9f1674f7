// Rows of atom numbers in compressed (CSR) form, and how one team sorts a row of any length.
#pragma once

#include "kernels/arrays.hpp"

namespace md {

template <class Exec>
struct Rows {
  Array<Exec, Offset> offsets;  // row r is entries(offsets(r)) up to, but without, entries(offsets(r + 1))
  Array<Exec, int> entries;
};

// Finishes sorting a row whose tiles are each sorted, in place. It is a bitonic network whose wires are half tiles and
// whose comparator sorts two of them as one tile. Every comparator puts the lesser items first, so the missing end of
// the row acts like the greatest items, and the comparators that touch it can be left out.
template <class Policy, class Order>
KOKKOS_FUNCTION void merge_sorted_tiles(const tp::TileTeam<Policy>& team, int* row, Offset size, const Order& order) {
  static_assert(Policy::tile_size % 2 == 0, "A tile must split into two equal halves.");
  constexpr int half = Policy::tile_size / 2;
  const auto halves = static_cast<int>((size + half - 1) / half);
  for (int width = 4; width / 2 < halves; width *= 2) {
    for (int step = width / 2; step > 0; step /= 2) {
      const int partner_mask = step == width / 2 ? width - 1 : step;
      team.member().team_barrier();  // this step reads what other threads wrote in the last
      for (int lower = 0; lower < halves; ++lower) {
        const int upper = lower ^ partner_mask;
        if (upper < lower || upper >= halves) continue;
        const auto item = [&](int position) -> int& {
          return row[Offset{position < half ? lower : upper} * half + position % half];
        };
        auto tile = tp::make_tile(team, half + tile_length(Offset{upper} * half, size, half),
                                  [&](int position) { return item(position); });
        tp::sort(team, tile, order);
        tile.for_each([&](int position, int value) { item(position) = value; });
      }
    }
  }
}

}  // namespace md
