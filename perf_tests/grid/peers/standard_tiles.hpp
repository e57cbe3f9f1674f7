// The host's peer on tiles: the standard library, on each tile in turn.

#pragma once

#include "grid/peers/standard.hpp"
#include "grid/tile_job.hpp"

namespace perf::grid::library {

template <TileCall What, class T>
void on_tile(const TileJob<T>& job, int first, int count) {
  const T* const in = job.in + first;
  T* const out = job.out + first;
  const auto add = [](const T& a, const T& b) { return OwnSum{}(a, b); };
  if constexpr (What == TileCall::reduce) {
    job.out[first / tile_size<T>] = std::reduce(in, in + count, T{}, add);
  } else if constexpr (What == TileCall::inclusive_scan) {
    std::inclusive_scan(in, in + count, out, add);
  } else if constexpr (What == TileCall::exclusive_scan) {
    std::exclusive_scan(in, in + count, out, T{}, add);
  } else if constexpr (What == TileCall::adjacent_difference) {
    std::adjacent_difference(in, in + count, out, OwnMinus{});
  } else if constexpr (What == TileCall::keep_if) {
    std::copy_if(in, in + count, out, job.pred);
  } else if constexpr (What == TileCall::sort) {
    sort_range(out, std::copy(in, in + count, out), false);
  } else {
    std::pair<T, int> pairs[tile_size<T>];
    for (int i = 0; i < count; ++i) pairs[i] = {in[i], job.values[first + i]};
    std::stable_sort(pairs, pairs + count, [](auto& a, auto& b) { return a.first < b.first; });
    for (int i = 0; i < count; ++i) std::tie(out[i], job.moved[first + i]) = pairs[i];
  }
}

template <TileCall What, bool Custom, class T>
void tiles(Contest& c, const TileJob<T>& job) {
  c.peer({"std", [=] {
            for (int first = 0; first < job.n; first += tile_size<T>)
              on_tile<What>(job, first, std::min(tile_size<T>, job.n - first));
          }});
}

}  // namespace perf::grid::library
