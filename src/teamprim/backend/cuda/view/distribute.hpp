// Groups items by sorting their positions by bin. Where that would take too much memory, it is done in rounds, and the
// offsets keep track of how far each bin is filled.
#pragma once

#include <teamprim/backend/cuda/view/scan.hpp>
#include <teamprim/backend/cuda/view/sort.hpp>

namespace teamprim::detail::cuda {

// The sorted bins of one round's items, and those items' positions within the round.
using Round = Pairs<Strip<std::uint32_t>, Strip<std::uint32_t>>;

template <class Bins>
struct BinFrom {
  Bins bin_of;
  Index64 first;
  TEAMPRIM_DETAIL_FN std::uint32_t operator()(Index64 i) const { return static_cast<std::uint32_t>(bin_of[first + i]); }
};

struct ItemsBefore {
  Strip<std::uint32_t> sorted;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 bin) const {
    return partition_point(Index64{0}, sorted.size(), [&](Index64 i) { return sorted[i] < bin; });
  }
};

template <class Bins, class Offset>
struct CountItem {
  Bins bin_of;
  Strip<Offset> counts;
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    fetch_add(&counts[static_cast<Index64>(bin_of[i])], Offset{1});
  }
};

// Before a round, takes the place of each bin's first item from its cursor; afterwards, adds that of its last one.
// In between, the cursor plus an item's place in the round is its place in the whole.
template <class Offset>
struct MoveCursor {
  Strip<std::uint32_t> sorted;
  Strip<Offset> cursors;
  bool afterwards;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const Index64 beside = afterwards ? i + 1 : i - 1;
    if (beside >= 0 && beside < sorted.size() && sorted[beside] == sorted[i]) return;
    cursors[sorted[i]] = Sum{}(cursors[sorted[i]], static_cast<Offset>(afterwards ? i + 1 : -i));
  }
};

template <class Offset, class Emit>
struct EmitRound {
  Round round;
  Index64 first;
  Strip<Offset> cursors;  // empty if there is only one round
  Emit emit;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const Offset cursor = cursors.size() > 0 ? cursors[round.keys[i]] : Offset{0};
    emit(static_cast<Index64>(Sum{}(cursor, static_cast<Offset>(i))), first + round.values[i]);
  }
};

// Calls emit(place, i) for each item, where the places group the items by bin in input order, and writes the places at
// which the bins start. All bins are in range, and below 2^32. The temporaries stay near `budget` bytes.
template <class Exec, class Bins, class Offset, class Emit>
void distribute_view(Runner<Exec>& run, const Bins& bin_of, const Strip<Offset>& offsets, const Emit& emit,
                     Index64 budget) {
  constexpr int bytes_per_item = 17;  // two pairs, and the sort's counts
  const Index64 count = bin_of.size();
  const Index64 rounds = ceil_div(count, clamped<Index64>(budget / bytes_per_item, tuning::least_round, 1 << 30));
  const Index64 length = rounds > 1 ? ceil_div(count, rounds) : count;
  const Strip<Offset> cursors = offsets.sub(1, rounds > 1 ? offsets.size() - 1 : 0);
  if (rounds != 1) clear_view(run, offsets);
  if (rounds > 1) {
    run.each("count", count, CountItem<Bins, Offset>{bin_of, cursors});
    scan_view<ScanKind::Exclusive>(run, cursors, cursors, Sum{}, Fold<Offset, Sum>(Offset{0}), NoStrip{});
  }

  const Round room{run.template take<std::uint32_t>(length), run.template take<std::uint32_t>(length)};
  for (Index64 first = 0; first < count; first += length) {
    const Round round = room.sub(0, lesser(length, count - first));
    const auto source = pairs_of(generated(round.size(), BinFrom<Bins>{bin_of, first}),
                                 generated(round.size(), Position<std::uint32_t>{}));
    run.briefly([&] { sort_view<false>(run, source, round, Below{offsets.size() - 1}); });
    if (rounds == 1) copy_view(run, "offsets", offsets, generated(offsets.size(), ItemsBefore{round.keys}));
    if (rounds > 1) run.each("cursors", round.size(), MoveCursor<Offset>{round.keys, cursors, false});
    run.each("distribute", round.size(), EmitRound<Offset, Emit>{round, first, cursors, emit});
    if (rounds > 1) run.each("cursors", round.size(), MoveCursor<Offset>{round.keys, cursors, true});
  }
}

}  // namespace teamprim::detail::cuda
