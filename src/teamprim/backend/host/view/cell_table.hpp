// Fills bins through counters, and sorts the rows of a narrow table, each on one thread.
#pragma once

#include <teamprim/backend/common/view/table.hpp>
#include <teamprim/backend/host/sort.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

// The rows of a table as jobs, for as many threads as its slots are worth.
template <class Exec>
Split split_rows(const Runner<Exec>& runner, Index64 rows, Index64 width) {
  return {rows, static_cast<int>(clamped<Index64>(rows, 1, runner.split(rows * width).parts))};
}

template <class Exec, class T, class Lengths, class Order>
void sort_short_rows_view(Runner<Exec>& runner, const Table<T>& table, const Lengths& lengths,
                          const Order& order) {
  constexpr int longest = Runner<Exec>::template longest_short_row<T>;
  runner.each_range("short_rows", split_rows(runner, lengths.size(), table.width),
                    [&](int /*part*/, LongRange own) {
                      Items<T, longest> room;
                      for (Index64 row = own.begin; row < own.end; ++row) {
                        const auto length = static_cast<int>(lengths[row]);
                        if (length <= 1) continue;
                        sort_alone(table.start_of(row, length), NoValues{},
                                   PairBuffer<T, NoValue>{room.data(), nullptr, length}, Same{},
                                   order);
                      }
                    });
}

// On one thread, and so in order.
template <class Exec, class Bins, class Place>
void claim_slots_view(Runner<Exec>& runner, const Bins& bin_of, const LongSpan<int>& words,
                      Index64 bins, const Place& place, Index64 /*width*/) {
  clear_view(runner, words);
  runner.tasks("claim", 1, [&](Index64 /*task*/) {
    const Bins own = bin_of;
    const Place put = place;
    const LongSpan<int> next = words.sub(0, bins);
    for (Index64 item = 0; item < own.size(); ++item) {
      const std::uint32_t bin = own[item];
      put(item, bin, bin < next.size() ? next[bin]++ : -1);
    }
  });
}

template <bool Sorts, class Exec, class Index, class Sizes, class Largest>
void close_rows_view(Runner<Exec>& runner, const Table<Index>& /*table*/,
                     const BinCounters& counters, const Sizes& sizes, const Largest& largest) {
  const Split split = runner.split(counters.counts.size());
  const auto most = fold_parts(runner, split.parts, Max{}, Fold<int, Max>(0), [&](int part) {
    int own = 0;
    for (Index64 row = split[part].begin, end = split[part].end; row < end; ++row) {
      sizes.put(row, counters.counts[row]);
      own = larger(own, counters.counts[row]);
    }
    return Fold<int, Max>(own);
  });
  if (!runner.live()) return;
  *counters.largest = most[split.parts].value();
  largest.put(0, Index64{*counters.largest});
}

}  // namespace teamprim::detail::host
