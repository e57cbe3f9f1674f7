// Segmented scans and reductions. The teams share the items, not the segments, so any mix of
// lengths is balanced.
#pragma once

#include <teamprim/backend/gpu/view/first_segments.hpp>
#include <teamprim/backend/gpu/view/runs.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>
#include <teamprim/backend/gpu/view/segments_by_warps.hpp>

namespace teamprim::detail::gpu {

template <class T, bool InMemory = false>
struct SegmentShape {
  static constexpr int threads = tuning::run_threads<size_v<T>>;
  static constexpr int items = tuning::run_items<size_v<T>>;
  static constexpr int tile = threads * items;
  // After the look-back's scratch comes that of FirstSegments, and a word of head bits per thread.
  static constexpr int firsts_at = round_up(Prefixes<Segment<T, bool>>::kept_bytes, 16);
  static constexpr int marks_at = firsts_at + FirstSegments::bytes;
  using Body =
      TeamBody<threads, larger(tile* size_v<T>, per_warp_bytes<Segment<T>>(threads)),
               marks_at + threads * size_v<unsigned>, tuning::run_teams<size_v<T>, InMemory>>;
};

// What the two kernels share: a team's tile, and the heads of the segments in it.
template <class In, class Offsets, class T>
struct SegmentTileBody : SegmentShape<T, is_span_v<In>>::Body {
  static constexpr int items = SegmentShape<T>::items;
  static constexpr int tile = SegmentShape<T>::tile;
  using Registers = Items<T, items>;
  In in;
  LongSegments<Offsets> segments;
  FirstSegments firsts;

  template <class G>
  TEAMPRIM_DETAIL_FN SegmentWalk<Offsets> find_place(const G& g, int number) const {
    auto* const room = SegmentTileBody::template kept<Index64>(g, SegmentShape<T>::firsts_at);
    return place_of(number, firsts.of_tile(g, segments, number, room));
  }
  TEAMPRIM_DETAIL_FN SegmentWalk<Offsets> place_of(int number, LongRange begun) const {
    const Index64 end = segments.begin(segments.size());
    const Index64 item = segments.begin(0) + Index64{number} * tile;
    return {segments, begun.begin, begun.end, lesser(item, end), count_from(item, end, tile)};
  }

  // Returns this thread's heads as bits.
  template <class G>
  TEAMPRIM_DETAIL_FN unsigned load(const G& g, const SegmentWalk<Offsets>& place,
                                   Registers& x) const {
    unsigned* const marks = SegmentTileBody::template kept<unsigned>(g, SegmentShape<T>::marks_at);
    marks[g.rank()] = 0;
    g.sync();
    load_converted(g, in.window(place.item, place.count), x);
    place.each_begin(g, [&](Index64 begin) {
      // An empty segment marks the head of the next one.
      const auto at = static_cast<std::uint64_t>(begin - place.item);
      if (at < static_cast<std::uint64_t>(place.count))
        fetch_or(marks + at / items, 1U << at % items);
    });
    g.sync();
    return marks[g.rank()];
  }

  // The same for a scan, whose segments start from the seed.
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN unsigned load_seeded(const G& g, int number, const SegmentWalk<Offsets>& place,
                                          const Op& op, const Fold<T, Op>& seed,
                                          Registers& x) const {
    const unsigned heads = load(g, place, x) | (number == 0 && g.rank() == 0 ? 1U : 0U);
    seed_heads(x, heads, op, seed);
    return heads;
  }
};

template <class In, class Offsets, class T, class Op, class Totals>
struct SegmentTotalsBody : SegmentTileBody<In, Offsets, T> {
  Op op;
  Fold<T, Op> seed;
  Totals totals;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const auto place = this->find_place(g, team);
    typename SegmentTotalsBody::Registers x{};
    // A tile behind the last segment counts as a head, so that no operator sees its total.
    Segment<T> own{x[0], 1};
    if (place.count > 0) {
      const unsigned heads = this->load_seeded(g, team, place, op, seed, x);
      own = last_run_of_tile(g, x, heads, place.count, op);
    }
    if (g.rank() == 0) totals[team] = {own.value, own.heads > 0};
  }
};

template <ScanKind Kind, class In, class Out, class Offsets, class T, class Op>
struct SegmentedScanBody : SegmentTileBody<In, Offsets, T> {
  using Tiles = SegmentTileBody<In, Offsets, T>;
  Out out;
  Op op;
  Fold<T, Op> seed;
  Prefixes<Segment<T, bool>> prefixes;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    prefetch_ahead(g, this->in, team, Tiles::tile);
    char* const kept = Tiles::template kept<char>(g);
    const int number = prefixes.tile_id(g, kept, team);
    const auto place = this->find_place(g, number);
    if (place.count == 0) return;  // and no later tile has items either
    typename Tiles::Registers x;
    const unsigned heads = this->load_seeded(g, number, place, op, seed, x);
    scan_linked_runs<Kind>(g, x, heads, place.count, op, seed, prefixes, kept, number);
    store_items<Access::Transpose, Blocked>(g, out.window(place.item, place.count), x);
  }
};

// The end of a segment that began in an earlier tile.
template <class T>
struct SegmentEnd {
  Index64 segment;  // -1 if none ends in the tile
  T value;
};

