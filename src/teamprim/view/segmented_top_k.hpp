// The beginning of each segment's argsort, as the rows of a table.
//
// For a small k, in three steps that keep the work balanced for any mix of lengths:
// 1. A warp searches each short segment, the shortest by a tournament. If they are few and not
//    that short, a team does.
// 2. A long segment is cut into pieces, and a team picks the first k of each.
// 3. A team searches each long segment's candidates. They lie in the order of their pieces, so ties
//    still go to the lower position.
// For a large k it is a segmented sort of a copy. The host takes quickselect in between.
#pragma once

#include <teamprim/backend/gpu/tournament.hpp>
#include <teamprim/view/for_each.hpp>
#include <teamprim/view/table.hpp>

namespace teamprim {
namespace detail {

template <class Keys, class Offsets, class Index, class Order>
struct SegmentSearch {
  using Key = ItemOf<Keys>;
  static constexpr int entries = clamped(4096 / size_v<Ranked<Key>>, 4, 256);
  static constexpr int bytes = static_cast<int>(candidate_bytes<Key>(entries));
  // A segment's last piece also takes the rest. So pieces start at least this far apart, and
  // start / piece_size numbers them.
  static constexpr int piece_size = 2048;
  Keys keys;
  LongSegments<Offsets> segments;
  Table<Index> table;
  Order order;
  LongSpan<Key> candidate_keys;
  LongSpan<Index> candidates;
  int* has_long;  // a flag that spares a search for each piece, or null

  struct Cut {
    Index64 segment, begin, length;
    TEAMPRIM_DETAIL_FN Index64 pieces() const { return length / piece_size; }
    TEAMPRIM_DETAIL_FN bool is_long() const { return pieces() >= 2; }
  };

  TEAMPRIM_DETAIL_FN int k() const { return static_cast<int>(table.width); }
  TEAMPRIM_DETAIL_FN Cut cut(Index64 segment) const {
    const Index64 begin = segments.begin(segment);
    return {segment, begin, larger<Index64>(0, segments.end(segment) - begin)};
  }
  // A piece covers the last position of the range that it starts in.
  TEAMPRIM_DETAIL_FN Cut cut_with_piece(Index64 number) const {
    return cut(segments.holding((number + 1) * piece_size - 1));
  }

  template <class G, class Row, class Emit>
  TEAMPRIM_DETAIL_FN void search(const G& g, char* scratch, const Row& row,
                                 const Emit& emit) const {
    top_few(g, RowScratch::at_level0(scratch, bytes), row, lesser(k(), row.size()), emit, order);
  }
};

template <class Search>
struct SearchShortSegments : Search {
  int rows_per_group;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    const auto& all = this->segments;
    const Index64 first = Index64{part} * rows_per_group;
    const int rows = count_from(first, all.size(), rows_per_group);
    g.share(rows, [&](int i) { all.check(first + i, all.site); });
    unsigned undone = ~0U;
    if constexpr (gpu::plays_tournaments_v<G, typename Search::Key, decltype(this->order)>) {
      const auto own = this->cut(first + lesser(g.rank(), rows - 1));
      undone = gpu::play_tournaments(g, this->keys, {own.begin, own.begin + own.length},
                                     this->table, first, rows, this->order);
      if (undone == 0) return;
    }
    if constexpr (!std::is_same_v<G, host::Group>) {
      const Index64 begin = all.begin(first);
      const int ahead = count_from(begin, all.begin(first + rows), Search::piece_size * 2);
      gpu::prefetch_ahead(g, this->keys.sub(begin, ahead), 0, ahead, 0);
    }
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = 0; i < rows && undone != 0; ++i, undone >>= 1) {
      if ((undone & 1) == 0) continue;
      const auto own = this->cut(first + i);
      if (own.is_long()) {
        if (this->has_long != nullptr && g.rank() == 0) Kokkos::atomic_fetch_max(this->has_long, 1);
        continue;
      }
      this->search(g, scratch, this->keys.window(own.begin, static_cast<int>(own.length)),
                   [&](int place, const auto& entry) {
                     this->table.put(own.segment, place, own.begin + entry.position);
                   });
    }
  }
};

// Calls Step for every piece, unless no segment is long.
template <class Step>
struct EachPiece : Step {
  Index64 pieces;
  int groups;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    if (this->has_long != nullptr && *this->has_long == 0) return;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 number = part; number < pieces; number += groups)
      Step::operator()(g, scratch, static_cast<int>(number));
  }
};

template <class Search>
struct SearchPieces : Search {
  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int number) const {
    const auto own = this->cut_with_piece(number);
    const Index64 piece = number - own.begin / Search::piece_size;
    if (!own.is_long() || piece < 0 || piece >= own.pieces()) return;
    const Index64 before = piece * Search::piece_size;
    const Index64 length = piece + 1 < own.pieces() ? Search::piece_size : own.length - before;
    const Index64 first = own.begin + before;
    this->search(g, scratch, this->keys.window(first, static_cast<int>(length)),
                 [&](int place, const auto& entry) {
                   const Index64 at = Index64{number} * this->k() + place;
                   this->candidate_keys.put(at, entry.key);
                   this->candidates.put(at, first + entry.position);
                 });
  }
};

