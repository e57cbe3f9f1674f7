// Scans a tile of numbers by one of the library's operators, in place of ItemScan.
//
// A tile is scanned on its own before the look-back is asked, and only joined to the answer
// afterwards. All but its last register load wait in scratch. A waiting team so holds few
// registers, and more of the input is under way at a time.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/view/prefixes.hpp>

namespace teamprim::detail::gpu {

template <class T, class In, class Out>
struct NumberScan {
  static constexpr int threads = tuning::view_scan_threads;
  static constexpr bool widens = sizeof(T) == 8 && sizeof(ItemOf<In>) <= 4;
  static constexpr int chunk = tuning::scan_chunk<T> * (widens ? 2 : 1);
  static constexpr int rounds = tuning::number_scan_rounds<(is_span_v<In> && !widens)>;
  static constexpr int load_size = threads * chunk * rounds;
  static constexpr int tile = tuning::number_scan_loads * load_size;
  static constexpr int prefetch = tuning::number_scan_prefetch;
  static constexpr int look_back_bytes = round_up<int>(Prefixes<T>::kept_bytes, Arena::alignment);
  using Body = TeamBody<threads, per_warp_bytes<T>(threads),
                        look_back_bytes + (tile - load_size) * size_v<T>,
                        is_span_v<In> && is_span_v<Out> ? tuning::number_scan_teams : 0>;

  template <ScanKind Kind, class G, class From, class To, class Op, class Link, class Finish>
  TEAMPRIM_DETAIL_FN static void scan(const G& g, const From& in, const To& out, const Op& op,
                                      const Link& link, const Finish& finish) {
    const int count = in.size();
    const auto at = [&](int load, int round) {
      return load * load_size + chunk_position<chunk>(g, rounds, round);
    };
    using Chunk = Pack<T, chunk>;
    const auto staged = [&](int load, int round) {
      return Body::template kept<T>(g, look_back_bytes) + at(load, round);
    };

    // A tile of narrow counts cannot overflow, so only its total needs the costly operator.
    constexpr bool adds_plainly =
        2 * sizeof(ItemOf<In>) <= sizeof(T) && std::is_same_v<Op, CountSum>;
    using Within = std::conditional_t<adds_plainly, Sum, Op>;
    constexpr bool notes_signs = adds_plainly && is_signed_v<ItemOf<In>>;
    [[maybe_unused]] int least = 0;
    Items<T, chunk * rounds> x;
    Fold<T, Within> own;
    int load = 0;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (;; ++load) {
      each_slot<rounds>(
          [&](int round) { load_chunk<chunk, Op>(in, at(load, round), count, x, round * chunk); });
      if constexpr (notes_signs)
        each_slot<chunk * rounds>([&](int i) { least = lesser(least, static_cast<int>(x[i])); });
      own = scan_chunks<Kind, chunk, Slots::Full>(g, x, rounds, 0, Within{}, own);
      if ((load + 1) * load_size >= count) break;
      each_slot<rounds>([&](int round) {
        Chunk items;
        each_slot<chunk>([&](int k) { items[k] = x[round * chunk + k]; });
        items.store(staged(load, round));
      });
    }

    T total = own.value();
    if constexpr (notes_signs) {
      if (g.any(least < 0)) total = reduce_threads(g, least, Min{}).value();
    }
    const T before = link(total).value();
    const auto through = static_cast<T>(op(before, total));
    finish(Fold<T, Op>(through));
    TEAMPRIM_DETAIL_NO_UNROLL
    for (;;) {
      each_slot<chunk * rounds>([&](int i) {
        x[i] = static_cast<T>(Within{}(before, x[i]));
        if constexpr (adds_plainly) x[i] = through < 0 ? through : x[i];
      });
      each_slot<rounds>(
          [&](int round) { store_chunk<chunk>(out, at(load, round), count, x, round * chunk); });
      if (--load < 0) break;
      each_slot<rounds>([&](int round) {
        const Chunk items = Chunk::load(staged(load, round));
        each_slot<chunk>([&](int k) { x[round * chunk + k] = items[k]; });
      });
    }
  }
};

}  // namespace teamprim::detail::gpu
