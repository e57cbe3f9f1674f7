// Each team counts in its scratch, and adds its counts to the totals. Up to a few times the bins
// that scratch holds, teams take a slice of them each. Beyond that, the scratch is a direct-mapped
// cache that keeps crowded bins away from the atomics in memory. Bytes in memory are counted by
// value. Float weights that are to be repeatable stay apart by team, and a segmented sum adds
// those.
#pragma once

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/backend/common/zipped.hpp>
#include <teamprim/backend/gpu/scan.hpp>
#include <teamprim/backend/gpu/view/byte_histogram.hpp>
#include <teamprim/backend/gpu/view/segmented.hpp>
#include <teamprim/backend/gpu/weights.hpp>
#include <teamprim/core/bins.hpp>

namespace teamprim::detail::gpu {

enum class Tallies { Whole, Sliced, Cached };

// Registers are capped so that two teams fit on a multiprocessor. For three, float samples spill.
template <class Exec, Tallies Kind, class Partial, class In, class Weights, class Bins, class Total>
struct HistogramBody : TeamBody<512, tuning::slice_bytes, 0, 2> {
  using Sample = ItemOf<In>;
  static constexpr int chunk = is_span_v<In> ? tuning::scan_chunk<Sample> : 1;
  static constexpr int rounds = sizeof(Sample) <= 16 ? 4 : 1;
  static constexpr int tile = threads * chunk * rounds;
  static constexpr int room = Kind == Tallies::Cached
                                  ? floor_pow2(bytes / (size_v<Partial> + size_v<int>))
                                  : bytes / size_v<Partial>;
  // Plain counts in scratch do not mind collisions.
  static constexpr bool merges = Kind == Tallies::Cached || !std::is_same_v<Partial, int>;
  In in;
  Weights weights;
  Bins bins;
  LongSpan<Total> totals;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    check_edges<Exec>(bins, Index64{team} * g.size() + g.rank(), Index64{teams} * g.size());
    const int count = static_cast<int>(totals.size());
    const int slices = Kind == Tallies::Sliced ? ceil_div(count, room) : 1;
    const int first = team % slices * room;
    const int held = lesser(room, count - first);
    Partial* const tallies = g.template scratch<Partial>();
    [[maybe_unused]] int* const owners = g.template scratch<int>(room * size_v<Partial>);
    g.share(held, [&](int slot) {
      tallies[slot] = Partial{};
      if constexpr (Kind == Tallies::Cached) owners[slot] = no_bin;
    });
    g.sync();
    each_run(g, team / slices, teams / slices, [&](int bin, Partial amount) {
      if constexpr (Kind == Tallies::Cached) {
        if (bin == no_bin) return;
        const int owner = Kokkos::atomic_compare_exchange(owners + bin % room, int{no_bin}, bin);
        if (owner == no_bin || owner == bin) {
          add_to_tally(tallies + bin % room, amount);
        } else {
          add_to_total(bin, amount);
        }
      } else if constexpr (Kind == Tallies::Whole) {
        if (bin != no_bin) add_to_tally(tallies + bin, amount);
      } else if (const auto slot = static_cast<unsigned>(bin - first);
                 slot < static_cast<unsigned>(held)) {
        add_to_tally(tallies + slot, amount);
      }
    });
    g.sync();
    g.share(held, [&](int slot) {
      add_to_total(Kind == Tallies::Cached ? owners[slot] : first + slot, tallies[slot]);
    });
  }

 private:
  TEAMPRIM_DETAIL_FN static void add_to_tally(Partial* tally, Partial amount) {
    if constexpr (is_integral_v<Partial> && sizeof(Partial) == sizeof(std::int64_t)) {
      add_word(reinterpret_cast<std::int64_t*>(tally), static_cast<std::int64_t>(amount));
    } else {
      fetch_add(tally, amount);
    }
  }

  TEAMPRIM_DETAIL_FN void add_to_total(int bin, Partial amount) const {
    if (!detail::is_equal(amount, Partial{0}))
      fetch_add(totals.data + bin, static_cast<Total>(amount));
  }

  // add(bin, weight) for this thread's samples. Those that follow each other in one bin may come as
  // one. A cache holds most bins of sorted samples if a team's tiles follow each other too.
  template <class G, class Add>
  TEAMPRIM_DETAIL_FN void each_run(const G& g, int part, int parts, const Add& add) const {
    const auto bin_of = make_binner<Exec, Sample>(bins, static_cast<int>(totals.size()));
    const Index64 share = merges ? round_up<Index64>(ceil_div(in.size(), parts), tile) : tile;
    const Index64 end = merges ? lesser(in.size(), (part + 1) * share) : in.size();
    [[maybe_unused]] int last = no_bin;
    [[maybe_unused]] Partial sum{};
    const auto take = [&](Index64 first, int count) {
      const auto samples = in.window(first, count);
      const auto at = [&](int i) { return (i / chunk * g.size() + g.rank()) * chunk + i % chunk; };
      Items<Sample, chunk * rounds> x{};
      each_slot<rounds>([&](int r) {
        load_chunk<chunk, void>(samples, at(r * chunk), samples.size(), x, r * chunk);
      });
      each_slot<chunk * rounds>([&](int i) {
        if (at(i) >= samples.size()) return;
        const int bin = bin_of(x[i]);
        const auto weight = static_cast<Partial>(weights[first + at(i)]);
        if constexpr (merges) {
          if (bin != last) add(last, sum);
          sum = bin != last ? weight : Sum{}(sum, weight);
          last = bin;
        } else {
          add(bin, weight);
        }
      });
    };
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 first = part * share; first < end; first += Index64{merges ? 1 : parts} * tile) {
      // With a constant count, full tiles lose all their guards.
      if (is_span_v<In> && !merges && in.size() - first >= tile) {
        take(first, tile);
      } else {
        take(first, count_from(first, in.size(), tile));
      }
    }
    if constexpr (merges) add(last, sum);
  }
};

