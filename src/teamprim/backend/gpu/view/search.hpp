// Searches for many queries. As merge path does for sorted ones, a warp first finds the places of
// evenly spaced queries, and then searches for the others only between those. No caller promises
// that queries are sorted, so each checks that its place lies in that bracket, and else searches
// all items. Falling, nearly sorted and repeated queries gain too.
#pragma once

#include <teamprim/backend/common/view/search.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

template <Bound Which, class Sorted, class Queries, class Out, class Order>
struct BracketedSearchBody : TeamBody<256> {
  // The rounds on either side that a bracket spans, for queries that are a little out of order.
  static constexpr int margin = 2;
  // Searches of all items share their first steps in the cache, so a bracket has to be much
  // shorter.
  static constexpr int least_gain = 32;
  Sorted sorted;
  Queries queries;
  Out out;
  Order order;
  int rounds;  // fewer than the lanes

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = (Index64{team} * threads + g.rank() - g.lane()) * rounds;
    const int count = count_from(first, queries.size(), rounds * g.lanes());
    if (count == 0) return;
    const auto row = sorted.window(0, static_cast<int>(sorted.size()));
    const auto own = queries.window(first, count);
    const int mark =
        detail::bound_of<Which>(row, own[lesser(g.lane() * g.lanes(), count - 1)], order);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int round = 0; round * g.lanes() < count; ++round) {
      const int from = g.from_lane(mark, larger(round - margin, 0));
      const int to = g.from_lane(mark, lesser(round + 1 + margin, g.lanes() - 1));
      const int at = round * g.lanes() + g.lane();
      if (at >= count) continue;
      const auto query = own[at];
      const auto goes_left = [&](int i) { return detail::is_left_of<Which>(row, i, query, order); };
      const int low = lesser(from, to);
      const int high = larger(from, to);
      const bool inside = high - low <= row.size() / least_gain &&
                          (low == 0 || goes_left(low - 1)) &&
                          (high == row.size() || !goes_left(high));
      out.put(first + at,
              Index64{partition_point(inside ? low : 0, inside ? high : row.size(), goes_left)});
    }
  }
};

// An int holds the number of sorted items.
template <Bound Which, class Exec, class Sorted, class Queries, class Out, class Order>
void search_in_brackets(Runner<Exec>& runner, const Sorted& sorted, const Queries& queries,
                        const Out& out, const Order& order, Index64 wished_rounds) {
  using Body = BracketedSearchBody<Which, Sorted, Queries, Out, Order>;
  const auto rounds = static_cast<int>(lesser<Index64>(wished_rounds, narrowest_warp - 1));
  runner.teams("bracketed_search", ceil_div(queries.size(), Body::threads * rounds),
               Body{{}, sorted, queries, out, order, rounds});
}

template <Bound Which, class Exec, class Sorted, class Queries, class Out, class Order>
void search_view(Runner<Exec>& runner, const Sorted& sorted, const Queries& queries, const Out& out,
                 const Order& order) {
  const Index64 rounds = queries.size() / (256 * tuning::looping_teams);
  if (rounds >= tuning::least_search_rounds && sorted.size() >= tuning::least_bracketed &&
      sorted.size() <= KeyTraits<int>::greatest()) {
    search_in_brackets<Which>(runner, sorted, queries, out, order, rounds);
  } else {
    search_each<Which>(runner, "search", sorted, queries, out, order);
  }
}

}  // namespace teamprim::detail::gpu
