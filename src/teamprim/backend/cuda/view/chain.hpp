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
  // Leaves `value` alone unless the record is ready.
  TEAMPRIM_DETAIL_FN static bool read(const std::uint64_t* record, T& value) {
    Items<std::uint32_t, words> parts;
    std::uint64_t all = ~std::uint64_t{0};
    each_slot<words>([&](int i) {
      const std::uint64_t word = load_published(record + i);
      parts[i] = static_cast<std::uint32_t>(word);
      all &= word;
    });
    if (all >> 32 != 0) copy_bytes(value, parts);
    return all >> 32 != 0;
  }

  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> look_back(const G& g, int tile, const T& total, const Op& op,
                                           const Fold<T, Op>& seed) const {
    const int group = tile / warp_width;
    const int place = tile % warp_width;
    const bool closes = place == warp_width - 1 && g.lane() == place;
    if (g.lane() == 0) write(tile_total(tile), total);

    T x = total;
    for (bool ready = g.lane() >= place;; nap(tuning::poll_pause)) {
      ready = ready || read(tile_total(tile - place + g.lane()), x);
      if (g.votes(!ready) == 0) break;
    }
    const T upto = warp_scan(g, x, op, g.lane() <= place, 1);
    if (closes) write(group_total(group), upto);

    Fold<T, Op> fold = groups_before(g, group, total, op, seed);
    if (closes) {
      Fold<T, Op> through = fold;
      through.add(op, upto);
      write(group_prefix(group), through.value());
    }
    const T in_group = g.from_lane(upto, larger(place - 1, 0));
    if (place > 0) fold.add(op, in_group);
    return fold;
  }

  // Lane j looks at the j-th group back. Before the first lies the seed.
  template <class G, class Op>
  TEAMPRIM_DETAIL_FN Fold<T, Op> groups_before(const G& g, int group, T any, const Op& op,
                                               const Fold<T, Op>& seed) const {
    const int own = group - 1 - g.lane();
    T total = any;
    T prefix = any;
    int nearest = 0;
    for (;; nap(tuning::poll_pause)) {
      const bool looks = own >= 0 && g.lane() < tuning::chain_window;
      const bool has_total = looks && read(group_total(own), total);
      const unsigned prefixes = g.votes(looks ? read(group_prefix(own), prefix) : own == -1);
      const unsigned nearer = (prefixes - 1) & ~prefixes;
      const unsigned missing = g.votes(!has_total) & nearer;
      nearest = count_ones(nearer);
      if (prefixes != 0 && missing == 0) break;
    }
    const T found = g.from_lane(prefix, nearest);
    Fold<T, Op> fold = nearest == group ? seed : Fold<T, Op>(found);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int lane = nearest - 1; lane >= 0; --lane) fold.add(op, g.from_lane(total, lane));
    return fold;
  }

  std::uint64_t* records_ = nullptr;
  Index64 tiles_;
};

// At least one, so that an empty input still gets its total written.
inline Index64 tiles_for(Index64 items, int tile) { return larger<Index64>(1, ceil_div(items, tile)); }

}  // namespace teamprim::detail::cuda
