// How a tile learns the fold of the tiles before it.
//
// Where teams may wait for each other, by decoupled look-back within one kernel. Elsewhere by
// reduce-then-scan (Merrill and Grimshaw, "Parallel Scan for Stream Architectures", 2009):
//
// 1. Upsweep: a kernel writes each tile's total.
// 2. Spine: the totals are scanned, in the same way if they are many.
// 3. Downsweep: the kernel that would look back reads its prefix from the spine.
//
// That reads the input twice. Its order of operations depends on the length alone, so floats are
// repeatable here too.
#pragma once

#include <teamprim/backend/gpu/view/look_back.hpp>

namespace teamprim::detail::gpu {

// At least one, so that an empty input still gets its total written.
inline Index64 tiles_for(Index64 items, int tile) {
  return larger<Index64>(1, ceil_div(items, tile));
}

// Stands in for a LookBack, with its barriers.
template <class T>
struct Spine {
  static constexpr int kept_bytes = 0;
  static constexpr bool deals_tiles = false;
  const T* through;  // the fold through each tile but the last
  int count;
  int skipped = 0;  // tiles before those of this launch

  Spine part(int first, int length) const { return {through, length, first}; }

  TEAMPRIM_DETAIL_FN int tiles() const { return count; }
  template <class G>
  TEAMPRIM_DETAIL_FN int tile_id(const G& /*g*/, char* /*kept*/, int team) const {
    return team;
  }
  TEAMPRIM_DETAIL_FN bool may_collect_later(int /*tile*/) const { return false; }

  template <class G>
  TEAMPRIM_DETAIL_FN void publish(const G& /*g*/, int /*tile*/, const T& /*total*/) const {}
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> collect(const G& g, char* /*kept*/, int tile, const T& /*total*/,
                                         const Op& /*op*/, const Fold<T, Op>& seed) const {
    if (tiles() > 1) g.sync();
    return skipped + tile == 0 ? seed : Fold<T, Op>(through[skipped + tile - 1]);
  }
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> before(const G& g, char* kept, int tile, const T& total,
                                        const Op& op, const Fold<T, Op>& seed) const {
    return collect(g, kept, tile, total, op, seed);
  }
};

template <class T, class Format = RecordFormat<T>>
using Prefixes = std::conditional_t<has_team_progress, LookBack<T, Format>, Spine<T>>;

template <ScanKind Kind, class Exec, class In, class Out, class T, class Op, class Total>
void scan_view(Runner<Exec>& runner, const In& in, const Out& out, const Op& op,
               const Fold<T, Op>& seed, const Total& total);

// The spine over the totals of all tiles but the last.
template <class Exec, class T, class Op>
Spine<T> scan_spine(Runner<Exec>& runner, const LongSpan<T>& totals, const Op& op,
                    const Fold<T, Op>& seed) {
  if (totals.size() > 0)
    scan_view<ScanKind::Inclusive>(runner, totals, totals, op, seed, NoValues{});
  return {totals.data, static_cast<int>(totals.size() + 1)};
}

// upsweep(totals) gives the body that writes the total of tile t, as team t, to totals[t].
template <class Exec, class T, class Op, class Upsweep>
Prefixes<T> prefixes_of(Runner<Exec>& runner, Index64 tiles, [[maybe_unused]] const Op& op,
                        [[maybe_unused]] const Fold<T, Op>& seed,
                        [[maybe_unused]] const Upsweep& upsweep,
                        [[maybe_unused]] Ordering ordering = Ordering::None) {
  if constexpr (has_team_progress) {
    return LookBack<T>(runner, tiles, ordering);
  } else {
    const LongSpan<T> totals = runner.template take<T>(tiles - 1);
    runner.teams("upsweep", totals.size(), upsweep(totals));
    return scan_spine(runner, totals, op, seed);
  }
}

}  // namespace teamprim::detail::gpu