// Each team sums the weights of a range of the samples, for each bin of a slice.
template <class Exec, class In, class Weights, class Bins>
struct WeighBinsBody : TeamBody<512, tuning::slice_bytes> {
  static constexpr int room = bytes / size_v<FixedTally>;
  In in;
  Weights weights;
  Bins bins;
  int range;
  int parts;
  LongSpan<double> partials;  // by bin, and then by range

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const auto count = static_cast<int>(partials.size() / parts);
    const auto bin_of = make_binner<Exec, ItemOf<In>>(bins, count);
    check_edges<Exec>(bins, Index64{team} * g.size() + g.rank(), Index64{teams} * g.size());
    const int slices = teams / parts;
    const int low = team % slices * room;
    const Index64 first = Index64{team / slices} * range;
    const Span<double, false> own{partials.data + low * parts + team / slices,
                                  lesser(int{room}, count - low), parts};
    const Zipped<In, Weights> pairs{in, weights};
    add_weights(g, g.scratch(), bytes, own, [&](const G& /*g*/, const auto& add) {
      g.share_items(pairs.window(first, count_from(first, in.size(), range)),
                    [&](int /*at*/, const auto& pair) { add(bin_of(pair.key) - low, pair.value); });
    });
  }
};

template <class Exec, class In, class Weights, class Bins, class Total>
void weigh_bins(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                const LongSpan<Total>& totals) {
  using Body = WeighBinsBody<Exec, In, Weights, Bins>;
  const auto range =
      static_cast<int>(clamped<Index64>(ceil_div(in.size(), tuning::histogram_teams),
                                        larger<Index64>(2048, 4 * totals.size()), 1 << 30));
  const auto parts = static_cast<int>(runner.countable(tiles_for(in.size(), range)));
  const auto weigh = [&](const LongSpan<double>& sums) {
    runner.teams("weigh", parts * ceil_div(totals.size(), Body::room),
                 Body{{}, in, weights, bins, range, parts, sums});
  };
  if constexpr (std::is_same_v<Total, double>) {
    if (parts == 1) return weigh(totals);
  }
  const auto partials = runner.template take<double>(parts * totals.size());
  weigh(partials);
  auto offsets = detail::generated(totals.size() + 1, Multiple{parts});
  segmented_view<ScanKind::Total>(
      runner, partials, totals,
      LongSegments<decltype(offsets)>{{offsets, partials.size()}, runner.site("counts")}, Sum{},
      Fold<double, Sum>(0));
}

template <class Partial, class Exec, class In, class Weights, class Bins, class Total>
void count_atomically(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                      const LongSpan<Total>& totals) {
  const Index64 slices = ceil_div(totals.size() * size_v<Partial>, tuning::slice_bytes);
  const auto launch = [&](auto kind) {
    using Body = HistogramBody<Exec, decltype(kind)::value, Partial, In, Weights, Bins, Total>;
    const Index64 readers = decltype(kind)::value == Tallies::Sliced ? slices : 1;
    // Enough samples per team to pay for adding its counts, and few enough for an int.
    const Index64 least =
        decltype(kind)::value == Tallies::Cached ? Body::room : 16 * totals.size() / readers;
    const Index64 worthwhile =
        larger(ceil_div(in.size(), larger<Index64>(Body::tile, least)),
               lesser<Index64>(ceil_div(in.size(), Body::tile), tuning::cheap_histogram_teams));
    const Index64 parts =
        larger(lesser(worthwhile, tuning::histogram_teams / readers), in.size() >> 30);
    runner.teams("count", parts * readers, Body{{}, in, weights, bins, totals});
  };
  if (slices == 1) {
    launch(std::integral_constant<Tallies, Tallies::Whole>{});
  } else if (slices <= tuning::most_histogram_slices && in.size() >= 64 * totals.size()) {
    launch(std::integral_constant<Tallies, Tallies::Sliced>{});
  } else {
    launch(std::integral_constant<Tallies, Tallies::Cached>{});
  }
}

template <class Partial, bool Repeatable, class Exec, class In, class Weights, class Bins,
          class Total>
void histogram_view(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                    const LongSpan<Total>& totals) {
  if constexpr (Repeatable && std::is_floating_point_v<Total>) {
    weigh_bins(runner, in, weights, bins, totals);
  } else {
    clear_view(runner, totals);
    if constexpr (counts_by_value_v<In, Partial>) {
      count_by_value(runner, in, weights, bins, totals);
    } else {
      count_atomically<Partial>(runner, in, weights, bins, totals);
    }
  }
}

}  // namespace teamprim::detail::gpu
