// A counting sort: each thread counts the bins of its range, and then knows where each of its
// items goes.
#pragma once

#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

// Copies the entries so that they are grouped by bin in input order, and writes the places at which
// the bins start. All bins are in range. The temporaries stay near `budget` bytes.
template <class Exec, class Bins, class Offset, class From, class To>
void distribute_view(Runner<Exec>& runner, const Bins& bin_of, const LongSpan<Offset>& offsets,
                     const From& from, const To& to, Index64 budget) {
  const Index64 bins = offsets.size() - 1;
  const Index64 affordable = 1 + budget / larger<Index64>(1, bins * size_v<Offset>);
  const Split split{bin_of.size(), static_cast<int>(lesser<Index64>(
                                       runner.split(bin_of.size()).parts, affordable))};
  const LongSpan<Offset> table = runner.template take<Offset>((split.parts - 1) * bins);
  // The last thread's counters end up at the ends of the bins, so they live in the offsets.
  const auto counters = [=](int part) {
    return part < split.parts - 1 ? table.data + part * bins : offsets.data + 1;
  };

  runner.each_range("count", split, [&](int part, LongRange own) {
    Offset* const counts = counters(part);
    const Bins items = bin_of;
    for (Index64 bin = 0; bin < bins; ++bin) counts[bin] = 0;
    for (Index64 i = own.begin; i < own.end; ++i) ++counts[items[i]];
    if (part == 0) offsets[0] = 0;
  });

  const Split of_bins = runner.split(bins);
  const auto before =
      fold_parts(runner, of_bins.parts - 1, Sum{}, Fold<Index64, Sum>{}, [&](int share) {
        Index64 total = 0;
        for (int part = 0; part < split.parts; ++part) {
          for (Index64 bin = of_bins[share].begin, end = of_bins[share].end; bin < end; ++bin)
            total += static_cast<Index64>(counters(part)[bin]);
        }
        return Fold<Index64, Sum>(total);
      });
  runner.each_range("offsets", of_bins, [&](int share, LongRange own) {
    auto next = static_cast<Offset>(before[share].value());
    for (Index64 bin = own.begin; bin < own.end; ++bin) {
      for (int part = 0; part < split.parts; ++part) {
        const Offset count = counters(part)[bin];
        counters(part)[bin] = next;
        next = static_cast<Offset>(next + count);
      }
    }
  });

  runner.each_range("distribute", split, [&](int part, LongRange own) {
    Offset* const next = counters(part);
    const Bins items = bin_of;
    const From source = from;
    const To target = to;
    for (Index64 i = own.begin; i < own.end; ++i)
      target.copy(static_cast<Index64>(next[items[i]]++), source, i);
  });
}

}  // namespace teamprim::detail::host
