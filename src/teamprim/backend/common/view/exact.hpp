// Exact sums that several groups share. Each adds to a superaccumulator in its scratch, and passes
// that on to one in memory. Integers add in any order, so atomics may do that.
#pragma once

#include <teamprim/backend/common/exact.hpp>
#include <teamprim/backend/common/view/sequences.hpp>

namespace teamprim::detail {

using ExactWords = LongSpan<std::int64_t>;

// Adds a group's words to those of `total`, and frees them.
template <class T, class G>
TEAMPRIM_DETAIL_FN void pass_on(const G& g, const std::int64_t* sum, std::int64_t* total) {
  g.share(Superaccumulator<T>::words, [&](int word) {
    if (const std::int64_t amount = Superaccumulator<T>::passed_on(sum, word); amount != 0)
      Kokkos::atomic_add(total + word, amount);
  });
  g.sync();
}

// The first thread adds `start` to a group's words, and calls put(result).
template <class To, class T, class G, class Start, class Put>
TEAMPRIM_DETAIL_FN void finish_shared(const G& g, std::int64_t* sum, const Start& start,
                                      const Put& put) {
  if (g.rank() == 0) {
    Superaccumulator<T>::spread(start(),
                                [&](int word, std::int64_t amount) { sum[word] += amount; });
    put(exact_result<To, T>(sum));
  }
  g.sync();
}

template <class T, class G>
TEAMPRIM_DETAIL_FN void copy_words(const G& g, std::int64_t* sum, const std::int64_t* total) {
  g.share(Superaccumulator<T>::words, [&](int word) { sum[word] = total[word]; });
  g.sync();
}

// The types of a call that sums the sequence In into Out, which may have no item type.
template <class In, class Out, class... Init>
struct ExactTypes {
  using Format = typename ExactFormat<ItemOf<Out>, ItemOf<In>, Init...>::type;
  using Result = ItemOr<Out, Format>;
};

}  // namespace teamprim::detail
