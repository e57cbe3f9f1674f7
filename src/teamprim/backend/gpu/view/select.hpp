// Stream compaction, with the prefixes of prefixes.hpp over the counts of kept items.
//
// With decoupled look-back, a tile writes only once all tiles before it have read, so the output
// may start where the input does. With reduce-then-scan, the upsweep notes each answer of the
// predicate, which may be asked only once, and a selection in place goes in rounds, each from a
// copy of its part of the input.
#pragma once

#include <teamprim/backend/common/view/selection.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/select.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>

namespace teamprim::detail::gpu {

template <class In, class Keep, class Emit, Gpu For = target_gpu>
struct SelectShape {
  using T = ItemOf<In>;
  // Items that only have to be written are compacted in scratch while the tiles before are still
  // counting. Of keys whose values are yet to be read, it is their positions in the tile.
  static constexpr bool compacts = only_writes_v<Emit> || fetches_values_v<Emit>;
  using Staged = std::conditional_t<fetches_values_v<Emit>, std::uint16_t, T>;
  static constexpr Tiling tiling =
      fit_tiling(For,
                 tuning::view_select<T, is_span_v<In> || is_iota_v<In>, looks_left_v<Keep>,
                                     loads_flags_v<Keep>>,
                 compacts ? size_v<Staged> : 0);
  static constexpr int rounds = tiling.items;
  static constexpr int tile = tiling.threads * rounds;
  static constexpr bool staged = compacts && tile * size_v<Staged> <= tuning::slice_bytes;
  static constexpr int look_back_bytes =
      round_up<int>(Prefixes<Index64, CountFormat>::kept_bytes, Arena::alignment);
  using Body =
      TeamBody<tiling.threads, per_warp_bytes<int>(tiling.threads),
               look_back_bytes + (staged ? tile * size_v<Staged> : 0), staged ? tiling.teams : 0>;

  TEAMPRIM_DETAIL_FN static Staged to_stage([[maybe_unused]] int at,
                                            [[maybe_unused]] const T& item) {
    if constexpr (fetches_values_v<Emit>) {
      return static_cast<Staged>(at);
    } else {
      return item;
    }
  }
};

// Writes the listed items to out[first, ...). Each thread loads several before it stores the first.
template <class G, class In, class List, class Out>
TEAMPRIM_DETAIL_FN void copy_listed(const G& g, const In& in, const List& list, const Out& out,
                                    Index64 first) {
  constexpr int items = tuning::fetched_items<ItemOf<In>>;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int done = 0; done < list.size(); done += g.size() * items) {
    const int count = list.size() - done;
    Items<ItemOf<In>, items> x{};
    each_guarded<Striped, items>(g, count, [&](int i, int at) { x[i] = in[list[done + at]]; });
    each_guarded<Striped, items>(g, count,
                                 [&](int i, int at) { out.put(first + done + at, x[i]); });
  }
}

