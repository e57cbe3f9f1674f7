// Reductions. Operators that commute fold each thread's items first, wherever they lie; the others
// go through the scan.
#pragma once

#include <teamprim/backend/gpu/scan.hpp>

namespace teamprim::detail::gpu {

// One value per thread, for an operator that commutes.
template <class G, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_threads(const G& g, T x, const Op& op,
                                              const Fold<T, Op>& seed = {}) {
  if constexpr (has_warp_reduce_v<Op, T> && G::owns_warp) {
    return across_warps(g, Fold<T, Op>(warp_reduce<Op>(x)), g.lane() == 0, g.warps(), op, seed)
        .total;
  } else if constexpr (!G::owns_warp) {
    // Both lanes of a pair get the same bits, since the operands commute.
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int pattern = 1; pattern < g.size(); pattern *= 2)
      x = op(x, g.from_lane(x, g.lane() ^ pattern));
    return across_warps(g, Fold<T, Op>(x), true, 1, op, seed).total;
  } else {
    return Fold<T, Op>(scan_value<ScanKind::Total>(g, x, op, seed));
  }
}

template <class Arrangement, class G, class Item, int I, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_items(const G& g, const Items<Item, I>& x, int count,
                                            const Op& op, const Fold<T, Op>& seed) {
  if constexpr (is_commutative_v<Op, T>) {
    Fold<T, Op> own;
    // A third of a long integer sum goes through the other pipe, so that both are equally busy.
    constexpr bool split = std::is_same_v<Op, Sum> && is_one_of_v<T, int, unsigned> && I >= 8;
    [[maybe_unused]] unsigned aside = 0;
    each_item<Arrangement, I>(g, count, [&](int i, int /*at*/) {
      if constexpr (split) {
        if (i % 3 == 2) {
          aside = multiply_add(static_cast<unsigned>(static_cast<T>(x[i])), one(), aside);
          return;
        }
      }
      own.add(op, static_cast<T>(x[i]));
    });
    if constexpr (split) own.add(op, static_cast<T>(aside));
    return reduce_threads(g, own.value(), op, seed);
  } else {
    Items<T, I> converted;
    fill_items<Arrangement>(g, converted, count,
                            [&](int i, int /*at*/) { return static_cast<T>(x[i]); });
    return scan_items<ScanKind::Total, Arrangement>(g, converted, count, op, seed);
  }
}

// Whether Items are narrow, and give the same T however they are grouped.
template <class Item, class T, class Op>
inline constexpr bool folds_words_v =
    sizeof(Item) < 4 && is_integral_v<Item>&& is_integral_v<T>&& is_commutative_v<Op, T>;

// Calls f(position, item) for this thread's share of the items, which it loads as aligned words.
// Those around the words go singly.
template <class G, class Item, class F>
TEAMPRIM_DETAIL_FN void share_by_words(const G& g, const Span<Item>& in, const F& f) {
  constexpr int per_word = widest_access / size_v<Item>;
  using Whole = Pack<std::remove_const_t<Item>, per_word>;
  const auto unaligned = (0 - reinterpret_cast<std::uintptr_t>(in.data)) % widest_access;
  const int lead = lesser(in.size(), static_cast<int>(unaligned / sizeof(Item)));
  const Span<const Whole> words{reinterpret_cast<const Whole*>(in.data + lead),
                                (in.size() - lead) / per_word};
  const int inner = words.size() * per_word;
  g.share_items(words, [&](int at, const Whole& word) {
    each_slot<per_word>([&](int i) { f(lead + at * per_word + i, word[i]); });
  });
  g.share(in.size() - inner, [&](int i) {
    const int at = i < lead ? i : inner + i;
    f(at, in[at]);
  });
}

template <class G, class In, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> reduce_row(const G& g, const In& in, const Op& op,
                                          const Fold<T, Op>& seed) {
  if constexpr (is_array_of_v<In, ItemOf<In>> && folds_words_v<ItemOf<In>, T, Op>) {
    if (in.size() > widest_access * g.size()) {
      Fold<T, Op> own;
      share_by_words(g, in, [&](int /*at*/, ItemOf<In> x) { own.add(op, static_cast<T>(x)); });
      return reduce_threads(g, own.value(), op, seed);
    }
  }
  if constexpr (is_commutative_v<Op, T>) {
    constexpr int chunk = is_span_v<In> ? tuning::scan_chunk<typename In::value_type> : 1;
    // Single items keep fewer bytes under way.
    constexpr int rounds = is_reader_v<In>                                          ? 2
                           : !is_span_v<In> && G::fixed_size > 0 && sizeof(T) <= 16 ? 8
                                                                                    : 4;
    const int per_round = g.size() * chunk;
    Fold<T, Op> own;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = g.rank() * chunk; first < in.size(); first += per_round * rounds) {
      // All loads are issued before the first is used.
      Items<T, chunk * rounds> x;
      each_slot<chunk * rounds>([&](int i) { x[i] = neutral<T, Op>(); });
      each_slot<rounds>([&](int r) {
        if (first + r * per_round < in.size())
          load_chunk<chunk, Op>(in, first + r * per_round, in.size(), x, r * chunk);
      });
      each_slot<chunk * rounds>([&](int i) { own.add(op, x[i]); });
    }
    return reduce_threads(g, own.value(), op, seed);
  } else {
    return scan_row<ScanKind::Total>(g, in, NoValues{}, op, seed);
  }
}

}  // namespace teamprim::detail::gpu
