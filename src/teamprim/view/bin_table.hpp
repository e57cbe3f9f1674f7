// Lists the items of each bin in a row of a table.
//
// Where rows are short and the table has room, items claim their slots through atomic counters, and
// a second kernel sorts each row. A row that overflows has then kept the first items to arrive, not
// the first of the input, and a third kernel mends it. Everything else is binned by sorting.
#pragma once

#include <teamprim/view/bin_by_sorting.hpp>

namespace teamprim::detail {

// Beyond this many items to a bin on average, they would wait for its counter.
inline constexpr int most_items_to_a_counter = 512;

template <class Runner>
bool suits_counters(const Runner& runner, Index64 items, Index64 bins) {
  return bins > 0 && items <= KeyTraits<int>::greatest() &&
         items <= bins * most_items_to_a_counter && runner.claims_slots(items);
}

// Mending a row takes an atomic after the other for each slot, each as long as a sort takes for
// about two thousand items. A narrow row is mended before a sort has been launched.
inline bool is_worth_mending(Index64 items, Index64 width) {
  return width <= 64 || items >= 2048 * width;
}

template <class Ranks>
inline constexpr bool has_ranks_v = !std::is_same_v<Ranks, NoValues>;

// Which items get their rank from a kernel.
enum class Ranking { All, Binned, Unbinned };

template <Ranking Of, class Index, class BinOfItem, class Ranks>
struct PlaceInTable {
  Table<Index> table;
  BinOfItem bin_of_item;
  Ranks ranks;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN void operator()(Index64 item, Index64 bin, Index64 slot) const {
    if (Of == Ranking::All || (slot >= 0) == (Of == Ranking::Binned)) ranks.put(item, slot);
    if (slot >= 0) {
      if (slot < table.width) table.put(bin, slot, item);
    } else if (const auto given = bin_of_item[item]; given != static_cast<ItemOf<BinOfItem>>(-1)) {
      site.stop("$(#) = # is no row of the table; -1 means in no bin.", item,
                static_cast<long long>(given));
    }
  }
};

// For a table in which no row overflows.
template <class Index, class Ranks>
struct RankRow {
  Table<Index> table;
  LongSpan<int> counts;
  Ranks ranks;

  TEAMPRIM_DETAIL_FN void operator()(Index64 row) const {
    for (int slot = 0, count = counts[row]; slot < count; ++slot)
      ranks.put(static_cast<Index64>(table.at(row, slot)), slot);
  }
};

// An insertion sort that many threads run on one row at once. An item takes the first slot with a
// greater one, which moves on in the same way, until one falls off the end or meets itself. Slots
// only ever fall, and rise along the row, so it ends with the least items whatever the timing.
template <class Index, class Bins>
struct MendOverflow {
  Table<Index> table;
  BinCounters counters;
  Bins bin_of;

  TEAMPRIM_DETAIL_FN Index64 count() const {
    return *counters.largest > table.width ? bin_of.size() : 0;
  }

  TEAMPRIM_DETAIL_FN void operator()(Index64 item) const {
    const Index64 bin = bin_of[item];
    if (bin == counters.counts.size() || counters.counts[bin] <= table.width) return;
    const auto held = [&](Index64 slot) -> Index {
      return *static_cast<const volatile Index*>(&table.at(bin, slot));
    };
    auto carried = static_cast<Index>(item);
    const Index64 last = table.width - 1;
    // Most items of a crowded bin end here, and a value from the cache can only be too great.
    if (table.at(bin, last) <= carried || held(last) <= carried) return;
    Index64 slot =
        partition_point(Index64{0}, last, [&](Index64 at) { return held(at) < carried; });
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; slot <= last && carried < held(last); ++slot) {
      const Index old = Kokkos::atomic_fetch_min(&table.at(bin, slot), carried);
      if (old == carried) return;
      carried = larger(old, carried);
    }
  }
};

// For a reduction of integers, which reads each of them once.
template <class Sizes>
struct PutBinSize {
  BinSize size_of;
  Sizes sizes;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 bin) const {
    const Index64 size = size_of(bin);
    sizes.put(bin, size);
    return size;
  }
};

template <class Index, class BinOfItem, class Sizes, class Ranks>
struct Tabulation {
  Table<Index> table;
  BinOfItem bin_of_item;
  Sizes sizes;
  Ranks ranks;

