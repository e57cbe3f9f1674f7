// Each team counts in its scratch and adds its counts to the totals. More bins than that holds are
// counted in memory. Float weights that are to be repeatable stay apart by team, and a segmented
// sum adds those.
#pragma once

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/backend/gpu/scan.hpp>
#include <teamprim/backend/gpu/view/segmented.hpp>
#include <teamprim/backend/gpu/weights.hpp>
#include <teamprim/core/bins.hpp>

namespace teamprim::detail::gpu {

// Registers are capped so that three teams fit on a multiprocessor, which helps float samples most.
template <class Exec, int Bytes, class Partial, class In, class Weights, class Bins, class Total>
struct HistogramBody : TeamBody<512, Bytes, 0, 3> {
  using Sample = ItemOf<In>;
  static constexpr int chunk = is_span_v<In> ? tuning::scan_chunk<Sample> : 1;
  static constexpr int rounds = sizeof(Sample) <= 16 ? 4 : 1;
  static constexpr int tile = 512 * chunk * rounds;
  In in;
  Weights weights;
  Bins bins;
  LongSpan<Total> totals;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const int count = static_cast<int>(totals.size());
    const auto bin_of = make_binner<Exec, Sample>(bins, count);
    check_edges<Exec>(bins, Index64{team} * g.size() + g.rank(), Index64{teams} * g.size());
    const auto each_sample = [&](const auto& add) {
      TEAMPRIM_DETAIL_NO_UNROLL
      for (Index64 first = Index64{team} * tile; first < in.size();
           first += Index64{teams} * tile) {
        const auto samples = in.window(first, count_from(first, in.size(), tile));
        const auto at = [&](int i) {
          return (i / chunk * g.size() + g.rank()) * chunk + i % chunk;
        };
        Items<Sample, chunk * rounds> x{};
        each_slot<rounds>([&](int r) {
          load_chunk<chunk, void>(samples, at(r * chunk), samples.size(), x, r * chunk);
        });
        each_slot<chunk * rounds>([&](int i) {
          if (at(i) < samples.size()) add(bin_of(x[i]), weights[first + at(i)]);
        });
      }
    };
    const auto add_to_total = [&](int bin, const auto& weight) {
      const auto amount = static_cast<Total>(weight);
      if (bin != no_bin && !detail::is_equal(amount, Total{0}))
        fetch_add(totals.data + bin, amount);
    };
    if constexpr (Bytes > 0) {
      const auto flush = writer(add_to_total);
      count_bins<Partial>(g, g.template scratch<Partial>(), count,
                          Sized<decltype(flush)>{flush, count}, each_sample);
    } else {
      each_sample(add_to_total);
    }
  }

  template <class Out>
  struct Sized : Out {
    int count;
    TEAMPRIM_DETAIL_FN int size() const { return count; }
  };
};

// Each team sums the weights of a range of the samples, for each bin.
template <class Exec, class In, class Weights, class Bins>
struct WeighBinsBody : TeamBody<512, tuning::slice_bytes> {
  In in;
  Weights weights;
  Bins bins;
  int range;
  LongSpan<double> partials;  // by bin, and then by team

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const auto count = static_cast<int>(partials.size() / teams);
    const auto bin_of = make_binner<Exec, ItemOf<In>>(bins, count);
    check_edges<Exec>(bins, Index64{team} * g.size() + g.rank(), Index64{teams} * g.size());
    const Index64 first = Index64{team} * range;
    add_weights(g, g.scratch(), bytes, Span<double, false>{partials.data + team, count, teams},
                [&](const G& /*g*/, const auto& add) {
                  g.share(count_from(first, in.size(), range),
                          [&](int i) { add(bin_of(in[first + i]), weights[first + i]); });
                });
  }
};

struct Multiple {
  Index64 step;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const { return i * step; }
};

template <class Exec, class In, class Weights, class Bins, class Total>
void weigh_bins(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                const LongSpan<Total>& totals) {
  const auto range =
      static_cast<int>(clamped<Index64>(ceil_div(in.size(), tuning::histogram_teams),
                                        larger<Index64>(4096, 16 * totals.size()), 1 << 30));
  const Index64 teams = tiles_for(in.size(), range);
  const auto partials = runner.template take<double>(teams * totals.size());
  runner.teams("weigh", teams,
               WeighBinsBody<Exec, In, Weights, Bins>{{}, in, weights, bins, range, partials});
  auto offsets = detail::generated(totals.size() + 1, Multiple{teams});
  segmented_view<ScanKind::Total>(
      runner, partials, totals,
      LongSegments<decltype(offsets)>{{offsets, partials.size()}, runner.site("counts")}, Sum{},
      Fold<double, Sum>(0));
}

template <class Partial, class Exec, class In, class Weights, class Bins, class Total>
void count_atomically(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                      const LongSpan<Total>& totals) {
  const auto launch = [&](auto bytes) {
    using Body = HistogramBody<Exec, decltype(bytes)::value, Partial, In, Weights, Bins, Total>;
    // Enough samples per team to pay for adding its counts, and few enough for an int.
    const Index64 worthwhile =
        ceil_div(in.size(), larger<Index64>(Body::tile, Body::bytes > 0 ? 16 * totals.size() : 0));
    const Index64 teams =
        larger(lesser<Index64>(worthwhile, tuning::histogram_teams), in.size() >> 30);
    runner.teams("count", teams, Body{{}, in, weights, bins, totals});
  };
  if (totals.size() * size_v<Partial> <= tuning::slice_bytes) {
    launch(std::integral_constant<int, tuning::slice_bytes>{});
  } else {
    launch(std::integral_constant<int, 0>{});
  }
}

template <class Partial, bool Repeatable, class Exec, class In, class Weights, class Bins,
          class Total>
void histogram_view(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                    const LongSpan<Total>& totals) {
  if constexpr (Repeatable && std::is_floating_point_v<Total>) {
    weigh_bins(runner, in, weights, bins, totals);
  } else {
    count_atomically<Partial>(runner, in, weights, bins, totals);
  }
}

}  // namespace teamprim::detail::gpu
