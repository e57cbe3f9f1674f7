// Stable compaction and partition.
#pragma once

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/backend/gpu/exchange.hpp>
#include <teamprim/backend/gpu/reduce.hpp>

namespace teamprim::detail::gpu {

// The places of a blocked tile's items when those with keep(slot) come first. The others follow, or
// get -1.
template <Emits Which, int I, class G, class Keep>
TEAMPRIM_DETAIL_FN int find_places(const G& g, int count, const Keep& keep, Items<int, I>& places) {
  int own = 0;
  each_slot<I>([&](int i) { places[i] = -1; });
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    if (keep(i)) places[i] = own++;
  });
  const int total = scan_value<ScanKind::Exclusive>(g, own, Sum{}, Fold<int, Sum>{});
  int next_rest = total + g.rank() * I - own;
  each_slot<I>([&](int i) {
    places[i] = places[i] >= 0 ? places[i] + own : Which == Emits::All ? next_rest++ : -1;
  });
  return total;
}

// Compacts blocked tiles of one length by the same choice.
template <int I, class G, class Keep, class... T>
TEAMPRIM_DETAIL_FN int keep_items(const G& g, int count, const Keep& keep, Items<T, I>&... tiles) {
  Items<int, I> places;
  const int total = find_places<Emits::Kept>(g, count, keep, places);
  const auto to = [&](int i) { return places[i]; };
  (route(g, tiles, total, to, BlockOf{g.rank()}), ...);
  return total;
}

template <class G, class T, int I, class Keep>
TEAMPRIM_DETAIL_FN int partition_items(const G& g, int count, const Keep& keep, Items<T, I>& x) {
  Items<int, I> places;
  const int total = find_places<Emits::All>(g, count, keep, places);
  const auto to = [&](int i) { return places[i]; };
  route(g, x, count, to, BlockOf{g.rank()});
  return total;
}

// The arrangement in which store_chosen takes a tile. Votes rank the striped items of a single warp
// where they are.
template <class Arrangement, int Threads>
using ChosenFrom = std::conditional_t<Threads <= narrowest_warp, Arrangement, Blocked>;

// Writes the items with keep(slot) as far as `out` goes, and returns their number. The caller's
// barrier must follow.
template <class Arrangement, class G, class Out, class T, int I, class Keep>
TEAMPRIM_DETAIL_FN int store_chosen(const G& g, const Out& out, const Items<T, I>& x, int count,
                                    const Keep& keep) {
  Items<bool, I> chosen{};
  each_item<Arrangement, I>(g, count, [&](int i, int /*at*/) { chosen[i] = keep(i); });
  int place = 0;
  if constexpr (!std::is_same_v<Arrangement, Blocked>) {
    static_assert(G::one_warp);
    each_slot<I>([&](int i) {
      const LaneMask votes = g.votes(chosen[i]);
      const int own = place + count_ones(votes & g.lanes_below());
      if (chosen[i] && own < out.size()) out.put(own, x[i]);
      place += count_ones(votes);
    });
    return place;
  } else {
    each_slot<I>([&](int i) { place += chosen[i] ? 1 : 0; });
    const int total = scan_value<ScanKind::Exclusive>(g, place, Sum{}, Fold<int, Sum>{});
    if constexpr (G::template holds<T, I>) {
      T* next = g.template scratch<T>() + place;
      each_slot<I>([&](int i) {
        if (chosen[i]) *next++ = x[i];
      });
      g.sync();
      g.share(lesser(total, out.size()), [&](int at) { out.put(at, g.template scratch<T>()[at]); });
    } else {
      each_slot<I>([&](int i) {
        if (chosen[i] && place < out.size()) out.put(place++, x[i]);
      });
    }
    return total;
  }
}

// Calls emit(position, item, kept, number kept before it) for the kept items of a row, or for all.
// Returns the number kept. A warp's lanes hold neighbouring items, so ballots rank them and their
// writes are neighbours too. Everything up to an item has been read when it is emitted, which lets
// the output start where the input does.
template <Emits Which, int Rounds = 0, class G, class In, class Keep, class Emit,
          class Link = Unlinked>
TEAMPRIM_DETAIL_FN int select_row(const G& g, const In& in, const Keep& keep, const Emit& emit,
                                  Placement /*placement*/ = Placement::Apart,
                                  [[maybe_unused]] const Link& link = {}) {
  using T = typename In::value_type;
  constexpr int max_rounds = Rounds > 0 ? Rounds : tuning::select_items<T, is_span_v<In>>;
  if constexpr (Rounds == 0 && max_rounds > 1 && !G::one_warp) {
    if (in.size() <= g.size()) return select_row<Which, 1>(g, in, keep, emit);
  }
  if constexpr (constexpr int few = tuning::short_select_items;
                Rounds == 0 && max_rounds > few && !G::owns_warp) {
    if (in.size() <= 2 * few * g.size()) return select_row<Which, few>(g, in, keep, emit);
  }
  const LaneMask lanes_below = g.lanes_below();
  Fold<int, Sum> kept;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < in.size(); first += g.size() * max_rounds) {
    // In place, a unique reads the item before this load and would race with the thread that writes
    // it back.
    if (first > 0) g.sync();
    const int left = in.size() - first;
    const int rounds = left >= g.size() * max_rounds ? max_rounds
                       : G::owns_warp                ? ceil_div(left, g.size())
                                      : ((left - 1) >> count_ones(g.size() - 1U)) + 1;
    const int start = first + chunk_position<1>(g, rounds, 0);
    const int reach = lesser(in.size() - start, rounds * g.lanes());
    // f(round, position, whether that is an item). A full load of a fixed shape gets a copy without
    // guards.
    const auto each_round = [&](const auto& f) {
      if (G::fixed_size > 0 && left >= g.size() * max_rounds) {
        each_slot<max_rounds>([&](int round) { f(round, start + round * g.lanes(), true); });
      } else {
        each_slot<max_rounds>([&](int round) {
          if (G::owns_warp || round < rounds)
            f(round, start + round * g.lanes(), round * g.lanes() < reach);
        });
      }
    };

    Items<T, max_rounds> x{};
    each_round([&](int round, int at, bool real) {
      if (real) x[round] = in[at];
    });
    unsigned chosen = 0;
    each_round([&](int round, int at, bool real) {
      chosen |= real && keep(at, x[round]) ? 1U << round : 0U;
    });
    // A part of a warp learns its count from the votes below.
    const int in_warp =
        G::owns_warp ? reduce_threads(g.own_lanes(), count_ones(chosen), Sum{}).value() : 0;
    if constexpr (G::one_warp) g.sync();
    const auto prefix =
        across_warps(g, Fold<int, Sum>(in_warp), g.lane() == 0, g.warps(), Sum{}, kept);
    if constexpr (!std::is_same_v<Link, Unlinked>) link(prefix.total.value());
    int before = prefix.before.value();
    each_round([&](int round, int at, bool real) {
      const bool own = (chosen >> round & 1U) != 0;
      const LaneMask votes = g.votes(own);
      if (Which == Emits::All ? real : own)
        emit(at, x[round], own, before + count_ones(votes & lanes_below));
      before += count_ones(votes);
    });
    kept = G::owns_warp ? prefix.total : Fold<int, Sum>(before);
    if constexpr (!std::is_same_v<Link, Unlinked>) break;  // a link is one load
  }
  return kept.value();
}

}  // namespace teamprim::detail::gpu
