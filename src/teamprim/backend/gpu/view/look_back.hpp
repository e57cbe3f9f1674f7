// Decoupled look-back (Merrill and Garland, "Single-pass Parallel Prefix Scan with Decoupled
// Look-back", 2016), in two levels so that floats are deterministic.
//
//   tile totals    [ 0 1 ... 31 ] [ 32 ... 63 ] [ 64 65 66 ...    66 scans 64 and 65 in a warp,
//   group totals         T0             T1                        and folds T1 onto P0,
//   group prefixes       P0        not yet known                  or takes P1 if that is there
//
// Invariant: a tile's prefix is the left fold of the totals of the groups before it, joined with a
// fixed tree over the earlier tiles of its own group. So it has the same bits whichever published
// prefix the tile happens to find. Tiles get their ids in the order in which teams start, so a tile
// waits only for teams that are running.
//
// 1. A tile publishes its total, and waits for the earlier totals of its group.
// 2. A group's last tile publishes the group's total.
// 3. Each tile polls the groups before its own, until it has a prefix and all totals after it.
// 4. A group's last tile publishes the group's prefix.
//
// In a segmented scan, nothing before a segment's head matters. A tile that finds one in its group
// looks no further.
#pragma once

#include <teamprim/backend/gpu/scan.hpp>
#include <teamprim/backend/gpu/view/record.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

// What a look-back orders beside its own records.
enum class Ordering { None, AfterReads };

inline Ordering ordering_for(Placement placement) {
  return placement == Placement::InPlace ? Ordering::AfterReads : Ordering::None;
}

template <class T>
inline constexpr bool may_restart_v = false;
template <class T>
inline constexpr bool may_restart_v<Segment<T, bool>> = true;

template <class T, class Format = RecordFormat<T>>
class LookBack {
  static constexpr int words = Format::size;
  static constexpr int group_tiles = narrowest_warp;  // one for each lane

 public:
  // The scratch that a team keeps for the look-back.
  static constexpr int kept_bytes = static_cast<int>(Arena::alignment) + size_v<T>;
  // Whether a team may ask for another tile.
  static constexpr bool deals_tiles = true;

  // With Ordering::AfterReads, a tile may overwrite what the tiles before it have read, once it has
  // collected.
  template <class Exec>
  LookBack(Runner<Exec>& runner, Index64 tiles, Ordering ordering = Ordering::None)
      : tiles_(tiles), fences_(ordering == Ordering::AfterReads) {
    static_assert(has_team_progress || sizeof(T) == 0);
    if (tiles <= 1) return;
    const auto records = runner.template take<std::uint64_t>(
        counter_room + (group_tiles + 2) * ceil_div(tiles, group_tiles) * words);
    clear_view(runner, records);
    records_ = records.data;
  }

  TEAMPRIM_DETAIL_FN int tiles() const { return static_cast<int>(tiles_); }

  // With a single tile, every id is 0.
  template <class G>
  TEAMPRIM_DETAIL_FN int tile_id(const G& g, char* kept, int /*team*/) const {
    return tiles_ <= 1 ? 0 : next_tile_id(g, records_, static_cast<int*>(static_cast<void*>(kept)));
  }

  // Publishes this tile's total, and returns `seed` folded with those of all tiles before it.
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> before(const G& g, char* kept, int tile, const T& total,
                                        const Op& op, const Fold<T, Op>& seed) const {
    publish(g, tile, total);
    return collect(g, kept, tile, total, op, seed);
  }

  // Whether no other tile waits for this one's `collect`, so that its team may take another tile
  // first.
  TEAMPRIM_DETAIL_FN bool may_collect_later(int tile) const {
    return tiles_ > 1 && !closes_group(tile);
  }

  // The two halves of `before`.
  template <class G>
  TEAMPRIM_DETAIL_FN void publish(const G& g, int tile, const T& total) const {
    if (tiles_ <= 1) return;
    if (fences_) g.sync();
    if (g.rank() != 0) return;
    if (fences_) fence_device();
    write(tile_total(tile), total);
  }
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> collect(const G& g, char* kept, int tile, const T& total,
                                         const Op& op, const Fold<T, Op>& seed) const {
    if (tiles_ <= 1) return seed;
    T* const result = static_cast<T*>(static_cast<void*>(kept + Arena::alignment));
    if (g.warp() == 0) {
      const Fold<T, Op> found = poll(g, tile, total, op, seed);
      if (g.lane() == 0) *result = found.value();
    }
    g.sync();
    return tile == 0 ? seed : Fold<T, Op>(*result);
  }

