// Passes running totals from tile to tile within one kernel.
//
// Tiles form groups of 32. A tile scans the totals of its group in a fixed tree, and the groups' totals are folded from
// the left. Whichever earlier prefix a tile happens to find published, it therefore computes the same bits.
#pragma once

#include <teamprim/backend/cuda/scan.hpp>
#include <teamprim/backend/cuda/view/runner.hpp>

namespace teamprim::detail::cuda {

template <class T>
class Chain {
  // Each 32 bits of a value travel with their own "ready" bit, so no fence is needed, whatever the size.
  static constexpr int words = ceil_div(size_v<T>, 4);

 public:
  // The scratch that a team keeps for the chain.
  static constexpr int kept_bytes = static_cast<int>(Arena::alignment) + size_v<T>;

  template <class Exec>
  Chain(Runner<Exec>& run, Index64 tiles) : tiles_(tiles) {
    if (tiles <= 1) return;
    const auto records =
        run.template take<std::uint64_t>(ticket_room + (tiles + 2 * ceil_div(tiles, warp_width + 0)) * words);
    clear_view(run, records);
    records_ = records.data;
  }

  template <class G>
  TEAMPRIM_DETAIL_FN int ticket(const G& g, char* kept) const {
    return tiles_ <= 1 ? 0 : take_ticket(g, records_, static_cast<int*>(static_cast<void*>(kept)));
  }

  // Publishes this tile's total, and returns `seed` folded with those of all tiles before it.
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> before(const G& g, char* kept, int tile, const T& total, const Op& op,
                                        const Fold<T, Op>& seed) const {
    if (tiles_ <= 1) return seed;
    T* const result = static_cast<T*>(static_cast<void*>(kept + Arena::alignment));
    if (g.warp() == 0) {
      const Fold<T, Op> found = look_back(g, tile, total, op, seed);
      if (g.lane() == 0) *result = found.value();
    }
    g.sync();
    return tile == 0 ? seed : Fold<T, Op>(*result);
  }

 private:
  static constexpr int ticket_room = 16;  // a cache line of its own

  TEAMPRIM_DETAIL_FN std::uint64_t* tile_total(Index64 tile) const { return records_ + ticket_room + tile * words; }
  TEAMPRIM_DETAIL_FN std::uint64_t* group_total(int group) const { return tile_total(tiles_ + 2 * group); }
  TEAMPRIM_DETAIL_FN std::uint64_t* group_prefix(int group) const { return group_total(group) + words; }

  TEAMPRIM_DETAIL_FN static void write(std::uint64_t* record, const T& value) {
    Items<std::uint32_t, words> parts{};
    copy_bytes(parts, value);
    each_slot<words>([&](int i) { publish(record + i, std::uint64_t{1} << 32 | parts[i]); });
  }
  // Loading is apart from looking, so that several loads can be under way together.
  struct Seen {
    Items<std::uint64_t, words> record{};

    TEAMPRIM_DETAIL_FN void load(bool wanted, const std::uint64_t* from) {
      each_slot<words>([&](int i) {
        if (wanted) record[i] = load_published(from + i);
      });
    }
    TEAMPRIM_DETAIL_FN bool ready() const {
      std::uint64_t all = record[0];
      each_slot<words>([&](int i) { all &= record[i]; });
      return all >> 32 != 0;
    }
    TEAMPRIM_DETAIL_FN T value_or(T value) const {
      Items<std::uint32_t, words> parts;
      each_slot<words>([&](int i) { parts[i] = static_cast<std::uint32_t>(record[i]); });
      if (ready()) copy_bytes(value, parts);
      return value;
    }
  };

  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> look_back(const G& g, int tile, const T& total, const Op& op,
                                           const Fold<T, Op>& seed) const {
    const int group = tile / warp_width;
    const int place = tile % warp_width;
    const bool closes = place == warp_width - 1 && g.lane() == place;
    if (g.lane() == 0) write(tile_total(tile), total);

    // Lane j looks at tile j of this group, and at the j-th group back. Before the first group lies the seed.
    const int earlier = group - 1 - g.lane();
    const bool looks_back = earlier >= 0 && g.lane() < tuning::chain_window;
    Seen neighbour;
    Seen earlier_total;
    Seen earlier_prefix;
    T upto = total;
    int nearest = 0;
    for (bool has_group = false, has_earlier = false;; nap(tuning::poll_pause)) {
      neighbour.load(g.lane() < place && !neighbour.ready(), tile_total(tile - place + lesser(g.lane(), place)));
      earlier_total.load(looks_back && !has_earlier && !earlier_total.ready(), group_total(larger(earlier, 0)));
      earlier_prefix.load(looks_back && !has_earlier, group_prefix(larger(earlier, 0)));
      if (!has_group && g.votes(g.lane() < place && !neighbour.ready()) == 0) {
        has_group = true;
        upto = warp_scan(g, neighbour.value_or(total), op, g.lane() <= place, 1);
        if (closes) write(group_total(group), upto);
      }
      const unsigned prefixes = g.votes(earlier == -1 || earlier_prefix.ready());
      const unsigned nearer = (prefixes - 1) & ~prefixes;
      const unsigned missing = g.votes(!earlier_total.ready()) & nearer;
      nearest = count_ones(nearer);
      has_earlier = prefixes != 0 && missing == 0;
      if (has_group && has_earlier) break;
    }

    const T prefix = g.from_lane(earlier_prefix.value_or(total), nearest);
    const T totals = earlier_total.value_or(total);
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
};

// At least one, so that an empty input still gets its total written.
inline Index64 tiles_for(Index64 items, int tile) { return larger<Index64>(1, ceil_div(items, tile)); }

}  // namespace teamprim::detail::cuda
