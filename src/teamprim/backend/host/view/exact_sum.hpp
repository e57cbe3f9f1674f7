// The exact sum of a whole View: each thread sums a range, and one rounds the total.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/backend/host/exact.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

// These two are no lambdas of their caller, since nvcc lets shared code call none of the host's.
template <class T, class In>
TEAMPRIM_DETAIL_FN void sum_range(std::int64_t* sum, const In& in, Index64 first, int range) {
  fill_shared<T>(Group(), sum, [&] {
    add_row_exactly<T>(Group(), sum, in.window(first, count_from(first, in.size(), range)));
  });
}

template <class To, class T, class Init, class Place>
TEAMPRIM_DETAIL_FN void put_sum(std::int64_t* sum, Init init, const Place& place) {
  finish_shared<To, T>(
      Group(), sum, [&] { return init; }, [&](const To& result) { place.put(0, result); });
}

template <class To, class T, class Exec, class In, class Init, class Place>
void exact_sum_view(Runner<Exec>& runner, const In& in, Init init, const Place& place) {
  constexpr int least = 1 << 13;
  constexpr int words = Superaccumulator<T>::words;
  const auto range =
      static_cast<int>(clamped<Index64>(in.size() / (4 * runner.busy_groups()), least, 1 << 30));
  const Index64 ranges = in.size() > range ? ceil_div(in.size(), range) : 0;
  const ExactWords total = runner.template take<std::int64_t>(ranges > 0 ? words : 0);
  clear_view(runner, total);
  runner.tasks("sum", ranges, [&](Index64 part) {
    std::int64_t sum[words];
    sum_range<T>(sum, in, part * range, range);
    pass_on<T>(Group(), sum, total.data);
  });
  runner.tasks("round", 1, [&](Index64 /*part*/) {
    std::int64_t sum[words];
    if (ranges == 0) sum_range<T>(sum, in, 0, range);
    put_sum<To, T>(ranges > 0 ? total.data : sum, init, place);
  });
}

}  // namespace teamprim::detail::host