template <Emits Which, class In, class Keep, class Emit, class Total>
struct SelectBody : SelectShape<In, Keep, Emit>::Body {
  using T = ItemOf<In>;
  using Shape = SelectShape<In, Keep, Emit>;
  template <Gpu For>
  using On = typename SelectShape<In, Keep, Emit, For>::Body;
  static constexpr int tile = Shape::tile;
  In in;
  Keep keep;
  Emit emit;
  Total total;
  Prefixes<Index64, CountFormat> prefixes;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, in, team, tile);
    if constexpr (loads_flags_v<Keep>) prefetch_ahead(g, keep.flags, team, tile);
    char* const kept = SelectBody::template kept<char>(g);
    const int number = prefixes.tile_id(g, kept, team);
    const Index64 first = Index64{number} * tile;
    const int count = count_from(first, in.size(), tile);
    const auto keep_at = [&](int at, const T& item) { return keep(first + at, item); };
    Index64 earlier = 0;
    const auto link = [&](Index64 chosen) {
      earlier = prefixes.before(g, kept, number, chosen, Sum{}, Fold<Index64, Sum>{}).value();
    };

    int own = 0;
    if constexpr (Shape::staged) {
      using Staged = typename Shape::Staged;
      Staged* const staged = SelectBody::template kept<Staged>(g, Shape::look_back_bytes);
      const auto stage = [&](int at, const T& item, bool /*chosen*/, int before) {
        staged[before] = Shape::to_stage(at, item);
      };
      const auto one_load = [](int /*chosen*/) {};
      // With a constant count, full tiles lose all their guards.
      if (count != tile) {
        own = select_row<Emits::Kept, Shape::rounds>(g, in.window(first, count), keep_at, stage,
                                                     Placement::Apart, one_load);
      } else if constexpr (looks_left_v<Keep>) {
        // All lanes ask about their items round by round, so a shuffle brings the left neighbour.
        T last =
            in[larger<Index64>(first + chunk_position<1>(g, Shape::rounds, 0) - g.lane() - 1, 0)];
        const auto differs = [&](int at, const T& item) {
          if (g.lane() != warp_width() - 1) last = item;
          const T left = g.from_lane(last, (g.lane() - 1) & (warp_width() - 1));
          last = item;
          return (at == 0 && number == 0) || !keep.equal(left, item);
        };
        own = select_row<Emits::Kept, Shape::rounds>(g, in.window(first, tile), differs, stage,
                                                     Placement::Apart, one_load);
      } else {
        own = select_row<Emits::Kept, Shape::rounds>(g, in.window(first, tile), keep_at, stage,
                                                     Placement::Apart, one_load);
      }
      link(own);
      if (teams == 1) g.sync();
      if constexpr (fetches_values_v<Emit>) {
        const Zipped<In, decltype(emit.values)> pairs{in, emit.values};
        copy_listed(g, pairs.window(first, count), Span<Staged>{staged, own}, emit.out, earlier);
      } else {
        for (int i = g.rank(); i < own; i += g.size()) emit(0, staged[i], true, earlier + i);
      }
    } else {
      own = select_row<Which, Shape::rounds>(
          g, in.window(first, count), keep_at,
          [&](int at, const T& item, bool chosen, int before) {
            emit(first + at, item, chosen, earlier + before);
          },
          Placement::Apart, link);
    }
    if (number == teams - 1 && g.rank() == 0) total.put(0, earlier + own);
  }
};

// A predicate's answers. Bit k of a thread's word is for item k * Threads + rank of its tile.
template <int Threads, int Rounds>
struct Choices {
  using Bits = Word<ceil_pow2(ceil_div(Rounds, 8))>;
  static constexpr int tile = Threads * Rounds;
  LongSpan<Bits> words;

  template <class T>
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at, const T& /*item*/) const {
    const auto place = static_cast<std::uint64_t>(at);
    return (words[static_cast<Index64>(place / tile * Threads + place % Threads)] >>
                place % tile / Threads &
            1U) != 0;
  }
};

template <int Threads, int Rounds, class In, class Keep>
struct ChooseBody : TeamBody<Threads, per_warp_bytes<int>(Threads)> {
  using Chosen = Choices<Threads, Rounds>;
  In in;
  Keep keep;
  Chosen choices;
  LongSpan<Index64> counts;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = Index64{team} * Chosen::tile;
    const int count = count_from(first, in.size(), Chosen::tile);
    Items<ItemOf<In>, Rounds> x;
    load_direct<Striped>(g, in.window(first, count), x);
    unsigned chosen = 0;
    each_guarded<Striped, Rounds>(
        g, count, [&](int i, int at) { chosen |= keep(first + at, x[i]) ? 1U << i : 0U; });
    choices.words[Index64{team} * Threads + g.rank()] = static_cast<typename Chosen::Bits>(chosen);
    const int kept = reduce_threads(g, count_ones(chosen), Sum{}).value();
    if (g.rank() == 0 && team < counts.size()) counts[team] = kept;
  }
};

