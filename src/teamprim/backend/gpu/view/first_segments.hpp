// Finds the segments that begin in each tile of the items, and checks their offsets.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/search.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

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

// The segments that begin in each tile. For few tiles no kernel has listed them or checked the
// offsets, and each team does its share of both.
struct FirstSegments {
  static constexpr int bytes = 2 * size_v<Index64>;
  LongSpan<Index64> listed;
  int tiles;
  int tile;

  template <class Exec, class Offsets>
  static FirstSegments find(Runner<Exec>& runner, const LongSegments<Offsets>& segments,
                            Index64 tiles, int tile, int threads) {
    const bool few =
        tiles <= tuning::own_searches && segments.size() <= tiles * threads * tuning::own_checks;
    return {few && tiles > 0 ? LongSpan<Index64>{nullptr, 0}
                             : find_first_segments(runner, segments, tiles, tile),
            static_cast<int>(runner.countable(tiles)), tile};
  }

  // `room` is scratch of its own.
  template <class G, class Offsets>
  TEAMPRIM_DETAIL_FN LongRange of_tile(const G& g, const LongSegments<Offsets>& segments,
                                       int number, Index64* room) const {
    if (listed.size() > 0) return {listed[number], listed[number + 1]};
    const Index64 start = segments.begin(0) + Index64{number} * tile;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int end = g.warp(); end < 2; end += g.warps()) {
      const Index64 found = warp_partition_point(g, 0, segments.size(), [&](Index64 segment) {
        return segments.begin(segment) < start + end * tile;
      });
      if (g.lane() == 0) room[end] = found;
    }
    // The last warps are idle meanwhile.
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int at = (number + 1) * g.size() - 1 - g.rank(); at < segments.size();
         at += tiles * g.size())
      segments.check(at, segments.site);
    g.sync();
    return {room[0], room[1]};
  }
};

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

  template <class G, class F>
  TEAMPRIM_DETAIL_FN void each_begin(const G& g, const F& f) const {
    // A batch of loads pays only if a thread has several.
    if (searches() || steps() <= 2 * g.size())
      return each(g, [&](Index64 segment) { f(segments.begin(segment)); });
    g.share_items(reader(steps(), [&](int step) { return segments.begin(first + step); }),
                  [&](int /*step*/, Index64 begin) { f(begin); });
  }
};

}  // namespace teamprim::detail::gpu
