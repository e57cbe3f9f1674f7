// A scan in which each team takes one tile, and gets its prefix as prefixes.hpp says.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/view/number_scan.hpp>

namespace teamprim::detail::gpu {

// Scans a tile of any items, as one register load of the row scan. `link` turns the tile's total
// into the fold of all items before it, and `finish` takes the fold through the tile.
template <class T, class In>
struct ItemScan {
  static constexpr int threads = tuning::view_scan_threads;
  static constexpr int rounds = tuning::view_scan_rounds<T, is_span_v<In>>;
  static constexpr int tile = threads * tuning::scan_chunk<T> * rounds;
  static constexpr int prefetch = tuning::prefetch_distance;
  using Body = TeamBody<threads, per_warp_bytes<T>(threads), Prefixes<T>::kept_bytes>;

  template <ScanKind Kind, class G, class From, class To, class Op, class Link, class Finish>
  TEAMPRIM_DETAIL_FN static void scan(const G& g, const From& in, const To& out, const Op& op,
                                      const Link& link, const Finish& finish) {
    finish(scan_row<Kind, rounds>(g, in, out, op, Fold<T, Op>{}, link));
  }
};

template <ScanKind Kind, class Method, class In, class Out, class T, class Op, class Total>
struct ScanBody : Method::Body {
  In in;
  Out out;
  Op op;
  Fold<T, Op> seed;
  Total total;
  Prefixes<T> prefixes;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, in, team, Method::tile, Method::prefetch);
    char* const kept = ScanBody::template kept<char>(g);
    const int number = prefixes.tile_id(g, kept, team);
    const Index64 first = Index64{number} * Method::tile;
    const int count = count_from(first, in.size(), Method::tile);
    const auto link = [&](const T& own) { return prefixes.before(g, kept, number, own, op, seed); };
    const auto finish = [&](const Fold<T, Op>& upto) {
      if (number == teams - 1 && g.rank() == 0)
        total.put(0, count > 0 ? upto.value() : seed.value());
    };
    Method::template scan<Kind>(g, in.window(first, count), out.window(first, count), op, link,
                                finish);
  }
};

template <int Tile, class In, class T, class Op>
struct TileTotalsBody
    : TeamBody<tuning::view_scan_threads, per_warp_bytes<T>(tuning::view_scan_threads)> {
  In in;
  Op op;
  LongSpan<T> totals;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Fold<T, Op> total =
        reduce_row(g, in.window(Index64{team} * Tile, Tile), op, Fold<T, Op>{});
    if (g.rank() == 0) totals[team] = total.value();
  }
};

template <ScanKind Kind, class Exec, class In, class Out, class T, class Op, class Total>
void scan_view(Runner<Exec>& runner, const In& in, const Out& out, const Op& op,
               const Fold<T, Op>& seed, const Total& total) {
  using Method = std::conditional_t<has_neutral_v<Op, T> && is_arithmetic_v<T> && sizeof(T) <= 8,
                                    NumberScan<T, In, Out>, ItemScan<T, In>>;
  using Body = ScanBody<Kind, Method, In, Out, T, Op, Total>;
  const Index64 tiles = tiles_for(in.size(), Method::tile);
  const auto prefixes = prefixes_of(runner, tiles, op, seed, [&](const auto& totals) {
    return TileTotalsBody<Method::tile, In, ItemOf<std::decay_t<decltype(totals)>>, Op>{
        {}, in, op, totals};
  });
  runner.teams("scan", tiles, Body{{}, in, out, op, seed, total, prefixes});
}

}  // namespace teamprim::detail::gpu
