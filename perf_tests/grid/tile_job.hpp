// A job on tiles, as teamprim and the peers both see it.

#pragma once

#include "grid/contest.hpp"
#include "grid/items.hpp"

namespace perf::grid {

enum class TileCall {
  reduce,
  inclusive_scan,
  exclusive_scan,
  adjacent_difference,
  keep_if,
  sort,
  sort_by_key
};

constexpr int tile_threads = 128;
template <class T>
constexpr int tile_items = sizeof(T) <= 4    ? 16
                           : sizeof(T) <= 8  ? 8
                           : sizeof(T) <= 32 ? 4
                                             : 1;
template <class T>
constexpr int tile_size = tile_threads* tile_items<T>;

template <class T>
struct TileJob {
  int n;
  const T* in;
  T* out;
  const int* values;
  int* moved;
  IsBelow<T> pred;
};

}  // namespace perf::grid
