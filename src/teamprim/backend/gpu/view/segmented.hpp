// Segmented scans and reductions. The teams share the items, not the segments, so any mix of
// lengths is balanced.
#pragma once

#include <teamprim/backend/gpu/search.hpp>
#include <teamprim/backend/gpu/view/runs.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>

namespace teamprim::detail::gpu {

// Tiles are counted from the first offset. The first teams find, for each tile t, the first segment
// that begins in it or later. Those searches wait for memory, and meanwhile the other teams check
// the offsets and call on_empty(segment).
template <class Offsets, class OnEmpty>
struct FindSegmentsBody : TeamBody<256> {
  static constexpr int rounds = 8;
  static constexpr int checked = threads * rounds;
  LongSegments<Offsets> segments;
  LongSpan<Index64> firsts;
  int tile;
  int searchers;
  OnEmpty on_empty;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    if (team < searchers) {
      search(g, team);
      return;
    }
    const Index64 first = Index64{team - searchers} * checked;
    const int count = count_from(first, segments.size(), checked);
    if constexpr (has_gaps_v<Offsets>) {
      g.share(count, [&](int at) {
        if (segments.check(first + at, segments.site)) on_empty(first + at);
      });
    } else {
      Items<ItemOf<Offsets>, rounds> begins;
      Items<ItemOf<Offsets>, rounds> ends;
      load_direct<Striped>(g, segments.offsets.window(first, count), begins);
      load_direct<Striped>(g, segments.offsets.window(first + 1, count), ends);
      each_guarded<Striped, rounds>(g, count, [&](int i, int at) {
        if (segments.check(first + at, static_cast<Index64>(begins[i]),
                           static_cast<Index64>(ends[i]), segments.site))
          on_empty(first + at);
      });
    }
  }

  // The searches of a team.
  TEAMPRIM_DETAIL_FN static int share_of(Index64 searches) {
    return searches <= tuning::warp_searches ? threads / widest_warp : threads;
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void search(const G& g, int team) const {
    const int share = share_of(firsts.size());
    const int own = share == threads ? g.rank() : g.warp();
    const Index64 number = Index64{team} * share + own;
    if (own >= share || number >= firsts.size()) return;
    const Index64 item = segments.begin(0) + number * tile;
    if (share == threads) {
      firsts[number] = segments.first_from(item);
    } else {
      const Index64 found = warp_partition_point(
          g, 0, segments.size(), [&](Index64 segment) { return segments.begin(segment) < item; });
      if (g.lane() == 0) firsts[number] = found;
    }
  }
};

struct Ignore {
  TEAMPRIM_DETAIL_FN void operator()(Index64 /*segment*/) const {}
};

template <class Exec, class Offsets, class OnEmpty = Ignore>
LongSpan<Index64> find_first_segments(Runner<Exec>& runner, const LongSegments<Offsets>& segments,
                                      Index64 tiles, int tile, const OnEmpty& on_empty = {}) {
  using Body = FindSegmentsBody<Offsets, OnEmpty>;
  const LongSpan<Index64> firsts = runner.template take<Index64>(tiles + 1);
  const auto searchers = static_cast<int>(ceil_div(firsts.size(), Body::share_of(firsts.size())));
  runner.teams("find_segments", searchers + ceil_div(segments.size(), Body::checked),
               Body{{}, segments, firsts, tile, searchers, on_empty});
  return firsts;
}

// Goes through the segments [first, end), which begin among `count` items from `item` on. If they
// far outnumber those, most are empty, and it searches for the one that begins at each item
// instead.
template <class Offsets>
struct SegmentWalk {
  const LongSegments<Offsets>& segments;
  Index64 first;
  Index64 end;
  Index64 item;
  int count;

