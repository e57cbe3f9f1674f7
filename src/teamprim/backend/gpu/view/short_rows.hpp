// Sorts the rows of a narrow table in registers. A warp takes its rows in turns, and gives each of
// a turn as few lanes as hold the longest of them.
#pragma once

#include <teamprim/backend/common/view/table.hpp>
#include <teamprim/backend/gpu/view/segmented_sort.hpp>

namespace teamprim::detail::gpu {

// A team's rows, one for each of the first lanes of its warps.
struct RowShare {
  Index64 rows;
  int per_team;

  // Few rows are spread thinly, since a warp sorts its own in turns.
  static RowShare of(Index64 rows, int threads) {
    return {rows, static_cast<int>(clamped<Index64>(rows / tuning::looping_teams,
                                                    ceil_div(threads, narrowest_warp), threads))};
  }
  Index64 teams() const { return ceil_div(rows, per_team); }

  template <class G>
  TEAMPRIM_DETAIL_FN LongRange of_warp(const G& g, int team) const {
    const int per_warp = ceil_div(per_team, g.warps());
    const Index64 first = Index64{team} * per_team;
    const Index64 end = lesser(rows, first + lesser(per_team, (g.warp() + 1) * per_warp));
    return {lesser(end, first + g.warp() * per_warp), end};
  }
};

template <class T, class Order>
struct RowSorter {
  using Shape = ShortShape<T, NoValue, Order>;
  using Body = TeamBody<Shape::threads, larger(Shape::threads* Shape::thread_bytes,
                                               per_warp_bytes<int>(Shape::threads))>;
  static constexpr int many = Shape::items;
  static constexpr int few = lesser(tuning::contiguous_row_items, many);
  Table<T> table;
  Order order;

  // Lane j has the length of row rows.begin + j, or 0.
  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, LongRange rows, int length) const {
    const int longest = reduce_threads(g.own_lanes(), length, Max{}).value();
    if (longest <= 1) return;
    // A lane reads neighbouring slots. Where those are neighbours in memory, few of them keep a
    // warp's loads together. Few also end sooner if the lanes suffice for all rows at once.
    if constexpr (few < many) {
      const int turn = table.slot_stride == 1 ? 1 : static_cast<int>(rows.size());
      if (turn << width_for<few>(longest) <= lesser(g.lanes(), Shape::most_lanes))
        return sort_with<few>(g, rows, length);
    }
    sort_with<many>(g, rows, length);
  }

  // The logarithm of a row's lanes.
  template <int I>
  TEAMPRIM_DETAIL_FN static int width_for(int longest) {
    return bit_width(static_cast<std::uint32_t>(longest - 1) / I);
  }

  template <int I, class G>
  TEAMPRIM_DETAIL_FN void sort_with(const G& g, LongRange rows, int length) const {
    const int needed = width_for<I>(larger(length, 1));
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0, width = 0; first < rows.size(); first += g.lanes() >> width) {
      const auto ahead = static_cast<unsigned>(g.lane() - first);
      for (width = 0; g.votes(needed > width && ahead < static_cast<unsigned>(g.lanes() >> width));)
        ++width;
      const int own = first + (g.lane() >> width);
      const int rank = kept_in_loop(g.lane() & ((1 << width) - 1), first);
      const Group<Reach::Parts, at_run_time, at_run_time> part(
          rank, 1 << width, g.scratch((g.rank() - rank) * Shape::thread_bytes));
      const int own_length = g.from_lane(length, own & (warp_width() - 1));
      const auto row = table.start_of(lesser(rows.begin + own, rows.end - 1),
                                      own < rows.size() ? own_length : 0);
      sort_row<I>(part, row);
    }
  }

  template <int I, class G>
  TEAMPRIM_DETAIL_FN void sort_row(const G& g, const Span<T, false>& row) const {
    if constexpr (I == few && sizeof(T) <= 8) {
      constexpr int chunk = lesser(I, 4);
      const Span<T> slots{row.data, row.size()};
      const int first = g.rank() * I;
      Items<T, I> keys{};
      // Each access takes its own way to the cache, so neighbouring slots share one.
      if (table.slot_stride == 1) {
        each_slot<I / chunk>([&](int k) {
          load_chunk<chunk, void>(slots, first + k * chunk, row.size(), keys, k * chunk);
        });
      } else {
        load_direct<Blocked>(g, row, keys);
      }
      [[maybe_unused]] const Items<T, I> old = keys;
      Items<NoValue, I> none{};
      sort_items(g, keys, none, row.size(), order);
      if (table.slot_stride != 1) return store_direct<Blocked>(g, row, keys);
      // Slots that are not written need not go back to memory.
      each_slot<I / chunk>([&](int k) {
        bool moved = !is_integral_v<T>;
        if constexpr (is_integral_v<T>) {
          for (int i = k * chunk; i < (k + 1) * chunk; ++i)
            moved |= first + i < row.size() && keys[i] != old[i];
        }
        if (moved) store_chunk<chunk>(slots, first + k * chunk, row.size(), keys, k * chunk);
      });
    } else {
      sort_window<I, Access::Direct>(g, row, NoValues{}, row, NoValues{}, order);
    }
  }
};

template <class T, class Lengths, class Order>
struct ShortRowsBody : RowSorter<T, Order>::Body {
  RowSorter<T, Order> sorter;
  Lengths lengths;
  RowShare share;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const LongRange rows = share.of_warp(g, team);
    sorter(g, rows, g.lane() < rows.size() ? static_cast<int>(lengths[rows.begin + g.lane()]) : 0);
  }
};

template <class Exec, class T, class Lengths, class Order>
void sort_short_rows_view(Runner<Exec>& runner, const Table<T>& table, const Lengths& lengths,
                          const Order& order) {
  using Body = ShortRowsBody<T, Lengths, Order>;
  const RowShare share = RowShare::of(lengths.size(), Body::threads);
  runner.teams("short_rows", share.teams(), Body{{}, {table, order}, lengths, share});
}

}  // namespace teamprim::detail::gpu
