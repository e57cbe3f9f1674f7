// A histogram of bytes. Each team counts the 256 values in its scratch, and only then finds their
// bins.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>
#include <teamprim/core/bins.hpp>

namespace teamprim::detail::gpu {

template <class In, class Partial>
inline constexpr bool counts_by_value_v =
    sizeof(ItemOf<In>) == 1 &&
    is_integral_v<ItemOf<In>>&& std::is_same_v<Partial, int>&& is_one_of_v<
        In, LongSpan<ItemOf<In>>, LongSpan<const ItemOf<In>>>;

// A thread for each value.
using ByteTeam = TeamBody<256, 2 * 256 * size_v<int>>;

template <class Exec, class In, class Weights, class Bins, class Total>
struct CountBytesBody : ByteTeam {
  using Sample = ItemOf<In>;
  static constexpr int values = threads;
  In in;
  Weights weights;
  Bins bins;
  LongSpan<Total> totals;
  int range;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    check_edges<Exec>(bins, Index64{team} * g.size() + g.rank(), Index64{teams} * g.size());
    const auto bin_of = make_binner<Exec, Sample>(bins, static_cast<int>(totals.size()));
    int* const of_value = g.template scratch<int>();
    int* const of_bin = of_value + values;
    of_value[g.rank()] = of_bin[g.rank()] = 0;
    g.sync();
    const Index64 first = Index64{team} * range;
    share_by_words(g, in.window(first, count_from(first, in.size(), range)), [&](int at, Sample x) {
      fetch_add(of_value + static_cast<std::uint8_t>(x), static_cast<int>(weights[first + at]));
    });
    g.sync();
    // Values that share one of the first bins are joined before they go to memory.
    const int own = of_value[g.rank()];
    const int bin = own != 0 ? bin_of(static_cast<Sample>(g.rank())) : no_bin;
    if (bin >= values) {
      fetch_add(totals.data + bin, static_cast<Total>(own));
    } else if (bin != no_bin) {
      fetch_add(of_bin + bin, own);
    }
    g.sync();
    if (const int joined = of_bin[g.rank()]; joined != 0)
      fetch_add(totals.data + g.rank(), static_cast<Total>(joined));
  }
};

// Adds to the totals.
template <class Exec, class In, class Weights, class Bins, class Total>
void count_by_value(Runner<Exec>& runner, const In& in, const Weights& weights, const Bins& bins,
                    const LongSpan<Total>& totals) {
  using Body = CountBytesBody<Exec, In, Weights, Bins, Total>;
  constexpr int load = Body::threads * widest_access;
  const auto range = static_cast<int>(clamped<Index64>(
      round_up<Index64>(ceil_div(in.size(), tuning::histogram_teams), load), load, 1 << 30));
  runner.teams("count", ceil_div(in.size(), range), Body{{}, in, weights, bins, totals, range});
}

}  // namespace teamprim::detail::gpu
