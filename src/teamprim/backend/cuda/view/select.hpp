// A select in one pass. A tile writes only once all tiles before it have read, so the output may start where the input
// does.
#pragma once

#include <teamprim/backend/cuda/select.hpp>
#include <teamprim/backend/cuda/view/chain.hpp>

namespace teamprim::detail::cuda {

template <bool EmitRest, class In, class Keep, class Emit, class Total>
struct SelectBody : TeamBody<tuning::view_select_threads, 128, Chain<Index64>::kept_bytes> {
  using T = ItemOf<In>;
  static constexpr int rounds = tuning::view_select_items<T, is_strip_v<In>>;
  static constexpr int tile = threads * rounds;
  In in;
  Keep keep;
  Emit emit;
  Total total;
  Chain<Index64> chain;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, in, team, tile);
    const int number = chain.ticket(g, kept<char>(g));
    const Index64 first = Index64{number} * tile;
    Index64 earlier = 0;
    const int own = select_row<EmitRest, rounds>(
        g, in.window(first, count_from(first, in.size(), tile)),
        [&](int at, const T& item) { return keep(first + at, item); },
        [&](int at, const T& item, bool chosen, int before) {
          emit(first + at, item, chosen, earlier + static_cast<unsigned>(before));
        },
        false,
        [&](Index64 chosen) {
          earlier = chain.before(g, kept<char>(g), number, chosen, Sum{}, Fold<Index64, Sum>{}).value();
        });
    if (number == teams - 1 && g.rank() == 0) total.put(0, earlier + own);
  }
};

// Calls emit(position, item, kept, number kept before it) for the items with keep(position, item), or for all.
template <bool EmitRest, class Exec, class In, class Keep, class Emit, class Total>
void select_view(Runner<Exec>& run, const In& in, const Keep& keep, const Emit& emit, const Total& total,
                 bool /*in_place*/) {
  using Body = SelectBody<EmitRest, In, Keep, Emit, Total>;
  const Index64 tiles = tiles_for(in.size(), Body::tile);
  run.teams("select", tiles, Body{{}, in, keep, emit, total, Chain<Index64>(run, tiles)});
}

}  // namespace teamprim::detail::cuda
