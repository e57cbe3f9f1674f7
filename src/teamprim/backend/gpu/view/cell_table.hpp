// Fills bins through atomic counters, and then sorts each row of a table, which makes it stable.
#pragma once

#include <teamprim/backend/gpu/view/short_rows.hpp>

namespace teamprim::detail::gpu {

// Warp-aggregated atomics: neighbouring lanes with one bin, as nearly sorted items have, share one.
template <class Bins, class Place>
struct ClaimSlotsBody : TeamBody<256> {
  Bins bin_of;
  LongSpan<int> counts;
  Place place;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 item = Index64{team} * threads + g.rank();
    const std::uint32_t bin = item < bin_of.size() ? bin_of[item] : ~std::uint32_t{0};
    const bool differs = g.from_below(bin, 1) != bin;
    const LaneMask starts = g.votes(differs || g.lane() == 0);
    const LaneMask up_to_own = g.lanes_below() << 1 | 1;
    const LaneMask later = starts & ~up_to_own;
    const int head = bit_width(starts & up_to_own) - 1;
    const int end = later != 0 ? lowest_lane(later) : g.lanes();
    const bool is_binned = bin < counts.size();
    const int first = is_binned && g.lane() == head ? fetch_add(&counts[bin], end - head) : 0;
    const int slot = g.from_lane(first, head) + g.lane() - head;
    if (item < bin_of.size()) place(item, bin, is_binned ? slot : -1);
  }
};

template <class Exec, class Bins, class Place>
void claim_slots_view(Runner<Exec>& runner, const Bins& bin_of, const LongSpan<int>& counts,
                      const Place& place) {
  using Body = ClaimSlotsBody<Bins, Place>;
  runner.teams("claim", ceil_div(bin_of.size(), Body::threads), Body{{}, bin_of, counts, place});
}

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
