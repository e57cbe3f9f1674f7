// Adds float weights to bins in scratch, with the same bits in any order. A first sweep finds each
// bin's greatest exponent. The second adds the weights as integers, in units of 2^-63 of that power
// of two, which loses less than rounding each partial sum to a double would.
#pragma once

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/backend/gpu/group.hpp>
#include <teamprim/core/superaccumulator.hpp>

namespace teamprim::detail::gpu {

template <class G, class Counts, class EachSample>
TEAMPRIM_DETAIL_FN void add_weights(const G& g, char* scratch, int bytes, const Counts& counts,
                                    const EachSample& each_sample) {
  using F = FloatFormat<double>;
  constexpr int spare = 63 - F::fraction_bits;
  constexpr unsigned plus_infinity = 1;
  constexpr unsigned minus_infinity = 2;
  auto* const tallies = reinterpret_cast<FixedTally*>(scratch);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0, bins = 0; first < counts.size(); first += bins) {
    bins = lesser(bytes / size_v<FixedTally>, counts.size() - first);
    // A thread's weights that follow each other in one bin share their atomics.
    const auto sweep = [&](const auto& start, const auto& add, const auto& flush) {
      int last = 0;
      FixedTally own = start(tallies[0]);
      each_sample(g, [&](int bin, const auto& weight) {
        if (static_cast<unsigned>(bin - first) >= static_cast<unsigned>(bins)) return;
        if (bin - first != last) {
          flush(tallies[last], own);
          last = bin - first;
          own = start(tallies[last]);
        }
        add(own, detail::unpacked(static_cast<double>(weight)));
      });
      flush(tallies[last], own);
      g.sync();
    };
    g.share(bins, [&](int bin) { tallies[bin] = {0, 0, F::least_exponent, 0}; });
    g.sync();
    sweep(
        [](const FixedTally& /*tally*/) {
          return FixedTally{0, 0, F::least_exponent, 0};
        },
        [](FixedTally& own, const Unpacked& x) {
          if (!x.special) {
            own.exponent = larger(own.exponent, x.exponent);
          } else {
            own.specials |= x.magnitude != 0 ? plus_infinity | minus_infinity
                            : x.negative     ? minus_infinity
                                             : plus_infinity;
          }
        },
        [](FixedTally& tally, const FixedTally& own) {
          if (own.exponent > F::least_exponent)
            Kokkos::atomic_fetch_max(&tally.exponent, own.exponent);
          if (own.specials != 0) fetch_or(&tally.specials, own.specials);
        });
    sweep(
        [](const FixedTally& tally) {
          return FixedTally{0, 0, tally.exponent, 0};
        },
        [](FixedTally& own, const Unpacked& x) {
          const int below = own.exponent - x.exponent;
          if (x.special || below >= 64) return;
          const std::uint64_t full = x.magnitude << spare;
          const std::uint64_t units =
              below == 0 ? full : (full >> below) + (full >> (below - 1) & 1);
          const std::int64_t sign = x.negative ? -1 : 1;
          own.high += sign * static_cast<std::int64_t>(units >> 32);
          own.low += sign * static_cast<std::int64_t>(units & 0xffffffff);
        },
        [](FixedTally& tally, const FixedTally& own) {
          if (own.high != 0) add_word(&tally.high, own.high);
          if (own.low != 0) add_word(&tally.low, own.low);
        });
    g.share(bins, [&](int bin) {
      const FixedTally tally = tallies[bin];
      const std::int64_t high = tally.high + (tally.low >> 32);
      const std::int64_t low = tally.low & 0xffffffff;
      // In two parts that do not cancel.
      const bool borrows = high < 0 && low != 0;
      const Unpacked sum =
          detail::unpacked(static_cast<double>(high + (borrows ? 1 : 0)) * 0x1p32 +
                           static_cast<double>(low - (borrows ? std::int64_t{1} << 32 : 0)));
      double total = F::from_bits(tally.specials == 0                ? 0
                                  : tally.specials == plus_infinity  ? F::infinity
                                  : tally.specials == minus_infinity ? F::infinity | F::sign
                                                                     : F::quiet_nan);
      if (tally.specials == 0 && sum.magnitude != 0) {
        total = detail::rounded_to<double>(sum.negative, sum.magnitude,
                                           sum.exponent + tally.exponent - spare, false);
      }
      counts.put(first + bin, total);
    });
    g.sync();
  }
}

}  // namespace teamprim::detail::gpu
