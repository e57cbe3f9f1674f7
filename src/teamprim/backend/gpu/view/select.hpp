// Single-pass stream compaction, with decoupled look-back over the counts of kept items. A tile
// writes only once all tiles before it have read, so the output may start where the input does.
#pragma once

#include <teamprim/backend/common/view/selection.hpp>
#include <teamprim/backend/gpu/select.hpp>
#include <teamprim/backend/gpu/view/look_back.hpp>

namespace teamprim::detail::gpu {

template <class In, class Keep, class Emit, Gpu For = target_gpu>
struct SelectShape {
  using T = ItemOf<In>;
  static constexpr Tiling tiling = fit_tiling(
      For, tuning::view_select<T, is_span_v<In>, looks_left_v<Keep>, loads_flags_v<Keep>>,
      only_writes_v<Emit> ? size_v<T> : 0);
  static constexpr int rounds = tiling.items;
  static constexpr int tile = tiling.threads * rounds;
  // Items that only have to be written are compacted in scratch while the tiles before are still
  // counting.
  static constexpr bool staged = only_writes_v<Emit> && tile * size_v<T> <= tuning::slice_bytes;
  static constexpr int look_back_bytes =
      round_up<int>(LookBack<Index64, CountFormat>::kept_bytes, Arena::alignment);
  using Body = TeamBody<tiling.threads, 128, look_back_bytes + (staged ? tile * size_v<T> : 0),
                        staged ? tiling.teams : 0>;
};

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
  LookBack<Index64, CountFormat> look_back;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    prefetch_ahead(g, in, team, tile);
    if constexpr (loads_flags_v<Keep>) prefetch_ahead(g, keep.flags, team, tile);
    char* const kept = SelectBody::template kept<char>(g);
    const int number = look_back.tile_id(g, kept);
    const Index64 first = Index64{number} * tile;
    const int count = count_from(first, in.size(), tile);
    const auto keep_at = [&](int at, const T& item) { return keep(first + at, item); };
    Index64 earlier = 0;
    const auto link = [&](Index64 chosen) {
      earlier = look_back.before(g, kept, number, chosen, Sum{}, Fold<Index64, Sum>{}).value();
    };

    int own = 0;
    if constexpr (Shape::staged) {
      T* const staged = SelectBody::template kept<T>(g, Shape::look_back_bytes);
      const auto stage = [&](int /*at*/, const T& item, bool /*chosen*/, int before) {
        staged[before] = item;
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
          const T left = g.from_lane(g.lane() == warp_width - 1 ? last : item,
                                     (g.lane() - 1) & (warp_width - 1));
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
      for (int i = g.rank(); i < own; i += g.size()) emit(0, staged[i], true, earlier + i);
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

// Calls emit(position, item, kept, number kept before it) for the items with keep(position, item),
// or for all.
template <Emits Which, class Exec, class In, class Keep, class Emit, class Total>
void select_view(Runner<Exec>& runner, const In& in, const Keep& keep, const Emit& emit,
                 const Total& total, Placement placement = Placement::Apart) {
  using Body = SelectBody<Which, In, Keep, Emit, Total>;
  const Index64 tiles = tiles_for(in.size(), Body::tile);
  runner.teams("select", tiles,
               Body{{},
                    in,
                    keep,
                    emit,
                    total,
                    LookBack<Index64, CountFormat>(
                        runner, tiles,
                        placement == Placement::InPlace ? Ordering::AfterReads : Ordering::None)});
}

}  // namespace teamprim::detail::gpu