template <class T>
struct CopiedItem {
  const T* items;
  TEAMPRIM_DETAIL_FN T operator()(Index64 at) const { return items[at]; }
};

// A copy of an In, cut into the same tiles. Those of spans are larger than all others.
template <class In, class T>
auto tiled_like(T* copy, Index64 count) {
  if constexpr (is_span_v<In>) {
    return In{copy, count};
  } else {
    return detail::generated(count, CopiedItem<T>{copy});
  }
}

template <Emits Which, class Exec, class In, class Keep, class Emit, class Total>
void select_in_two_sweeps(Runner<Exec>& runner, const In& in, const Keep& keep, const Emit& emit,
                          const Total& total, [[maybe_unused]] Placement placement,
                          [[maybe_unused]] int least_round_bytes = tuning::least_copied_bytes) {
  constexpr Tiling tiling = SelectShape<In, IsFlagged, Emit>::tiling;
  using Choose = ChooseBody<tiling.threads, tiling.items, In, Keep>;
  using Chosen = typename Choose::Chosen;
  const Index64 tiles = tiles_for(in.size(), Chosen::tile);
  const Chosen choices{runner.template take<typename Chosen::Bits>(tiles * tiling.threads)};
  const auto counts = runner.template take<Index64>(tiles - 1);
  runner.teams("upsweep", tiles, Choose{{}, in, keep, choices, counts});
  const auto spine = scan_spine(runner, counts, Sum{}, Fold<Index64, Sum>{});
  using Body = SelectBody<Which, In, Chosen, Emit, Total>;
  static_assert(Body::tile == Chosen::tile);
  if constexpr (lies_in_memory_v<In> && only_writes_v<Emit>) {
    using Copy = decltype(gpu::tiled_like<In>(std::declval<ItemOf<In>*>(), 0));
    using FromCopy = SelectBody<Which, Copy, Chosen, Emit, Total>;
    static_assert(FromCopy::tile == Chosen::tile);
    if (placement == Placement::InPlace && tiles > 1) {
      const auto step = static_cast<int>(
          larger<Index64>(ceil_div(tiles, tuning::most_copied_rounds),
                          least_round_bytes / (Chosen::tile * size_v<ItemOf<In>>)));
      const auto copy =
          runner.template take<ItemOf<In>>(lesser(in.size(), Index64{step} * Chosen::tile));
      for (int first = 0; first < tiles; first += step) {
        const int count = count_from(first, tiles, step);
        const Index64 start = Index64{first} * Chosen::tile;
        const In part = in.sub(start, lesser(in.size() - start, copy.size()));
        const Chosen own{
            choices.words.sub(Index64{first} * tiling.threads, Index64{count} * tiling.threads)};
        copy_view(runner, "copy_input", copy, part);
        const Copy copied = gpu::tiled_like<In>(copy.data, part.size());
        runner.teams("select", count,
                     FromCopy{{}, copied, own, emit, total, spine.part(first, count)});
      }
      return;
    }
  }
  runner.teams("select", tiles, Body{{}, in, choices, emit, total, spine});
}

// Calls emit(position, item, kept, number kept before it) for the items with keep(position, item),
// or for all.
template <Emits Which, class Exec, class In, class Keep, class Emit, class Total>
void select_view(Runner<Exec>& runner, const In& in, const Keep& keep, const Emit& emit,
                 const Total& total, Placement placement = Placement::Apart) {
  if constexpr (has_team_progress) {
    using Body = SelectBody<Which, In, Keep, Emit, Total>;
    const Index64 tiles = tiles_for(in.size(), Body::tile);
    runner.teams("select", tiles,
                 Body{{}, in, keep, emit, total, {runner, tiles, ordering_for(placement)}});
  } else {
    select_in_two_sweeps<Which>(runner, in, keep, emit, total, placement);
  }
}

}  // namespace teamprim::detail::gpu