// Teams do not wait for each other. Each finishes the segments that lie within its tile, and leaves
// what crosses its two edges to a scan over the tiles.
template <class In, class Out, class Offsets, class T, class Op>
struct SegmentedReduceBody : SegmentTileBody<In, Offsets, T> {
  using Tiles = SegmentTileBody<In, Offsets, T>;
  Out out;
  Op op;
  Fold<T, Op> seed;
  LongSpan<Segment<T, bool>> tails;
  LongSpan<SegmentEnd<T>> ends;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int number, int /*teams*/) const {
    const auto place =
        this->place_of(number, {this->firsts.listed[number], this->firsts.listed[number + 1]});
    typename Tiles::Registers x;
    const unsigned heads = this->load(g, place, x);
    const bool restarts = g.any(heads != 0);
    if (place.count > 0) {
      scan_runs_of_tile(
          g, x, heads, place.count, op, Unlinked{},
          [&](int i, bool /*head*/, const T& /*before*/, const T& upto) { x[i] = upto; });
    }
    const SharedItems<T, Tiles::items> scanned(g.scratch());
    scanned.put_block(g.rank(), x);
    g.sync();
    // The position of a segment's last item, if it is in this tile.
    const auto last_of = [&](Index64 segment) {
      const Index64 last = this->segments.begin(segment + 1) - 1;
      return last >= larger(place.item, this->segments.begin(segment)) &&
                     last - place.item < place.count
                 ? static_cast<int>(last - place.item)
                 : -1;
    };
    place.each(g, [&](Index64 segment) {
      if (const int last = last_of(segment); last >= 0)
        out.put(segment, static_cast<T>(op(seed.value(), scanned[last])));
    });
    if (g.rank() == g.size() - 1) {
      const int last = place.first > 0 ? last_of(place.first - 1) : -1;
      ends[number] = {last >= 0 ? place.first - 1 : -1, scanned[larger(last, 0)]};
      tails[number] = {scanned[larger(place.count - 1, 0)],
                       restarts || place.count == 0 || number == 0};
    }
  }
};

// Member by member: a scan of the array itself would load its padding too, which nothing has
// written.
template <class T>
struct TailOf {
  LongSpan<Segment<T, bool>> tails;
  TEAMPRIM_DETAIL_FN Segment<T, bool> operator()(Index64 tile) const {
    return {tails[tile].value, tails[tile].heads};
  }
};

template <class Out, class T, class Op>
struct FinishCrossing {
  Out out;
  Op op;
  Fold<T, Op> seed;
  LongSpan<SegmentEnd<T>> ends;

  TEAMPRIM_DETAIL_FN void operator()(Index64 tile, const Segment<T, bool>& upto) const {
    const SegmentEnd<T>& end = ends[tile + 1];
    if (end.segment >= 0)
      out.put(end.segment,
              static_cast<T>(op(seed.value(), static_cast<T>(op(upto.value, end.value)))));
  }
};

template <class Out, class T>
struct PutInit {
  Out out;
  T init;
  TEAMPRIM_DETAIL_FN void operator()(Index64 segment) const { out.put(segment, init); }
};

template <class Exec, class In, class Out, class Offsets, class T, class Op>
void reduce_by_tiles(Runner<Exec>& runner, const In& in, const Out& out,
                     const LongSegments<Offsets>& segments, const Op& op, const Fold<T, Op>& seed) {
  using Tiles = SegmentTileBody<In, Offsets, T>;
  const Index64 count = tiles_for(in.size(), Tiles::tile);
  const auto firsts =
      find_first_segments(runner, segments, count, Tiles::tile, PutInit<Out, T>{out, seed.value()});
  const Tiles tiles{{}, in, segments, {firsts, static_cast<int>(count), Tiles::tile}};
  const auto tails = runner.template take<Segment<T, bool>>(count);
  const auto ends = runner.template take<SegmentEnd<T>>(count);
  runner.teams("segments", count,
               SegmentedReduceBody<In, Out, Offsets, T, Op>{tiles, out, op, seed, tails, ends});
  if (count == 1) return;
  scan_view<ScanKind::Inclusive>(
      runner, detail::generated(count - 1, TailOf<T>{tails}),
      detail::consumed(count - 1, FinishCrossing<Out, T, Op>{out, op, seed, ends}),
      Segmented<Op>{op}, Fold<Segment<T, bool>, Segmented<Op>>{}, NoValues{});
}

// Kind Total gives one result per segment.
template <ScanKind Kind, class Exec, class In, class Out, class Offsets, class T, class Op>
void segmented_view(Runner<Exec>& runner, const In& in, const Out& out,
                    const LongSegments<Offsets>& segments, const Op& op, const Fold<T, Op>& seed) {
  if constexpr (Kind == ScanKind::Total) {
    if (suits_warps<T>(in.size(), segments.size())) {
      reduce_by_warps(runner, in, out, segments, op, seed);
    } else {
      reduce_by_tiles(runner, in, out, segments, op, seed);
    }
  } else {
    using Tiles = SegmentTileBody<In, Offsets, T>;
    const Index64 count = tiles_for(in.size(), Tiles::tile);
    const Tiles tiles{{},
                      in,
                      segments,
                      FirstSegments::find(runner, segments, count, Tiles::tile, Tiles::threads)};
    const auto prefixes = prefixes_of(
        runner, count, Segmented<Op>{op}, Fold<Segment<T, bool>, Segmented<Op>>{},
        [&](auto totals) {
          return SegmentTotalsBody<In, Offsets, T, Op, decltype(totals)>{tiles, op, seed, totals};
        });
    runner.teams("segments", count,
                 SegmentedScanBody<Kind, In, Out, Offsets, T, Op>{tiles, out, op, seed, prefixes});
  }
}

}  // namespace teamprim::detail::gpu