  Index64 items() const { return bin_of_item.size(); }
  Index64 bins() const { return sizes.size(); }
  auto bin_of() const { return bins_or_last(bin_of_item, bins()); }

  // Without a wait, nothing could rank the items that overflow.
  template <bool Stable, bool Waits>
  static constexpr bool may_count =
      !Stable || ((sizeof(Index) == 4 || sizeof(Index) == 8) && (Waits || !has_ranks_v<Ranks>));
  template <bool Stable, class Runner>
  bool should_count(const Runner& runner) const {
    return suits_counters(runner, items(), bins()) &&
           (!Stable || (table.width > 0 && items() <= bins() * table.width &&
                        table.width <= Runner::template longest_short_row<Index> &&
                        (Runner::has_few_threads || is_worth_mending(items(), table.width))));
  }

  template <Ranking Of, class Runner>
  PlaceInTable<Of, Index, BinOfItem, Ranks> place(const Runner& runner) const {
    return {table, bin_of_item, ranks, runner.site("bin_of_item")};
  }

  template <Ranking Of, class Runner>
  LongSpan<Index64> sort(Runner& runner) const {
    return place_by_sorting(runner, bin_of_item, bins(), runner.template take<Index>(items()),
                            place<Of>(runner));
  }

  template <class Runner, class Largest>
  void by_sorting(Runner& runner, const Largest& largest) const {
    const auto counts =
        detail::generated(bins(), PutBinSize<Sizes>{{sort<Ranking::All>(runner)}, sizes});
    reduce_view(runner, counts, Max{}, Fold<Index64, Max>(0), largest);
  }

  template <bool Stable, class Runner, class Largest>
  BinCounters count(Runner& runner, const Largest& largest) const {
    const auto words = runner.template take<int>(bins() + 2);
    const BinCounters counters{words.sub(0, bins()), words.data + bins(), words.data + bins() + 1};
    claim_slots_view(runner, bin_of(), words, bins(),
                     place<(Stable ? Ranking::Unbinned : Ranking::All)>(runner),
                     !Stable && has_ranks_v<Ranks> ? items() : table.width);
    close_rows_view<Stable>(runner, table, counters, sizes, largest);
    return counters;
  }

  // The host claims its slots in order.
  template <class Runner>
  void mend([[maybe_unused]] Runner& runner, [[maybe_unused]] const BinCounters& counters) const {
    if constexpr (!Runner::has_few_threads) {
      runner.each_counted("overflow", items(),
                          MendOverflow<Index, decltype(bin_of())>{table, counters, bin_of()});
    }
  }

  // For a call that waits. The largest count shows it what is left to do.
  template <bool Stable, class Runner>
  Index64 count_and_wait(Runner& runner) const {
    const LongSpan<Index64> result{runner.mailbox_or(runner.template take<Index64>(1).data), 1};
    const BinCounters counters = count<Stable>(runner, result);
    // While measuring, all that an overflow would take.
    const Index64 largest = runner.live() ? runner.fetch(result.data) : table.width + 1;
    if constexpr (Stable && has_ranks_v<Ranks>) {
      if (largest > table.width) {
        sort<Ranking::Binned>(runner);
      } else {
        runner.each("ranks", bins(), RankRow<Index, Ranks>{table, counters.counts, ranks});
      }
    } else if constexpr (Stable) {
      if (largest > table.width) mend(runner, counters);
    }
    // Like any call that waits, it has finished when it returns.
    if (runner.live() && Stable && (has_ranks_v<Ranks> || largest > table.width))
      runner.space().fence();
    return largest;
  }

  template <bool Stable, class Call, class Target>
  auto run(const Call& call, const Target& target) const {
    using Runner = RunnerFor<typename Call::execution_space>;
    if constexpr (may_count<Stable, !is_into_v<Target>>) {
      if (should_count<Stable>(Runner(call.space(), call.name()))) {
        if constexpr (is_into_v<Target>) {
          return call.template run_for<Index64>(target, [&](auto& runner, const auto& largest) {
            [[maybe_unused]] const BinCounters counters = count<Stable>(runner, largest);
            if constexpr (Stable) mend(runner, counters);
          });
        } else {
          Index64 largest = 0;
          call.launch([&](auto& runner) { largest = count_and_wait<Stable>(runner); });
          return largest;
        }
      }
    }
    return call.template run_for<Index64>(
        target, [&](auto& runner, const auto& largest) { by_sorting(runner, largest); });
  }
};

}  // namespace teamprim::detail
