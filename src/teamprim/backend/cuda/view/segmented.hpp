// Segmented scans and reductions. The teams share the items, not the segments, so any mix of lengths is balanced.
#pragma once

#include <teamprim/backend/cuda/view/runs.hpp>

namespace teamprim::detail::cuda {

// Tiles are counted from the first offset. Entry t is the first segment that begins in tile t or later.
template <class Offsets>
struct FirstSegment {
  LongSegments<Offsets> segments;
  int tile;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 number) const {
    return segments.first_from(segments.begin(0) + number * tile);
  }
};

template <class Exec, class Offsets>
Strip<Index64> find_first_segments(Runner<Exec>& run, const LongSegments<Offsets>& segments, Index64 tiles, int tile) {
  const Strip<Index64> firsts = run.template take<Index64>(tiles + 1);
  copy_view(run, "find_segments", firsts, generated(tiles + 1, FirstSegment<Offsets>{segments, tile}));
  return firsts;
}

// Kind Total gives one result per segment.
template <ScanKind Kind, class In, class Out, class Offsets, class T, class Op>
struct SegmentedBody : RunTileBody<size_v<T>, T, 4 * tuning::run_threads<size_v<T>>> {
  using Base = RunTileBody<size_v<T>, T, 4 * tuning::run_threads<size_v<T>>>;
  In in;
  Out out;
  LongSegments<Offsets> segments;
  Op op;
  Fold<T, Op> seed;
  Strip<Index64> firsts;
  Chain<LongSegment<T>> chain;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int /*team*/, int teams) const {
    constexpr int items = Base::items;
    char* const kept = Base::template kept<char>(g);
    unsigned* const marks = Base::template kept<unsigned>(g, Base::chain_bytes);
    marks[g.rank()] = 0;
    const Index64 origin = segments.begin(0);
    const Index64 end = segments.begin(segments.size());
    if (teams == 1) g.sync();
    const int number = chain.ticket(g, kept);
    const Index64 first = origin + Index64{number} * Base::tile;
    const int count = count_from(first, end, Base::tile);
    const Index64 own_first = firsts[number];
    const Index64 own_end = number == teams - 1 ? segments.size() : firsts[number + 1];

    Items<T, items> x;
    load_converted(g, in.window(lesser(first, end), count), x);
    for (Index64 segment = own_first + g.rank(); segment < own_end; segment += g.size()) {
      const Index64 begin = segments.begin(segment);
      if (segments.begin(segment + 1) <= begin) {
        if constexpr (Kind == ScanKind::Total) out.put(segment, seed.value());
      } else if (const Index64 at = begin - first; at >= 0 && at < count) {
        fetch_or(marks + static_cast<int>(at) / items, 1U << static_cast<int>(at) % items);
      }
    }
    if (count == 0) return;  // and no later tile has items either
    g.sync();
    const unsigned heads = marks[g.rank()] | (number == 0 && g.rank() == 0 ? 1U : 0U);
    if (Kind != ScanKind::Total && seed.started()) {
      each_slot<items>([&](int i) {
        if ((heads >> i & 1U) != 0) x[i] = static_cast<T>(op(seed.value(), x[i]));
      });
    }
    Items<T, items> results = x;
    chained_runs(g, chain, kept, number, x, heads, count, op, [&](int i, bool head, const T& before, const T& upto) {
      results[i] = Kind != ScanKind::Exclusive ? upto : head ? seed.value() : before;
    });

    if constexpr (Kind == ScanKind::Total) {
      const SharedItems<T, items> scanned(g.scratch());
      scanned.put_block(g.rank(), results);
      g.sync();
      // The segment before the first may end here too.
      for (Index64 segment = larger<Index64>(own_first - 1, 0) + g.rank(); segment < own_end; segment += g.size()) {
        const Index64 stop = segments.begin(segment + 1);
        if (stop <= first || stop > first + count || stop <= segments.begin(segment)) continue;
        out.put(segment, static_cast<T>(op(seed.value(), scanned[static_cast<int>(stop - first) - 1])));
      }
    } else {
      store_items<Access::Transpose, Blocked>(g, out.window(first, count), results);
    }
  }
};

template <ScanKind Kind, class Exec, class In, class Out, class Offsets, class T, class Op>
void segmented_view(Runner<Exec>& run, const In& in, const Out& out, const LongSegments<Offsets>& segments,
                    const Op& op, const Fold<T, Op>& seed) {
  using Body = SegmentedBody<Kind, In, Out, Offsets, T, Op>;
  const Index64 tiles = tiles_for(in.size(), Body::tile);
  const Strip<Index64> firsts = find_first_segments(run, segments, tiles, Body::tile);
  run.teams("segments", tiles, Body{{}, in, out, segments, op, seed, firsts, Chain<LongSegment<T>>(run, tiles)});
}

}  // namespace teamprim::detail::cuda