template <class Search>
struct SearchCandidates : Search {
  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int number) const {
    const auto own = this->cut_with_piece(number);
    if (!own.is_long() || own.begin / Search::piece_size != number) return;
    const Index64 first = Index64{number} * this->k();
    const auto count = static_cast<int>(own.pieces() * this->k());
    this->search(g, scratch, this->candidate_keys.window(first, count),
                 [&](int place, const auto& entry) {
                   this->table.put(own.segment, place, this->candidates[first + entry.position]);
                 });
  }
};

template <class Index>
struct PutLeading {
  LongSpan<Index> sorted;
  Table<Index> table;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, Index64 segment, Index64 rank) const {
    if (rank < table.width) table.put(segment, rank, sorted[at]);
  }
};

template <class Runner, class Keys, class Offsets, class Index, class Order>
void top_of_segments(Runner& runner, const Keys& keys, const LongSegments<Offsets>& segments,
                     const Table<Index>& table, const Order& order) {
  using Search = SegmentSearch<Keys, Offsets, Index, Order>;
  const Index64 pieces =
      keys.size() < 2 * Search::piece_size ? 0 : keys.size() / Search::piece_size;
  const bool searches = table.width <= Search::entries / 2 && pieces * table.width <= 1 << 30 &&
                        (!Runner::has_few_threads ||
                         table.width <= larger<Index64>(16, keys.size() / segments.size() / 64));
  if constexpr (Runner::has_few_threads) {
    const bool inserts_often = has_code_v<ItemOf<Keys>, Order> && table.width > 2 &&
                               keys.size() / segments.size() < 64 * table.width;
    if ((!searches || inserts_often) &&
        host::select_in_segments(runner, keys, segments, table, order))
      return;
  }
  const Index64 count = searches ? pieces * table.width : keys.size();
  const auto their_keys = runner.template take<ItemOf<Keys>>(count);
  const auto positions = runner.template take<Index>(count);
  if (searches) {
    const Index64 busy = Index64{8} * runner.busy_groups();
    const auto has_long = runner.template take<int>(pieces > runner.busy_groups() ? 1 : 0);
    clear_view(runner, has_long);
    const Search search{keys,
                        segments,
                        table,
                        order,
                        their_keys,
                        positions,
                        has_long.size() > 0 ? has_long.data : nullptr};
    const auto rows = static_cast<int>(clamped<Index64>(segments.size() / (2 * busy), 1, 32));
    const SearchShortSegments<Search> short_ones{search, rows};
    const Index64 groups = ceil_div(segments.size(), rows);
    if (keys.size() / segments.size() > Search::entries && groups <= runner.busy_groups()) {
      runner.template each_group<Search::bytes>("short", groups, short_ones);
    } else {
      runner.template each_group<Search::bytes, 32>("short", groups, short_ones);
    }
    const auto takers = static_cast<int>(lesser(pieces, busy / 2));
    runner.template each_group<Search::bytes>(
        "pieces", takers, EachPiece<SearchPieces<Search>>{{search}, pieces, takers});
    runner.template each_group<Search::bytes>(
        "long", takers, EachPiece<SearchCandidates<Search>>{{search}, pieces, takers});
  } else {
    copy_view(runner, "copy", their_keys, keys);
    copy_view(runner, "number", positions, detail::generated(count, Position<Index>{}));
    segmented_sort_view(runner, detail::pairs_of(their_keys, positions), segments, order);
    visit_positions(runner, "write", segments, PutLeading<Index>{positions, table});
  }
}

}  // namespace detail

namespace calls {

/// Row i of the table gets the positions in `keys` of the first table.extent(1) keys of segment i,
/// in sorted order. The rest of a shorter segment's row stays untouched.
template <class Scope, class Keys, class Offsets, class Rows, class Order = Less,
          detail::ForViews<Scope> = 0>
void segmented_top_k(const Scope& s, const Keys& keys, const Offsets& offsets, const Rows& table,
                     const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "segmented_top_k");
  const auto items = call.input("keys", keys);
  const auto starts = call.offsets("offsets", offsets);
  call.template require_order<ItemOf<decltype(items)>>(order);
  const auto rows = table_of_positions(call, table, larger<Index64>(0, starts.size() - 1),
                                       items.size(), items, starts);
  run_on_segments(call, "offsets", starts, items.size(), [&](auto& runner, const auto& segments) {
    top_of_segments(runner, items, segments, rows, order);
  });
}

}  // namespace calls

}  // namespace teamprim
