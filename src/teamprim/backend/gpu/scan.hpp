// Scans and ordered reductions. One algorithm serves tiles, rows and single values.
#pragma once

#include <teamprim/backend/gpu/arrangement.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/accumulate.hpp>

namespace teamprim::detail::gpu {

template <class T, class Op>
struct Prefix {
  Fold<T, Op> before;
  Fold<T, Op> total;
};

// The inclusive scan over every `step`-th lane. Lanes that are not `live` come last, and never call
// op.
template <class G, class T, class Op>
TEAMPRIM_DETAIL_FN T warp_scan(const G& g, T x, const Op& op, bool live = true, int step = 1) {
  TEAMPRIM_DETAIL_UNROLL
  for (int distance = 1; distance < widest_warp; distance *= 2) {
    if (distance < step || distance >= warp_width() || (G::one_warp && distance >= g.size()))
      continue;
    if constexpr (G::owns_warp && std::is_same_v<Op, Sum> && is_one_of_v<T, int, unsigned, float>) {
      x = add_from_below(x, distance);
    } else {
      const T below = g.from_below(x, distance);
      if (live && g.lane() >= distance) x = static_cast<T>(op(below, x));
    }
  }
  return x;
}

// Folds the totals of the first `live_warps` warps onto `seed`. One lane of each, the one that
// `reports`, has its total.
template <class G, class T, class Op>
TEAMPRIM_DETAIL_FN Prefix<T, Op> across_warps(const G& g, const Fold<T, Op>& own,
                                              [[maybe_unused]] bool reports,
                                              [[maybe_unused]] int live_warps, const Op& op,
                                              const Fold<T, Op>& seed) {
  Prefix<T, Op> prefix{seed, seed};
  if constexpr (G::one_warp) {
    prefix.total.join(op, own);
  } else {
    T* const totals = g.template scratch<T>();
    const auto take = [&](int warp, const T& total) {
      if (warp == g.warp()) prefix.before = prefix.total;
      prefix.total.add(op, total);
    };
    constexpr bool small = sizeof(T) <= 16 && G::template holds_per_warp<T>;
    each_slice_of_warps<T>(g, live_warps, [&](Range warps) {
      if (reports && has_own_warp<T>(g, warps)) totals[g.warp() - warps.begin] = own.value();
      g.sync();
      if constexpr (small && G::fixed_size > 0 && G::most_warps <= tuning::serial_warps) {
        using Totals = Pack<T, G::most_warps>;
        const Totals all = Totals::load(totals);
        each_slot<Totals::size>([&](int warp) {
          if (warp < live_warps) take(warp, all[warp]);
        });
      } else if (small && live_warps > tuning::serial_warps &&
                 (g.size() & (warp_width() - 1)) == 0 &&
                 (G::most_warps <= narrowest_warp || live_warps <= warp_width())) {
        // Every warp folds the totals itself, one per lane.
        const T total = totals[lesser(g.lane(), live_warps - 1)];
        if constexpr (has_warp_reduce_v<Op, T>) {
          prefix.before.add(op, warp_reduce<Op>(g.lane() < g.warp() ? total : neutral<T, Op>()));
          prefix.total.add(op, warp_reduce<Op>(g.lane() < live_warps ? total : neutral<T, Op>()));
        } else {
          const T upto = warp_scan(g, total, op, g.lane() < live_warps);
          const T before = g.from_lane(upto, larger(lesser(g.warp(), live_warps) - 1, 0));
          if (g.warp() > 0) prefix.before.add(op, before);
          prefix.total.add(op, g.from_lane(upto, live_warps - 1));
        }
      } else {
        TEAMPRIM_DETAIL_NO_UNROLL
        for (int warp = warps.begin; warp < warps.end; ++warp)
          take(warp, totals[warp - warps.begin]);
      }
    });
  }
  return prefix;
}

// Whether all slots hold real or neutral items, or each has to be held against the count.
enum class Slots { Full, Guarded };

// A scan with decoupled look-back learns its seed only once it has its own total, from link(total).
struct Unlinked {};

// The first of this thread's K items in round `round`: each warp holds `rounds` rows of K items per
// lane.
template <int K, class G>
TEAMPRIM_DETAIL_FN int chunk_position(const G& g, int rounds, int round) {
  return (g.warp() * warp_width() * rounds + round * g.lanes() + g.lane()) * K;
}

// Scans items laid out by chunk_position, and returns the total with the seed in it. One round is a
// blocked tile, and K = 1 a warp-striped one. With full slots, `count` is not looked at.
template <ScanKind Kind, int K, Slots Are, class G, class T, int N, class Op, class Link = Unlinked>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_chunks(const G& g, Items<T, N>& x, int rounds, int count,
                                           const Op& op, const Fold<T, Op>& seed, int step = 1,
                                           [[maybe_unused]] const Link& link = {}) {
  constexpr int max_rounds = N / K;
  const auto real_from = [&](int round) {
    return Are == Slots::Guarded ? count - chunk_position<K>(g, rounds, round) : K;
  };
  Fold<T, Op> before[max_rounds];
  Fold<T, Op> warp_total;
  bool reports = false;

  each_slot<max_rounds>([&](int round) {
    const int real = real_from(round);
    const int real_in_warp = real + g.lane() * K;
    if (round >= rounds || (Are == Slots::Guarded && real_in_warp <= 0)) return;
    T own = x[round * K];
    each_slot<K>([&](int k) {
      if (k > 0 && k < real) own = static_cast<T>(op(own, x[round * K + k]));
    });
    const T upto = warp_scan(g, own, op, real > 0, step);
    if constexpr (Kind != ScanKind::Total) {
      before[round] = warp_total;
      if constexpr (std::is_same_v<Op, Sum> && is_integral_v<T> && !std::is_same_v<T, bool>) {
        before[round].add(op, static_cast<T>(detail::wrapping(upto) - detail::wrapping(own)));
      } else {
        const T below = g.from_below(upto, step);
        if (real > 0 && g.lane() >= step) before[round].add(op, below);
      }
    }
    const int last =
        (Are == Slots::Guarded ? lesser(g.lanes(), (real_in_warp + K - 1) / K) : g.lanes()) - 1;
    if constexpr (max_rounds == 1 && !G::one_warp) {
      warp_total = Fold<T, Op>(upto);
      reports = g.lane() == last;
    } else {
      warp_total.add(op, g.from_lane(upto, last));
      reports = g.lane() == 0;
    }
  });

  const int live_warps = Are == Slots::Guarded
                             ? lesser(g.warps(), ceil_div(count, warp_width() * K * rounds))
                             : g.warps();
  Prefix<T, Op> prefix = across_warps(g, warp_total, reports, live_warps, op, seed);
  if constexpr (!std::is_same_v<Link, Unlinked>) {
    const Prefix<T, Op> own = prefix;
    prefix.before = prefix.total = link(own.total.value());
    prefix.before.join(op, own.before);
    prefix.total.join(op, own.total);
  }

  if constexpr (Kind != ScanKind::Total) {
    each_slot<max_rounds>([&](int round) {
      const int real = real_from(round);
      if (round >= rounds || real <= 0) return;
      Fold<T, Op> fold = prefix.before;
      fold.join(op, before[round]);
      each_slot<K>([&](int k) {
        if (k < real) x[round * K + k] = scan_step<Kind>(fold, op, x[round * K + k]);
      });
    });
  }
  return prefix.total;
}

template <ScanKind Kind, class Arrangement, Slots Are, class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_arranged(const G& g, Items<T, I>& x, int count, const Op& op,
                                             Fold<T, Op> seed) {
  if constexpr (std::is_same_v<Arrangement, Blocked>) {
    return scan_chunks<Kind, I, Are>(g, x, 1, count, op, seed);
  } else if constexpr (std::is_same_v<Arrangement, WarpStriped> || G::one_warp) {
    return scan_chunks<Kind, 1, Are>(g, x, I, count, op, seed);
  } else {
    each_slot<I>([&](int i) {
      if (i * g.size() >= count) return;
      Items<T, 1> row;
      row[0] = x[i];
      seed = scan_chunks<Kind, 1, Are>(g, row, 1, count - i * g.size(), op, seed);
      x[i] = row[0];
    });
    return seed;
  }
}

template <ScanKind Kind, class Arrangement, class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_items(const G& g, Items<T, I>& x, int count, const Op& op,
                                          const Fold<T, Op>& seed) {
  if constexpr (has_neutral_v<Op, T>) {
    pad_items<Arrangement>(g, x, count, neutral<T, Op>());
    return scan_arranged<Kind, Arrangement, Slots::Full>(g, x, count, op, seed);
  } else {
    if (sizeof(T) <= 8 && count == g.size() * I)
      return scan_arranged<Kind, Arrangement, Slots::Full>(g, x, count, op, seed);
    return scan_arranged<Kind, Arrangement, Slots::Guarded>(g, x, count, op, seed);
  }
}

// One value per `step` neighbouring threads, which all hold it. Returns the total and leaves the
// prefix in x.
template <ScanKind Kind, class G, class T, class Op>
TEAMPRIM_DETAIL_FN T scan_value(const G& g, T& x, const Op& op, const Fold<T, Op>& seed,
                                int step = 1) {
  Items<T, 1> own;
  own[0] = step > 1 ? g.from_lane(x, g.lane() & -step) : x;
  const T total = scan_chunks<Kind, 1, Slots::Full>(g, own, 1, 0, op, seed, step).value();
  x = own[0];
  return total;
}

// Reads in[at, at + K), as far as it is below `count`, into x from slot `first` on.
template <int K, class Op, class In, class T, int N>
TEAMPRIM_DETAIL_FN void load_chunk(const In& in, int at, int count, Items<T, N>& x, int first) {
  using Item = typename In::value_type;
  if constexpr (is_array_of_v<In, Item> && K > 1) {
    if (at + K <= count && Pack<Item, K>::is_aligned(in.data)) {
      const auto pack = Pack<Item, K>::load(in.data + at);
      each_slot<K>([&](int k) { x[first + k] = static_cast<T>(pack[k]); });
      return;
    }
  }
  each_slot<K>([&](int k) {
    if constexpr (has_neutral_v<Op, T>) x[first + k] = neutral<T, Op>();
    if (at + k < count) x[first + k] = static_cast<T>(in[at + k]);
  });
}

template <int K, class Out, class T, int N>
TEAMPRIM_DETAIL_FN void store_chunk(const Out& out, int at, int count, const Items<T, N>& x,
                                    int first) {
  using Item = ItemOr<Out, T>;
  if constexpr (is_array_of_v<Out, Item> && K > 1) {
    if (at + K <= count && Pack<Item, K>::is_aligned(out.data)) {
      Uninitialized<Pack<Item, K>> pack;
      each_slot<K>([&](int k) { pack.get()[k] = static_cast<Item>(x[first + k]); });
      pack.get().store(out.data + at);
      return;
    }
  }
  each_slot<K>([&](int k) {
    if (at + k < count) out.put(at + k, x[first + k]);
  });
}

// A row of any length, a register load at a time. Chunks striped over the warp need no transpose.
template <ScanKind Kind, int Rounds = 0, class G, class In, class Out, class T, class Op,
          class Link = Unlinked>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_row(const G& g, const In& in, [[maybe_unused]] const Out& out,
                                        const Op& op, Fold<T, Op> seed, const Link& link = {}) {
  constexpr int chunk =
      Kind == ScanKind::Total && is_span_v<In> ? tuning::fold_chunk<T> : tuning::scan_chunk<T>;
  // The registers of a composition's second round would halve the teams that are resident.
  constexpr int max_rounds = Rounds > 0        ? Rounds
                             : is_reader_v<In> ? 1
                                               : tuning::scan_rounds<T, is_span_v<In>>;
  const int per_round = g.size() * chunk;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < in.size(); first += per_round * max_rounds) {
    // As few rounds as will do, so that a short row is still spread over all warps.
    int rounds = 0;
    each_slot<max_rounds>(
        [&](int round) { rounds += round * per_round < in.size() - first ? 1 : 0; });
    Items<T, chunk * max_rounds> x{};
    each_slot<max_rounds>([&](int round) {
      if (round >= rounds) return;
      load_chunk<chunk, Op>(in, first + chunk_position<chunk>(g, rounds, round), in.size(), x,
                            round * chunk);
    });
    seed = scan_chunks < Kind, chunk,
    has_neutral_v<Op, T> ? Slots::Full
                         : Slots::Guarded > (g, x, rounds, in.size() - first, op, seed, 1, link);
    if constexpr (Kind != ScanKind::Total) {
      each_slot<max_rounds>([&](int round) {
        if (round >= rounds) return;
        store_chunk<chunk>(out, first + chunk_position<chunk>(g, rounds, round), in.size(), x,
                           round * chunk);
      });
    }
    if constexpr (!std::is_same_v<Link, Unlinked>) break;  // a link is one load
  }
  return seed;
}

}  // namespace teamprim::detail::gpu
