// The kernel that scans numbers by one of the library's operators.
//
// A tile is scanned on its own before the chain is asked, and only joined to the answer afterwards. All but its last
// register load wait in scratch. A waiting team so holds few registers, and more of the input is under way at a time.
#pragma once

#include <teamprim/backend/cuda/view/chain.hpp>

namespace teamprim::detail::cuda {

template <class T, class In, class Out>
struct NumberScanShape {
  static constexpr int threads = tuning::view_scan_threads;
  static constexpr int chunk = tuning::scan_chunk<T>;
  static constexpr int rounds = tuning::number_scan_rounds<is_strip_v<In>>;
  static constexpr int load = threads * chunk * rounds;
  static constexpr int tile = tuning::number_scan_loads * load;
  static constexpr int chain_bytes = round_up<int>(Chain<T>::kept_bytes, Arena::alignment);
  using Body = TeamBody<threads, threads / warp_width * size_v<T>, chain_bytes + (tile - load) * size_v<T>,
                        is_strip_v<In> && is_strip_v<Out> ? tuning::number_scan_teams : 0>;
};

template <ScanKind Kind, class In, class Out, class T, class Op, class Total>
struct NumberScanBody : NumberScanShape<T, In, Out>::Body {
  using Shape = NumberScanShape<T, In, Out>;
  static constexpr int chunk = Shape::chunk;
  static constexpr int rounds = Shape::rounds;
  static constexpr int tile = Shape::tile;
  In in;
  Out out;
  Op op;
  Fold<T, Op> seed;
  Total total;
  Chain<T> chain;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, in, team, tile, tuning::number_scan_prefetch);
    char* const kept = NumberScanBody::template kept<char>(g);
    const int number = chain.ticket(g, kept);
    const Index64 first = Index64{number} * tile;
    const int count = count_from(first, in.size(), tile);
    const auto own_in = in.window(first, count);
    const auto own_out = out.window(first, count);
    const auto at = [&](int load, int round) { return load * Shape::load + chunk_position<chunk>(g, rounds, round); };
    using Chunk = Pack<T, chunk>;
    const auto staged = [&](int load, int round) {
      return NumberScanBody::template kept<T>(g, Shape::chain_bytes) + at(load, round);
    };

    Items<T, chunk * rounds> x;
    Fold<T, Op> own;
    int load = 0;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (;; ++load) {
      each_slot<rounds>([&](int round) { load_chunk<chunk, Op>(own_in, at(load, round), count, x, round * chunk); });
      own = scan_chunks<Kind, chunk, false>(g, x, rounds, 0, op, own);
      if ((load + 1) * Shape::load >= count) break;
      each_slot<rounds>([&](int round) {
        Chunk items;
        each_slot<chunk>([&](int k) { items[k] = x[round * chunk + k]; });
        items.store(staged(load, round));
      });
    }

    const T before = chain.before(g, kept, number, own.value(), op, seed).value();
    if (number == teams - 1 && g.rank() == 0) total.put(0, static_cast<T>(op(before, own.value())));
    TEAMPRIM_DETAIL_NO_UNROLL
    for (;;) {
      each_slot<chunk * rounds>([&](int i) { x[i] = static_cast<T>(op(before, x[i])); });
      each_slot<rounds>([&](int round) { store_chunk<chunk>(own_out, at(load, round), count, x, round * chunk); });
      if (--load < 0) break;
      each_slot<rounds>([&](int round) {
        const Chunk items = Chunk::load(staged(load, round));
        each_slot<chunk>([&](int k) { x[round * chunk + k] = items[k]; });
      });
    }
  }
};

}  // namespace teamprim::detail::cuda
