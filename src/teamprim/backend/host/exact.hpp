// Exact sums. Each thread adds its items to a superaccumulator of its own.
#pragma once

#include <teamprim/backend/common/exact.hpp>
#include <teamprim/backend/host/group.hpp>
#include <teamprim/core/storage.hpp>

namespace teamprim::detail::host {

template <class T, class In>
TEAMPRIM_DETAIL_FN void add_range_exactly(std::int64_t* sum, const In in, Range range) {
  for (int i = range.begin; i < range.end; ++i)
    Superaccumulator<T>::spread(in[i],
                                [sum](int word, std::int64_t amount) { sum[word] += amount; });
}

template <class T, class In>
TEAMPRIM_DETAIL_FN void add_row_exactly(const Group& g, std::int64_t* sum, const In& in) {
  if (g.size() == 1) return add_range_exactly<T>(sum, in, {0, in.size()});
  std::int64_t own[Superaccumulator<T>::words] = {};
  add_range_exactly<T>(own, in, g.own_range(in.size()));
  for (int word = 0; word < Superaccumulator<T>::words; ++word) {
    if (own[word] != 0) g.fetch_add(sum + word, own[word]);
  }
}

template <class T, class Arrangement, class Item, int I>
TEAMPRIM_DETAIL_FN void add_items_exactly(const Group& /*g*/, std::int64_t* sum,
                                          const Items<Item, I>& x, int count) {
  add_range_exactly<T>(sum, x.data(), {0, lesser(count, I)});
}

template <class To, class T, class In, class Start>
TEAMPRIM_DETAIL_FN To short_exact_sum(const Group& /*g*/, const In& in, Start start) {
  return exact_sum_alone<To, T>(in, start);
}

}  // namespace teamprim::detail::host
