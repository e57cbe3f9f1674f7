// Sorts each row of a table whose slots were claimed in any order, which makes it stable.
#pragma once

#include <teamprim/backend/gpu/view/claim_slots.hpp>
#include <teamprim/backend/gpu/view/short_rows.hpp>

namespace teamprim::detail::gpu {

template <bool Sorts, class Index, class Sizes, class Largest>
struct CloseRowsBody : RowSorter<Index, Less>::Body {
  RowSorter<Index, Less> sorter;
  BinCounters counters;
  Sizes sizes;
  Largest largest;
  RowShare share;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    // The rows that were filled last are still in the cache.
    const LongRange rows = share.of_warp(g, teams - 1 - team);
    int count = 0;
    if (g.lane() < rows.size()) {
      count = counters.counts[rows.begin + g.lane()];
      sizes.put(rows.begin + g.lane(), count);
    }
    const int most = reduce_threads(g, count, Max{}).value();
    if (g.rank() == 0) Kokkos::atomic_fetch_max(counters.largest, most);
    if constexpr (Sorts) sorter(g, rows, lesser(count, static_cast<int>(sorter.table.width)));
    if (g.rank() == 0 && arrives_last(counters.finished, teams))
      largest.put(0, Index64{Kokkos::atomic_fetch_max(counters.largest, 0)});
  }
};

template <bool Sorts, class Exec, class Index, class Sizes, class Largest>
void close_rows_view(Runner<Exec>& runner, const Table<Index>& table, const BinCounters& counters,
                     const Sizes& sizes, const Largest& largest) {
  using Body = CloseRowsBody<Sorts, Index, Sizes, Largest>;
  const Index64 rows = counters.counts.size();
  const RowShare share = Sorts ? RowShare::of(rows, Body::threads) : RowShare{rows, Body::threads};
  runner.teams("rows", share.teams(), Body{{}, {table, {}}, counters, sizes, largest, share});
}

}  // namespace teamprim::detail::gpu
