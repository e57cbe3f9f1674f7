// A scan in one pass: each team scans one register load of the row scan, linked to the others by a chain.
#pragma once

#include <teamprim/backend/cuda/view/number_scan.hpp>

namespace teamprim::detail::cuda {

template <ScanKind Kind, class In, class Out, class T, class Op, class Total>
struct ScanBody
    : TeamBody<tuning::view_scan_threads, tuning::view_scan_threads / warp_width * size_v<T>, Chain<T>::kept_bytes> {
  static constexpr int rounds = tuning::view_scan_rounds<T, is_strip_v<In>>;
  static constexpr int tile = tuning::view_scan_threads * tuning::scan_chunk<T> * rounds;
  In in;
  Out out;
  Op op;
  Fold<T, Op> seed;
  Total total;
  Chain<T> chain;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, in, team, tile);
    char* const kept = ScanBody::template kept<char>(g);
    const int number = chain.ticket(g, kept);
    const Index64 first = Index64{number} * tile;
    const int count = count_from(first, in.size(), tile);
    const Fold<T, Op> upto =
        scan_row<Kind, rounds>(g, in.window(first, count), out.window(first, count), op, Fold<T, Op>{},
                               [&](const T& own) { return chain.before(g, kept, number, own, op, seed); });
    if (number == teams - 1 && g.rank() == 0) total.put(0, count > 0 ? upto.value() : seed.value());
  }
};

template <ScanKind Kind, class Exec, class In, class Out, class T, class Op, class Total>
void scan_view(Runner<Exec>& run, const In& in, const Out& out, const Op& op, const Fold<T, Op>& seed,
               const Total& total) {
  using Body = std::conditional_t<has_neutral_v<Op, T> && sizeof(T) <= 8, NumberScanBody<Kind, In, Out, T, Op, Total>,
                                  ScanBody<Kind, In, Out, T, Op, Total>>;
  const Index64 tiles = tiles_for(in.size(), Body::tile);
  run.teams("scan", tiles, Body{{}, in, out, op, seed, total, Chain<T>(run, tiles)});
}

}  // namespace teamprim::detail::cuda