  TEAMPRIM_DETAIL_FN bool searches() const { return end - first > 4 * count; }
  TEAMPRIM_DETAIL_FN int steps() const {
    return searches() ? count : static_cast<int>(larger<Index64>(end - first, 0));
  }
  // A segment, perhaps an empty one, or -1. None comes twice.
  TEAMPRIM_DETAIL_FN Index64 operator[](int step) const {
    if (!searches()) return first + step;
    const Index64 last =
        partition_point(first, end,
                        [&](Index64 segment) { return segments.begin(segment) <= item + step; }) -
        1;
    return last >= first && segments.begin(last) == item + step ? last : -1;
  }
  template <class G, class F>
  TEAMPRIM_DETAIL_FN void each(const G& g, const F& f) const {
    g.share(steps(), [&](int step) {
      if (const Index64 segment = (*this)[step]; segment >= 0) f(segment);
    });
  }
};

template <class T, bool InMemory = false>
struct SegmentShape {
  static constexpr int threads = tuning::run_threads<size_v<T>>;
  static constexpr int items = tuning::run_items<size_v<T>>;
  static constexpr int tile = threads * items;
  // After the look-back's scratch comes a word of head bits per thread.
  static constexpr int look_back_bytes = round_up(Prefixes<Segment<T, bool>>::kept_bytes, 16);
  using Body = TeamBody<threads, larger(tile* size_v<T>, per_warp_bytes<Segment<T>>(threads)),
                        look_back_bytes + threads * size_v<unsigned>,
                        tuning::run_teams<size_v<T>, InMemory>>;
};

// What the two kernels share: a team's tile, and the heads of the segments in it.
template <class In, class Offsets, class T>
struct SegmentTileBody : SegmentShape<T, is_span_v<In>>::Body {
  static constexpr int items = SegmentShape<T>::items;
  static constexpr int tile = SegmentShape<T>::tile;
  using Registers = Items<T, items>;
  In in;
  LongSegments<Offsets> segments;
  LongSpan<Index64> firsts;

  TEAMPRIM_DETAIL_FN SegmentWalk<Offsets> place_of(int number) const {
    const Index64 end = segments.begin(segments.size());
    const Index64 item = segments.begin(0) + Index64{number} * tile;
    return {segments, firsts[number], firsts[number + 1], lesser(item, end),
            count_from(item, end, tile)};
  }

  // Returns this thread's heads as bits.
  template <class G>
  TEAMPRIM_DETAIL_FN unsigned load(const G& g, const SegmentWalk<Offsets>& place,
                                   Registers& x) const {
    unsigned* const marks =
        SegmentTileBody::template kept<unsigned>(g, SegmentShape<T>::look_back_bytes);
    marks[g.rank()] = 0;
    g.sync();
    load_converted(g, in.window(place.item, place.count), x);
    place.each(g, [&](Index64 segment) {
      // An empty segment marks the head of the next one.
      const auto at = static_cast<std::uint64_t>(segments.begin(segment) - place.item);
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
    const auto place = this->place_of(team);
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
    const auto place = this->place_of(number);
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
    const auto place = this->place_of(number);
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

// Kind Total gives one result per segment.
template <ScanKind Kind, class Exec, class In, class Out, class Offsets, class T, class Op>
void segmented_view(Runner<Exec>& runner, const In& in, const Out& out,
                    const LongSegments<Offsets>& segments, const Op& op, const Fold<T, Op>& seed) {
  using Tiles = SegmentTileBody<In, Offsets, T>;
  const Index64 count = tiles_for(in.size(), Tiles::tile);
  const auto tiles_with = [&](const auto& on_empty) {
    return Tiles{
        {}, in, segments, find_first_segments(runner, segments, count, Tiles::tile, on_empty)};
  };
  if constexpr (Kind == ScanKind::Total) {
    const Tiles tiles = tiles_with(PutInit<Out, T>{out, seed.value()});
    const auto tails = runner.template take<Segment<T, bool>>(count);
    const auto ends = runner.template take<SegmentEnd<T>>(count);
    runner.teams("segments", count,
                 SegmentedReduceBody<In, Out, Offsets, T, Op>{tiles, out, op, seed, tails, ends});
    if (count == 1) return;
    scan_view<ScanKind::Inclusive>(
        runner, detail::generated(count - 1, TailOf<T>{tails}),
        detail::consumed(count - 1, FinishCrossing<Out, T, Op>{out, op, seed, ends}),
        Segmented<Op>{op}, Fold<Segment<T, bool>, Segmented<Op>>{}, NoValues{});
  } else {
    const Tiles tiles = tiles_with(Ignore{});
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
