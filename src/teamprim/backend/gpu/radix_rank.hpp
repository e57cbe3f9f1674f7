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

// The counters start after the scan's scratch.
TEAMPRIM_DETAIL_FN constexpr int rank_counter_offset(int warps) { return warps * size_v<int>; }

// Replaces each digit by its rank, and calls report(digit, rank of its first item, their number)
// once per digit.
template <int Width, class Arrangement, class G, int I, class Report>
TEAMPRIM_DETAIL_FN void rank_digits(const G& g, Items<int, I>& x, int count, const Report& report) {
  using Counter = RankCounter<G::fixed_size * I>;
  constexpr int digits = 1 << Width;
  constexpr int warps = ceil_div(G::fixed_size, warp_width);
  // Padding is last and takes the greatest digit, so it changes no real item's rank.
  rearrange<Arrangement, WarpStriped>(g, x, count);
  pad_items<WarpStriped>(g, x, count, digits - 1);

  Counter* const counters = g.template scratch<Counter>(rank_counter_offset(warps));
  Counter* const own = counters + g.warp() * digits;
  for (int digit = g.lane(); digit < digits; digit += g.lanes()) own[digit] = 0;
  const unsigned present = g.votes(true);
  const unsigned lanes_below = (1U << g.lane()) - 1;
  Items<int, I> in_warp;
  each_slot<I>([&](int i) {
    unsigned peers = present;
    each_slot<Width>(
        [&](int bit) { peers &= lanes_with_same_bit(static_cast<unsigned>(x[i]), 1U << bit); });
    g.sync_warp();
    in_warp[i] = own[x[i]] + count_ones(peers & lanes_below);
    g.sync_warp();
    if (peers >> g.lane() == 1) own[x[i]] = static_cast<Counter>(in_warp[i] + 1);
  });
  g.sync();

  constexpr int per_thread = ceil_div(digits, G::fixed_size);
  const int first = lesser(g.rank() * per_thread, digits);
  const int end = lesser(first + per_thread, digits);
  int start = 0;
  for (int digit = first; digit < end; ++digit) {
    each_slot<warps>([&](int warp) { start += counters[warp * digits + digit]; });
  }
  scan_value<ScanKind::Exclusive>(g, start, Sum{}, Fold<int, Sum>{});
  for (int digit = first; digit < end; ++digit) {
    const int digit_start = start;
    each_slot<warps>([&](int warp) {
      const int seen = counters[warp * digits + digit];
      counters[warp * digits + digit] = static_cast<Counter>(start);
      start += seen;
    });
    report(digit, digit_start, lesser(start, count) - lesser(digit_start, count));
  }
  g.sync();
  each_slot<I>([&](int i) { x[i] = own[x[i]] + in_warp[i]; });
  g.sync();
  rearrange<WarpStriped, Arrangement>(g, x, count);
}

}  // namespace teamprim::detail::gpu
