// Exact sums by a group of any back end, in a superaccumulator that its threads share.
#pragma once

#include <cstdint>

#include <teamprim/core/exact.hpp>

namespace teamprim::detail {

template <class T>
inline constexpr int exact_bytes = Superaccumulator<T>::words* size_v<std::int64_t>;

template <class T, class G, class Float>
TEAMPRIM_DETAIL_FN void add_to_shared(const G& g, std::int64_t* sum, Float x) {
  Superaccumulator<T>::spread(x, [&](int word, std::int64_t amount) {
    if (amount != 0) g.add_word(sum + word, amount);
  });
}

// Clears the words and calls add_items(), between barriers.
template <class T, class G, class AddItems>
TEAMPRIM_DETAIL_FN void fill_shared(const G& g, std::int64_t* sum, const AddItems& add_items) {
  g.share(Superaccumulator<T>::words, [&](int word) { sum[word] = 0; });
  g.sync();
  add_items();
  g.sync();
}

// The same with `init`, and every thread gets the rounded sum.
template <class T, class G, class Init, class AddItems>
TEAMPRIM_DETAIL_FN T group_exact_sum(const G& g, std::int64_t* sum, Init init,
                                     const AddItems& add_items) {
  fill_shared<T>(g, sum, [&] {
    if (g.rank() == 0) add_to_shared<T>(g, sum, init);
    add_items();
  });
  const T result = exact_result<T, T>(sum);
  g.sync();
  return result;
}

// `start` and the items, on one thread and in words of its own.
template <class To, class T, class In, class Start>
TEAMPRIM_DETAIL_FN To exact_sum_alone(const In& in, Start start) {
  std::int64_t sum[Superaccumulator<T>::words] = {};
  const auto add = [&](int word, std::int64_t amount) { sum[word] += amount; };
  Superaccumulator<T>::spread(start, add);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int i = 0; i < in.size(); ++i) Superaccumulator<T>::spread(in[i], add);
  return exact_result<To, T>(sum);
}

}  // namespace teamprim::detail
