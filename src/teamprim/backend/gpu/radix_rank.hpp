// Stable ranks by one digit, as a warp-level multisplit (Ashkiani, Davidson, Meyer and Owens, "GPU
// Multisplit", 2016). A ballot per bit finds the lanes with the same digit, so counters are per
// warp, not per thread, and digits can be 8 bits wide.
#pragma once

#include <cstdint>

#include <teamprim/backend/gpu/exchange.hpp>
#include <teamprim/backend/gpu/scan.hpp>

namespace teamprim::detail::gpu {

template <int TileSize>
using RankCounter = std::conditional_t<(TileSize > 0xffff), int, std::uint16_t>;

// The scratch for digits of 8 bits. The counters start after the scan's.
template <int Threads, int I>
inline constexpr int rank_bytes_v =
    per_warp_bytes<int>(Threads) + tuning::counter_sets(Threads) *
                                       256 * size_v<RankCounter<Threads * I>>;

// Replaces each digit by its rank, and calls report(digit, rank of its first item, their number)
// once per digit.
template <int Width, class Arrangement, class G, int I, class Report>
TEAMPRIM_DETAIL_FN void rank_digits(const G& g, Items<int, I>& x, int count, const Report& report) {
  using Counter = RankCounter<G::fixed_size * I>;
  constexpr int digits = 1 << Width;
  constexpr int most_sets = tuning::counter_sets(G::fixed_size);
  // Neighbouring warps that share a set of counters take turns, in their order.
  const int turns = most_sets == G::most_warps ? 1 : ceil_div(g.warps(), most_sets);
  const auto each_set = [&](const auto& f) {
    each_slot<most_sets>([&](int set) {
      if (set * turns < g.warps()) f(set);
    });
  };
  // Padding is last and takes the greatest digit, so it changes no real item's rank.
  rearrange<Arrangement, WarpStriped>(g, x, count);
  pad_items<WarpStriped>(g, x, count, digits - 1);

  Counter* const counters = g.template scratch<Counter>(per_warp_bytes<int>(G::fixed_size));
  Counter* const own = counters + g.warp() / turns * digits;
  if (g.warp() % turns == 0) {
    for (int digit = g.lane(); digit < digits; digit += g.lanes()) own[digit] = 0;
  }
  const LaneMask present = g.votes(true);
  const LaneMask lanes_below = g.lanes_below();
  Items<int, I> in_set{};
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int turn = 0; turn < turns; ++turn) {
    if (g.warp() % turns == turn) {
      each_slot<I>([&](int i) {
        LaneMask peers = present;
        each_slot<Width>(
            [&](int bit) { peers &= lanes_with_same_bit(static_cast<unsigned>(x[i]), 1U << bit); });
        g.sync_warp();
        in_set[i] = own[x[i]] + count_ones(peers & lanes_below);
        g.sync_warp();
        if (peers >> g.lane() == 1) own[x[i]] = static_cast<Counter>(in_set[i] + 1);
      });
    }
    g.sync();
  }

  constexpr int per_thread = ceil_div(digits, G::fixed_size);
  const int first = lesser(g.rank() * per_thread, digits);
  const int end = lesser(first + per_thread, digits);
  int start = 0;
  for (int digit = first; digit < end; ++digit) {
    each_set([&](int set) { start += counters[set * digits + digit]; });
  }
  scan_value<ScanKind::Exclusive>(g, start, Sum{}, Fold<int, Sum>{});
  for (int digit = first; digit < end; ++digit) {
    const int digit_start = start;
    each_set([&](int set) {
      const int seen = counters[set * digits + digit];
      counters[set * digits + digit] = static_cast<Counter>(start);
      start += seen;
    });
    report(digit, digit_start, lesser(start, count) - lesser(digit_start, count));
  }
  g.sync();
  each_slot<I>([&](int i) { x[i] = own[x[i]] + in_set[i]; });
  g.sync();
  rearrange<WarpStriped, Arrangement>(g, x, count);
}

}  // namespace teamprim::detail::gpu
