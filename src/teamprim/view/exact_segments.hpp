// Exact sums of segments, in three kernels:
// 1. A thread sums each short segment.
// 2. A group sums the parts of long ones that lie in a range of the items. At most one segment
//    begins in a range and leaves it, and the range has words in memory for that one.
// 3. A group rounds each of those.
#pragma once

#include <teamprim/backend/common/view/exact.hpp>
#include <teamprim/view/call.hpp>

namespace teamprim::detail {

// Results says which segments it wants(), what each starts from, and takes the sums by put().
template <class To, class T, class In, class Offsets, class Results>
struct SegmentSums {
  using Format = T;
  using Result = To;
  static constexpr int longest_short = 64;
  static constexpr int range = 4096;
  static constexpr int probes = range / longest_short + 1;
  static constexpr int threads = 32;
  static constexpr int bytes = exact_bytes<T> + probes * size_v<Index64>;
  In in;
  LongSegments<Offsets> segments;
  Results results;
  ExactWords totals;

  TEAMPRIM_DETAIL_FN LongRange items_of(Index64 segment) const {
    return {segments.begin(segment), larger(segments.begin(segment), segments.end(segment))};
  }
  TEAMPRIM_DETAIL_FN std::int64_t* total_of(const LongRange& items) const {
    return totals.data + items.begin / range * Superaccumulator<T>::words;
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void finish(const G& g, std::int64_t* sum, Index64 segment) const {
    finish_shared<To, T>(
        g, sum, [&] { return results.start(segment); },
        [&](const To& result) { results.put(segment, result); });
  }
};

template <class Sums>
struct SumShortSegments : Sums {
  using T = typename Sums::Format;
  static constexpr int batch = 128;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* /*scratch*/, int part) const {
    const Index64 first = Index64{part} * batch;
    g.share(count_from(first, this->segments.size(), batch), [&](int i) {
      const Index64 segment = first + i;
      if (!this->results.wants(segment)) return;
      this->segments.check(segment, this->segments.site);
      const LongRange items = this->items_of(segment);
      if (items.size() > Sums::longest_short) return;
      const auto row = this->in.window(items.begin, static_cast<int>(items.size()));
      this->results.put(
          segment, short_exact_sum<typename Sums::Result, T>(g, row, this->results.start(segment)));
    });
  }
};

template <class Sums>
struct SumLongSegments : Sums {
  using T = typename Sums::Format;
  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    auto* const sum = reinterpret_cast<std::int64_t*>(scratch);
    Index64* const found = sum + Superaccumulator<T>::words;
    const Index64 first = Index64{part} * Sums::range;
    const Index64 end = first + count_from(first, this->in.size(), Sums::range);
    // No long segment fits between two of these items.
    g.share(Sums::probes, [&](int i) {
      const Index64 item = lesser(first + i * Sums::longest_short, end - 1);
      const Index64 segment = this->segments.holding(item);
      const LongRange items = this->items_of(segment);
      const bool is_long =
          items.size() > Sums::longest_short && items.begin <= item && item < items.end;
      found[i] = is_long && this->results.wants(segment) ? segment : -1;
    });
    g.sync();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = 0; i < Sums::probes; ++i) {
      if (found[i] < 0 || (i > 0 && found[i] == found[i - 1])) continue;
      const LongRange items = this->items_of(found[i]);
      const LongRange own{larger(items.begin, first), lesser(items.end, end)};
      fill_shared<T>(g, sum, [&] {
        add_row_exactly<T>(g, sum, this->in.window(own.begin, static_cast<int>(own.size())));
      });
      if (own.size() == items.size()) {
        this->finish(g, sum, found[i]);
      } else {
        pass_on<T>(g, sum, this->total_of(items));
      }
    }
  }
};

template <class Sums>
struct RoundCrossingSegments : Sums {
  using T = typename Sums::Format;
  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    auto* const sum = reinterpret_cast<std::int64_t*>(scratch);
    const Index64 end = (Index64{part} + 1) * Sums::range;
    const Index64 segment = this->segments.holding(end - 1);
    const LongRange items = this->items_of(segment);
    if (items.size() <= Sums::longest_short || items.begin / Sums::range != part ||
        items.end <= end || !this->results.wants(segment))
      return;
    copy_words<T>(g, sum, this->total_of(items));
    this->finish(g, sum, segment);
  }
};

template <class To, class T, class Runner, class In, class Offsets, class Results>
void sum_segments_exactly(Runner& runner, const In& in, const LongSegments<Offsets>& segments,
                          const Results& results) {
  using Sums = SegmentSums<To, T, In, Offsets, Results>;
  const Index64 ranges = in.size() > Sums::longest_short ? ceil_div(in.size(), Sums::range) : 0;
  const Index64 crossed = larger<Index64>(ranges - 1, 0);
  const Sums sums{in, segments, results,
                  runner.template take<std::int64_t>(crossed * Superaccumulator<T>::words)};
  clear_view(runner, sums.totals);
  runner.template each_group<1>("short", ceil_div(segments.size(), SumShortSegments<Sums>::batch),
                                SumShortSegments<Sums>{sums});
  runner.template each_group<Sums::bytes, Sums::threads>("long", ranges,
                                                         SumLongSegments<Sums>{sums});
  runner.template each_group<Sums::bytes, Sums::threads>("round", crossed,
                                                         RoundCrossingSegments<Sums>{sums});
}

// Results that all start from one number. With a `count`, only the first so many are wanted.
template <class Out, class Init>
struct PlainResults {
  Out out;
  Init init;
  const Index64* count;

  TEAMPRIM_DETAIL_FN bool wants(Index64 segment) const {
    return count == nullptr || segment < *count;
  }
  TEAMPRIM_DETAIL_FN Init start(Index64 /*segment*/) const { return init; }
  template <class To>
  TEAMPRIM_DETAIL_FN void put(Index64 segment, const To& sum) const {
    out.put(segment, sum);
  }
};

template <class Out, class Init>
PlainResults<Out, Init> plain_results(const Out& out, Init init, const Index64* count = nullptr) {
  return {out, init, count};
}

}  // namespace teamprim::detail
