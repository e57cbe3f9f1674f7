// Each thread counts on its own, unless the bins are so many that their copies would cost more than
// atomics. Floats that are to be repeatable then take a single thread.
#pragma once

#include <teamprim/backend/host/view/runner.hpp>
#include <teamprim/core/bins.hpp>

namespace teamprim::detail::host {

template <class Partial, bool Repeatable, class Exec, class In, class Weights, class Bins,
          class Total>
void histogram_view(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                    const LongSpan<Total>& totals) {
  Split split = runner.split(in.size());
  const bool copies = totals.size() * split.parts <= in.size() / 4;
  if (Repeatable && std::is_floating_point_v<Total> && !copies) split.parts = 1;
  const Index64 pitch = round_up<Index64>(totals.size(), 16);  // whole cache lines
  const LongSpan<Total> others =
      runner.template take<Total>(copies ? (split.parts - 1) * pitch : 0);
  clear_view(runner, totals);
  clear_view(runner, others);
  runner.each_range("count", split, [&](int part, LongRange own) {
    const auto bin_of = make_binner<Exec, ItemOf<In>>(bins, static_cast<int>(totals.size()));
    check_edges<Exec>(bins, part, split.parts);
    Total* const counts = copies && part > 0 ? others.data + (part - 1) * pitch : totals.data;
    // Copies, which the compiler knows that no store can change.
    const auto each_sample =
        [ samples = in, amounts = weights, bin_of, own ](const auto& add) __attribute__((flatten)) {
      for (Index64 i = own.begin; i < own.end; ++i) {
        if (const int bin = bin_of(samples[i]); bin != no_bin)
          add(bin, static_cast<Total>(amounts[i]));
      }
    };
    if (copies || split.parts == 1) {
      each_sample([counts](int bin, Total amount) { counts[bin] = Sum{}(counts[bin], amount); });
    } else {
      each_sample([counts](int bin, Total amount) { Kokkos::atomic_add(counts + bin, amount); });
    }
  });
  runner.each("add_up", others.size() > 0 ? totals.size() : 0, [=](Index64 bin) {
    for (Index64 other = bin; other < others.size(); other += pitch)
      totals[bin] = Sum{}(totals[bin], others[other]);
  });
}

}  // namespace teamprim::detail::host
