// The exact sum of a whole View: each thread sums a range, and one rounds the total.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/backend/host/exact.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

template <class To, class T, class Exec, class In, class Init, class Place>
void exact_sum_view(Runner<Exec>& runner, const In& in, Init init, const Place& place) {
  constexpr int least = 1 << 13;
  constexpr int words = Superaccumulator<T>::words;
  const auto range =
      static_cast<int>(clamped<Index64>(in.size() / (4 * runner.busy_groups()), least, 1 << 30));
  const Index64 ranges = in.size() > range ? ceil_div(in.size(), range) : 0;
  const ExactWords total = runner.template take<std::int64_t>(ranges > 0 ? words : 0);
  const auto sum_range = [&](std::int64_t* sum, Index64 first) {
    fill_shared<T>(Group(), sum, [&] {
      add_row_exactly<T>(Group(), sum, in.window(first, count_from(first, in.size(), range)));
    });
  };
  clear_view(runner, total);
  runner.tasks("sum", ranges, [&](Index64 part) {
    std::int64_t sum[words];
    sum_range(sum, part * range);
    pass_on<T>(Group(), sum, total.data);
  });
  runner.tasks("round", 1, [&](Index64 /*part*/) {
    std::int64_t sum[words];
    if (ranges == 0) sum_range(sum, 0);
    finish_shared<To, T>(
        Group(), ranges > 0 ? total.data : sum, [&] { return init; },
        [&](const To& result) { place.put(0, result); });
  });
}

}  // namespace teamprim::detail::host
