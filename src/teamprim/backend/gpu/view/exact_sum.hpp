// The exact sum of a whole View. Each team sums a range, and the last to finish rounds the total.
//
// Doubles go through the expansions of ../exact.hpp. Floats come too fast for those, and are binned
// by exponent (Malcolm, "On accurate floating-point summation", 1971): each thread has a double in
// scratch for every 16 binades, and so needs one addition for an item.
//
// Invariant: the floats of a bin are multiples of one unit, and below 2^39 of them. So any 2^14 add
// up in a double without rounding, in any order.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/backend/gpu/exact.hpp>
#include <teamprim/backend/gpu/view/reduce.hpp>

namespace teamprim::detail::gpu {

struct ExponentBins {
  static constexpr int bins = 16;
  static constexpr int threads = bins * bins;
  static constexpr int bytes = bins * threads * size_v<double>;
  static constexpr int most_items = 1 << 14;
  double* sums;  // by bin, and then by thread

  // Adds up to most_items to a superaccumulator.
  template <class T, class G, class In>
  TEAMPRIM_DETAIL_FN void add(const G& g, std::int64_t* sum, const In& in) const {
    double* const own = sums + g.rank();
    each_slot<bins>([&](int bin) { own[bin * threads] = 0; });
    each_term(g, in, [&](float x) {
      double& held = own[(detail::bit_cast<std::uint32_t>(x) >> 27 & (bins - 1)) * threads];
      held = add_rounded(held, detail::widened_exactly(x));
    });
    g.sync();
    double* const part = sums + g.rank() / bins * threads + g.rank() % bins;
    *part = fold([&](int i) { return part[i * bins]; });
    g.sync();
    if (const int bin = g.rank(); bin < bins)
      add_to_shared<T>(g, sum, fold([&](int i) { return sums[bin * threads + (i ^ bin)]; }));
    g.sync();
  }

 private:
  template <class F>
  TEAMPRIM_DETAIL_FN static double fold(const F& term) {
    double total = 0;
    each_slot<bins>([&](int i) { total = add_rounded(total, term(i)); });
    return total;
  }
};

template <class In>
inline constexpr bool bins_by_exponent_v = std::is_same_v<ItemOf<In>, float>;

template <class To, class T, class In, class Init, class Place>
struct ExactSumBody : TeamBody<ExponentBins::threads, exact_bytes<T>,
                               bins_by_exponent_v<In> ? ExponentBins::bytes : 0> {
  In in;
  int range;
  ExactWords total;  // and then the count of teams that have finished
  Init init;
  Place place;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    auto* const sum = g.template scratch<std::int64_t>();
    const Index64 first = Index64{team} * range;
    const int count = count_from(first, in.size(), range);
    fill_shared<T>(g, sum, [&] {
      if constexpr (bins_by_exponent_v<In>) {
        const ExponentBins bins{ExactSumBody::template kept<double>(g)};
        constexpr int most = ExponentBins::most_items;
        TEAMPRIM_DETAIL_NO_UNROLL
        for (int done = 0; done < count; done += most)
          bins.add<T>(g, sum, in.window(first + done, lesser(count - done, most)));
      } else {
        add_row_exactly<T>(g, sum, in.window(first, count));
      }
    });
    if (teams > 1) {
      pass_on<T>(g, sum, total.data);
      if (!finishes_last(g, total.data + Superaccumulator<T>::words, teams)) return;
      copy_words<T>(g, sum, total.data);
    }
    finish_shared<To, T>(
        g, sum, [&] { return init; }, [&](const To& result) { place.put(0, result); });
  }
};

template <class To, class T, class Exec, class In, class Init, class Place>
void exact_sum_view(Runner<Exec>& runner, const In& in, Init init, const Place& place) {
  const int range = reduce_range_size(in.size(), tuning::reduce_least_items<ItemOf<In>, true>);
  const Index64 teams = tiles_for(in.size(), range);
  const auto total =
      runner.template take<std::int64_t>(teams > 1 ? Superaccumulator<T>::words + 1 : 0);
  clear_view(runner, total);
  runner.teams("sum", teams,
               ExactSumBody<To, T, In, Init, Place>{{}, in, range, total, init, place});
}

}  // namespace teamprim::detail::gpu