 private:
  static constexpr int counter_room = 16;  // a cache line of its own

  TEAMPRIM_DETAIL_FN static bool closes_group(int tile) {
    return tile % group_tiles == group_tiles - 1;
  }
  TEAMPRIM_DETAIL_FN std::uint64_t* tile_total(Index64 tile) const {
    return records_ + counter_room + tile * words;
  }
  TEAMPRIM_DETAIL_FN std::uint64_t* group_total(int group) const {
    return tile_total(round_up<Index64>(tiles_, group_tiles) + 2 * group);
  }
  TEAMPRIM_DETAIL_FN std::uint64_t* group_prefix(int group) const {
    return group_total(group) + words;
  }

  TEAMPRIM_DETAIL_FN static void write(std::uint64_t* to, const T& value) {
    Records<T, Format, 1>::write(to, value);
  }

  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> poll(const G& g, int tile, const T& total, const Op& op,
                                      const Fold<T, Op>& seed) const {
    const int group = tile / group_tiles;
    const int place = tile % group_tiles;
    const bool closes = closes_group(tile) && g.lane() == place;

    // Lane j looks at tile j of this group.
    Records<T, Format, 1> neighbour;
    int unneeded = 0;  // lanes up to the nearest head, which has all that is needed of them
    for (;; backoff(tuning::poll_pause)) {
      if (g.lane() < place && !neighbour.ready(0))
        neighbour.load(tile_total(tile - place + g.lane()));
      if constexpr (may_restart_v<T>)
        unneeded = bit_width(g.votes(neighbour.ready(0) && neighbour.value_or(0, total).heads));
      if (g.votes(g.lane() < place && !neighbour.ready(0)) >> unneeded == 0) break;
    }
    T own = neighbour.value_or(0, total);
    if constexpr (may_restart_v<T>) own.heads = own.heads || g.lane() < unneeded;
    const T upto = warp_scan(g, own, op, g.lane() <= place);
    if (unneeded > 0) {
      if (closes) write(group_total(group), upto);
      if (closes) write(group_prefix(group), upto);
      return Fold<T, Op>(g.from_lane(upto, place - 1));
    }
    // A record that stands for other tiles must pass on what theirs released.
    const auto pass_on = [&] {
      fence_device();
      g.sync_warp();
      if (closes) fence_device();
    };
    if (fences_ && closes_group(tile)) pass_on();
    if (closes) write(group_total(group), upto);

    // Then at the total and prefix of the j-th group back; before the first lies the seed. Every
    // running team reads these few records, so polling them any sooner would only delay their
    // writers.
    const int earlier = group - 1 - g.lane();
    Records<T, Format, 2> seen;
    int nearest = 0;
    for (;; backoff(tuning::poll_pause)) {
      if (earlier >= 0 && g.lane() < tuning::look_back_window) seen.load(group_total(earlier));
      const LaneMask prefixes = g.votes(earlier == -1 || seen.ready(1));
      const LaneMask nearer = (prefixes - 1) & ~prefixes;
      const LaneMask missing = g.votes(!seen.ready(0)) & nearer;
      nearest = count_ones(nearer);
      if (prefixes != 0 && missing == 0) break;
    }

    if (fences_) pass_on();
    const T prefix = g.from_lane(seen.value_or(1, total), nearest);
    const T totals = seen.value_or(0, total);
    Fold<T, Op> fold = nearest == group ? seed : Fold<T, Op>(prefix);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int lane = nearest - 1; lane >= 0; --lane) fold.add(op, g.from_lane(totals, lane));
    if (closes) {
      Fold<T, Op> through = fold;
      through.add(op, upto);
      write(group_prefix(group), through.value());
    }
    const T in_group = g.from_lane(upto, larger(place - 1, 0));
    if (place > 0) fold.add(op, in_group);
    return fold;
  }

  std::uint64_t* records_ = nullptr;
  Index64 tiles_;
  bool fences_;
};

}  // namespace teamprim::detail::gpu
