// Exact sums of a whole View. Groups add to superaccumulators in their scratch,
// and pass those on to one in memory. Integers add in any order, so atomics may do that.
#pragma once

#include <teamprim/view/call.hpp>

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
    add_to_shared<T>(g, sum, start());
    put(exact_result<To, T>(sum));
  }
  g.sync();
}

template <class T, class G>
TEAMPRIM_DETAIL_FN void copy_words(const G& g, std::int64_t* sum, const std::int64_t* total) {
  g.share(Superaccumulator<T>::words, [&](int word) { sum[word] = total[word]; });
  g.sync();
}

template <class T, class In>
struct SumRanges {
  In in;
  int range;
  ExactWords total;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    auto* const sum = reinterpret_cast<std::int64_t*>(scratch);
    const Index64 first = Index64{part} * range;
    fill_shared<T>(g, sum, [&] {
      add_row_exactly<T>(g, sum, in.window(first, count_from(first, in.size(), range)));
    });
    pass_on<T>(g, sum, total.data);
  }
};

// Rounds the total, or where there is none, the sum of a short input.
template <class To, class T, class In, class Init, class Place>
struct FinishSum {
  In in;
  ExactWords total;
  Init init;
  Place place;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int /*part*/) const {
    auto* const sum = reinterpret_cast<std::int64_t*>(scratch);
    if (total.size() > 0) {
      copy_words<T>(g, sum, total.data);
    } else {
      fill_shared<T>(
          g, sum, [&] { add_row_exactly<T>(g, sum, in.window(0, static_cast<int>(in.size()))); });
    }
    finish_shared<To, T>(
        g, sum, [&] { return init; }, [&](const To& result) { place.put(0, result); });
  }
};

template <class To, class T, class Runner, class In, class Init, class Place>
void sum_exactly(Runner& runner, const In& in, Init init, const Place& place) {
  constexpr int least = 1 << 13;
  constexpr int threads = 256;
  const auto total =
      runner.template take<std::int64_t>(in.size() > least ? Superaccumulator<T>::words : 0);
  if (total.size() > 0) {
    const auto range = static_cast<int>(clamped<Index64>(
        round_up<Index64>(in.size() / (4 * runner.busy_groups()), least), least, 1 << 30));
    clear_view(runner, total);
    runner.template each_group<exact_bytes<T>, threads>("sum", ceil_div(in.size(), range),
                                                        SumRanges<T, In>{in, range, total});
  }
  runner.template each_group<exact_bytes<T>, threads>(
      "round", 1, FinishSum<To, T, In, Init, Place>{in, total, init, place});
}

// The types of a call that sums the sequence In into Out, which may have no item type.
template <class In, class Out, class... Init>
struct ExactTypes {
  using Format = typename ExactFormat<ItemOf<Out>, ItemOf<In>, Init...>::type;
  using Result = ItemOr<Out, Format>;
};

}  // namespace teamprim::detail
