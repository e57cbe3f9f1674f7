// The exact sum of a whole View. Each team sums a range, and the last to finish rounds the total.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/backend/gpu/exact_bins.hpp>
#include <teamprim/backend/gpu/view/prefixes.hpp>

namespace teamprim::detail::gpu {

template <class In>
using ExactAdder = std::conditional_t<std::is_same_v<ItemOf<In>, float>, ExponentBins, SlicedSum>;

template <class To, class T, class In, class Init, class Place>
struct ExactSumBody : TeamBody<ExactAdder<In>::threads, exact_bytes<T>, ExactAdder<In>::bytes> {
  using Adder = ExactAdder<In>;
  static constexpr int rounds = tuning::view_exact_rounds;
  static constexpr int tile = Adder::threads * term_chunk<In> * rounds;
  In in;
  int range;
  std::int64_t* total;  // and then the count of teams that have finished
  Init init;
  Place place;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    auto* const sum = g.template scratch<std::int64_t>();
    const Index64 first = Index64{team} * range;
    const auto own = in.window(first, count_from(first, in.size(), range));
    fill_shared<T>(g, sum, [&] {
      constexpr int most = Adder::threads * Adder::most_per_thread;
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int at = 0; at < own.size();) {
        Adder adder(g, ExactSumBody::template kept<double>(g));
        TEAMPRIM_DETAIL_NO_UNROLL
        for (const int end = lesser(own.size(), at + most); at < end; at += tile)
          adder.template add<T>(g, sum, load_terms<rounds>(g, own, at));
        adder.template flush<T>(g, sum);
      }
    });
    if (teams > 1) {
      pass_on<T>(g, sum, total);
      if (!finishes_last(g, total + Superaccumulator<T>::words, teams)) return;
      copy_words<T>(g, sum, total);
      g.share(Superaccumulator<T>::words, [&](int word) { total[word] = 0; });
    }
    finish_shared<To, T>(
        g, sum, [&] { return init; }, [&](const To& result) { place.put(0, result); });
  }
};

template <class To, class T, class Exec, class In, class Init, class Place>
void exact_sum_view(Runner<Exec>& runner, const In& in, Init init, const Place& place) {
  using Body = ExactSumBody<To, T, In, Init, Place>;
  const auto range = static_cast<int>(
      clamped<Index64>(round_up<Index64>(ceil_div(in.size(), tuning::exact_teams), Body::tile),
                       Body::tile, 1 << 30));
  const Index64 teams = tiles_for(in.size(), range);
  auto* const total =
      runner.template counters<std::int64_t>(teams > 1 ? Superaccumulator<T>::words + 1 : 0);
  runner.teams("sum", teams, Body{{}, in, range, total, init, place});
}

}  // namespace teamprim::detail::gpu
