// Groups entries by sorting them by bin. Where that would take too much memory, it is done in
// rounds, and the offsets keep track of how far each bin is filled.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/gpu/view/radix_sort.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>

namespace teamprim::detail::gpu {

template <class Bins>
struct BinFrom {
  using Converted = Bins;
  Bins bin_of;
  Index64 first;
  TEAMPRIM_DETAIL_FN std::uint32_t operator()(Index64 i) const {
    return static_cast<std::uint32_t>(bin_of[first + i]);
  }
};

struct ItemsBefore {
  LongSpan<std::uint32_t> sorted;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 bin) const {
    return detail::bound_of<Bound::Lower>(sorted, bin, Less{});
  }
};

template <class Bins, class Offset>
struct CountItem {
  Bins bin_of;
  LongSpan<Offset> counts;
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    fetch_add(&counts[static_cast<Index64>(bin_of[i])], Offset{1});
  }
};

enum class Moment { BeforeRound, AfterRound };

// Before a round, takes the place of each bin's first item from its cursor; afterwards, adds that
// of its last one. In between, the cursor plus an item's place in the round is its place in the
// whole.
template <class Offset>
struct MoveCursor {
  LongSpan<std::uint32_t> sorted;
  LongSpan<Offset> cursors;
  Moment moment;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const bool afterwards = moment == Moment::AfterRound;
    const Index64 beside = afterwards ? i + 1 : i - 1;
    if (beside >= 0 && beside < sorted.size() && sorted[beside] == sorted[i]) return;
    cursors[sorted[i]] = Sum{}(cursors[sorted[i]], static_cast<Offset>(afterwards ? i + 1 : -i));
  }
};

template <class Offset, class Entries>
struct PlaceRound {
  LongSpan<std::uint32_t> sorted;
  Entries round;
  LongSpan<Offset> cursors;
  Entries to;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    to.copy(static_cast<Index64>(Sum{}(cursors[sorted[i]], static_cast<Offset>(i))), round, i);
  }
};

// Copies the entries so that they are grouped by bin in input order, and writes the places at which
// the bins start. All bins are in range, and below 2^32. The temporaries stay near `budget` bytes.
template <class Exec, class Bins, class Offset, class From, class To>
void distribute_view(Runner<Exec>& runner, const Bins& bin_of, const LongSpan<Offset>& offsets,
                     const From& from, const To& to, Index64 budget) {
  constexpr int entry_bytes = PairBuffer<typename To::Key, typename To::Value>::item_bytes;
  constexpr int sort_bytes = entry_bytes + 9;  // with two copies of the bin, and the sort's counts
  const Index64 count = bin_of.size();
  const auto sort_into = [&](const To& target, Index64 first) {
    const auto sorted =
        detail::pairs_of(runner.template take<std::uint32_t>(target.size()), target);
    const auto source =
        detail::pairs_of(detail::generated(target.size(), BinFrom<Bins>{bin_of, first}),
                         from.sub(first, target.size()));
    radix_sort_view<Placement::Apart>(runner, source, sorted, runner.take_like(sorted),
                                      Below{offsets.size() - 1});
    return sorted.keys;
  };
  if (count > 0 && count <= larger<Index64>(tuning::least_round, budget / sort_bytes)) {
    copy_view(runner, "offsets", offsets,
              detail::generated(offsets.size(), ItemsBefore{sort_into(to, 0)}));
    return;
  }

  clear_view(runner, offsets);
  if (count == 0) return;
  const LongSpan<Offset> cursors = offsets.sub(1, offsets.size() - 1);
  runner.each("count", count, CountItem<Bins, Offset>{bin_of, cursors});
  scan_view<ScanKind::Exclusive>(runner, cursors, cursors, Sum{}, Fold<Offset, Sum>(Offset{0}),
                                 NoValues{});
  const Index64 rounds =
      ceil_div(count, larger<Index64>(tuning::least_round, budget / (sort_bytes + entry_bytes)));
  const Index64 length = ceil_div(count, rounds);
  for (Index64 first = 0; first < count; first += length) {
    runner.briefly([&] {
      const To round = runner.take_like(to.sub(0, lesser(length, count - first)));
      const LongSpan<std::uint32_t> sorted = sort_into(round, first);
      runner.each("cursors", round.size(),
                  MoveCursor<Offset>{sorted, cursors, Moment::BeforeRound});
      runner.each("distribute", round.size(), PlaceRound<Offset, To>{sorted, round, cursors, to});
      runner.each("cursors", round.size(), MoveCursor<Offset>{sorted, cursors, Moment::AfterRound});
    });
  }
}

}  // namespace teamprim::detail::gpu
