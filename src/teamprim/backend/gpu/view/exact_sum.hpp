// The exact sum of a whole View. Any order gives the same sum, so teams take tiles from a counter,
// and all end together. The last to finish rounds the total.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/backend/gpu/exact_bins.hpp>
#include <teamprim/backend/gpu/view/prefixes.hpp>

namespace teamprim::detail::gpu {

template <class In>
using ExactAdder = std::conditional_t<std::is_same_v<ItemOf<In>, float>, ExponentBins, SlicedSum>;

template <class To, class T, class In, class Init, class Place>
struct ExactSumBody : TeamBody<ExactAdder<In>::threads, exact_bytes<T>,
                               ExactAdder<In>::bytes + 2 * size_v<Index64>> {
  using Adder = ExactAdder<In>;
  static constexpr int words = Superaccumulator<T>::words;
  static constexpr int rounds = tuning::view_exact_rounds;
  static constexpr int tile = Adder::threads * term_chunk<In> * rounds;
  // The tiles that an adder holds, and that a team's superaccumulator does.
  static constexpr int tiles_of_adder = Adder::threads * Adder::most_per_thread / tile;
  static constexpr int tiles_of_team = (1 << 30) / tile;
  In in;
  std::int64_t* total;  // and then the counts of teams that have finished, and of tiles taken
  Init init;
  Place place;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    auto* const sum = g.template scratch<std::int64_t>();
    fill_shared<T>(g, sum, [&] { add_tiles(g, sum, team, teams); });
    if (teams > 1) {
      pass_on<T>(g, sum, total);
      if (!finishes_last(g, total + words, teams)) return;
      copy_words<T>(g, sum, total);
      g.share(words + 2, [&](int word) { total[word] = 0; });
    }
    finish_shared<To, T>(
        g, sum, [&] { return init; }, [&](const To& result) { place.put(0, result); });
  }

 private:
  // A team asks for its next tile before it loads this one.
  template <class G>
  TEAMPRIM_DETAIL_FN void add_tiles(const G& g, std::int64_t* sum, int team, int teams) const {
    auto* const starts = ExactSumBody::template kept<Index64>(g, Adder::bytes);
    const bool has_more = Index64{teams} * tile < in.size();
    Index64 first = Index64{team} * tile;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int done = 0; first < in.size();) {
      Adder adder(g, ExactSumBody::template kept<double>(g));
      TEAMPRIM_DETAIL_NO_UNROLL
      do {
        const bool asks = ++done < tiles_of_team && has_more && g.rank() == 0;
        const Index64 taken = asks ? fetch_add(total + words + 1, std::int64_t{1}) : 0;
        adder.template add<T>(
            g, sum, load_terms<rounds>(g, in.window(first, count_from(first, in.size(), tile)), 0));
        if (g.rank() == 0) starts[done % 2] = asks ? (teams + taken) * tile : in.size();
        g.sync();
        first = starts[done % 2];
      } while (first < in.size() && done % tiles_of_adder != 0);
      adder.template flush<T>(g, sum);
    }
  }
};

template <class To, class T, class Exec, class In, class Init, class Place>
void exact_sum_view(Runner<Exec>& runner, const In& in, Init init, const Place& place) {
  using Body = ExactSumBody<To, T, In, Init, Place>;
  const Index64 tiles = tiles_for(in.size(), Body::tile);
  const Index64 teams =
      larger(lesser<Index64>(tiles, tuning::exact_teams), ceil_div(tiles, Body::tiles_of_team));
  auto* const total = runner.template counters<std::int64_t>(teams > 1 ? Body::words + 2 : 0);
  runner.teams("sum", teams, Body{{}, in, total, init, place});
}

}  // namespace teamprim::detail::gpu
