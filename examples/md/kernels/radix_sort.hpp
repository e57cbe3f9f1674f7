// A stable sort of whole arrays in linear time, composed from tile sorts: one pass per digit, lowest digit first.
#pragma once

#include <cstdint>
#include <utility>

#include "kernels/arrays.hpp"

namespace md {

using SortKey = std::uint64_t;

template <class Exec>
struct KeyedIndices {
  Array<Exec, SortKey> keys;
  Array<Exec, int> indices;

  explicit KeyedIndices(Offset size)
      : keys(allocate<Exec, SortKey>("md::keys", size)), indices(allocate<Exec, int>("md::indices", size)) {}
};

struct Digit {
  static constexpr int bits = 8;
  static constexpr int values = 1 << bits;
  int shift;

  KOKKOS_FUNCTION int of(SortKey key) const { return static_cast<int>((key >> shift) % values); }

  // How many of the `size` keys, which are sorted by this digit, have one below `value`.
  KOKKOS_FUNCTION int count_below(const SortKey* keys, int size, int value) const {
    return partition_point(size, [&](int k) { return of(keys[k]) < value; });
  }
};

// Sorts each tile of `from` by the digit, then moves its runs of equal digits to their places in `to`.
template <class Exec>
void radix_pass(const Exec& exec, const KeyedIndices<Exec>& from, const KeyedIndices<Exec>& to, Digit digit) {
  using Policy = tp::TilePolicy<Exec, ArrayShape, tp::Load<SortKey>, tp::Load<int>, tp::Sort<SortKey, int>,
                                tp::Store<SortKey>, tp::Store<int>>;
  const Offset size = size_of(from.keys);
  const Offset tiles = array_tiles(size);
  Kokkos::parallel_for(
      "md::radix_pass::sort_tiles", Policy::over(exec, from.keys.size()),
      KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto keys = tp::load(team, from.keys);
        auto indices = tp::load(team, from.indices);
        tp::sort_by_key(team, keys, indices, tp::Bits{digit.shift, digit.shift + Digit::bits});
        tp::store(team, from.keys, keys);
        tp::store(team, from.indices, indices);
      });

  // Ordered by digit and then by tile, which is the order of the runs in the output.
  const auto runs = allocate<Exec, Offset>("md::radix_pass::runs", Digit::values * tiles);
  Kokkos::parallel_for(
      "md::radix_pass::measure_runs", Range<Exec>(exec, 0, size_of(runs)), KOKKOS_LAMBDA(Offset run) {
        const Offset first = run % tiles * array_tile;
        const int length = tile_length(first, size, array_tile);
        const auto value = static_cast<int>(run / tiles);
        runs(run) = digit.count_below(&from.keys(first), length, value + 1) -
                    digit.count_below(&from.keys(first), length, value);
      });
  scan_counts(exec, runs);

  Kokkos::parallel_for(
      "md::radix_pass::move", Range<Exec>(exec, 0, size), KOKKOS_LAMBDA(Offset i) {
        const auto position = static_cast<int>(i % array_tile);
        const int value = digit.of(from.keys(i));
        const int within_run = position - digit.count_below(&from.keys(i - position), position, value);
        const Offset place = runs(value * tiles + i / array_tile) + within_run;
        to.keys(place) = from.keys(i);
        to.indices(place) = from.indices(i);
      });
}

// No key may pass `largest`. The arrays of `items` are used up.
template <class Exec>
KeyedIndices<Exec> radix_sort(const Exec& exec, KeyedIndices<Exec> items, SortKey largest) {
  KeyedIndices<Exec> spare(size_of(items.keys));
  for (int shift = 0; shift < 64 && (largest >> shift) != 0; shift += Digit::bits) {
    radix_pass(exec, items, spare, Digit{shift});
    std::swap(items, spare);
  }
  return items;
}

}  // namespace md
