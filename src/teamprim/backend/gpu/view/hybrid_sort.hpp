// A hybrid sort for 64-bit codes: onesweep passes on the leading digits, and a segmented sort of
// the buckets that those leave. Both are stable.
//
// 1. Beside the count of the digits, one team draws a sample. Keys in it that share leading digits
//    tell how large the buckets under those are. It picks the fewest digits whose buckets are
//    small.
// 2. The radix sort skips all lower digits, if that spares enough passes.
// 3. At every stride, a thread searches for the next bucket's start. So segments hold whole
//    buckets.
// 4. The segmented sort finishes them. If no digit was skipped, steps 3 and 4 end at once.
//
// The sample only steers the time: any choice gives the same result.
#pragma once

#include <teamprim/backend/common/checksum.hpp>
#include <teamprim/backend/gpu/adjacent.hpp>
#include <teamprim/backend/gpu/view/radix_sort.hpp>
#include <teamprim/backend/gpu/view/segmented_sort.hpp>

namespace teamprim::detail::gpu {

struct DigitSampler {
  static constexpr int teams = 1;
  static constexpr int items = 8;
  static constexpr int samples = radix_digits * items;
  int* skipped;

  // `filter` has a word for each sample.
  template <class G, class Keys, class Order>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int* filter, const Keys& keys,
                                     const Order& order) const {
    const Index64 stride = keys.size() / samples;
    const auto spread = static_cast<std::uint32_t>(lesser<Index64>(stride, 1 << 30));
    Items<std::uint64_t, items> codes;
    // One sample from each stride would miss the twins among keys that are nearly in order.
    fill_items<Striped>(g, codes, samples, [&](int /*slot*/, int at) {
      const std::uint32_t hash = scrambled(at);
      return detail::code_of(keys[hash % samples * stride + scrambled(hash) % spread], order);
    });
    // Buckets of b keys give samples^2 b / 2n twins, and the filter one or two more. The first
    // bound holds the share of the keys in much larger buckets down.
    const Index64 most = lesser<Index64>(
        samples / 16, 2 + Index64{samples} * samples * tuning::hybrid_bucket / (2 * keys.size()));
    int digits = tuning::least_spared_passes;
    TEAMPRIM_DETAIL_NO_UNROLL
    while (digits < 8 &&
           count_twins(g, reinterpret_cast<unsigned*>(filter), codes, 8 * digits) <= most)
      ++digits;
    if (g.rank() == 0) *skipped = digits - 1;
  }

 private:
  // The samples that agree with an earlier one above the dropped bits, by a blocked Bloom filter.
  template <class G>
  TEAMPRIM_DETAIL_FN static int count_twins(const G& g, unsigned* filter,
                                            const Items<std::uint64_t, items>& codes, int dropped) {
    g.share(samples, [&](int word) { filter[word] = 0; });
    g.sync();
    int twins = 0;
    each_slot<items>([&](int i) {
      const std::uint64_t lead = codes[i] >> dropped;
      const std::uint32_t hash = scrambled(scrambled(static_cast<std::uint32_t>(lead)) +
                                           static_cast<std::uint32_t>(lead >> 32));
      unsigned bits = 0;
      each_slot<4>([&](int k) { bits |= 1U << (hash >> (27 - 5 * k) & 31); });
      twins += (fetch_or(filter + hash % samples, bits) & bits) == bits ? 1 : 0;
    });
    return reduce_threads(g, twins, Sum{}).value();
  }
};

// A segment that has keys begins within its own stride, so a team of the segmented sort can take
// those of `per_range` strides.
template <class Keys, class Order>
struct FindBuckets {
  Keys keys;
  Order order;
  const int* skipped;
  LongSpan<Index64> offsets;
  Index64* firsts;
  int per_range;
  JobCounts* jobs;

  TEAMPRIM_DETAIL_FN Index64 count() const { return *skipped > 0 ? offsets.size() : 1; }
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    if (i == 0) *jobs = {};
    if (i % per_range == 0 || i + 1 == offsets.size()) firsts[(i + per_range - 1) / per_range] = i;
    offsets[i] = i > 0 ? next_bucket(i) : 0;
  }

  TEAMPRIM_DETAIL_FN Index64 next_bucket(Index64 i) const {
    const int dropped = 8 * *skipped;
    Index64 from = lesser(i * tuning::hybrid_stride, keys.size());
    const std::uint64_t bucket = detail::code_of(keys[from - 1], order) >> dropped;
    const auto inside = [&](Index64 at) {
      return detail::code_of(keys[at], order) >> dropped == bucket;
    };
    Index64 step = 1;
    for (; step <= keys.size() - from && inside(from + step - 1); step *= 2) from += step;
    return partition_point(from, lesser(from + step - 1, keys.size()), inside);
  }
};

// Each team does several of Body's tasks, so that few have to find out that there are none.
template <class Body>
struct IfSkippedBody : Body {
  const int* skipped;
  int tasks;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    if (*skipped == 0) return;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int task = team; task < tasks; task += teams) {
      Body::operator()(g.with_opaque_rank(task), task, tasks);
      g.sync();
    }
  }
};

// There are at least as many keys as samples.
template <Placement Where, class Exec, class Source, class Target, class Order>
void hybrid_sort_view(Runner<Exec>& runner, const Source& source, const Target& main,
                      const Order& order) {
  int* const skipped = runner.template take<int>(1).data;
  runner.briefly([&] {
    radix_sort_view<Where>(runner, source, main, runner.take_like(main), order,
                           DigitSampler{skipped});
  });
  using Short = ShortSegmentsBody<Target, LongSpan<Index64>, Order>;
  const int per_range = Short::range_for(main.size()) / tuning::hybrid_stride;
  const int range = per_range * tuning::hybrid_stride;
  const auto ranges = static_cast<int>(runner.countable(ceil_div(main.size(), range)));
  const auto offsets =
      runner.template take<Index64>(ceil_div(main.size(), tuning::hybrid_stride) + 1);
  const auto firsts = runner.template take<Index64>(ranges + 1);
  const JobList list = Short::take_list(runner, main.size());
  runner.each_counted("buckets", offsets.size(),
                      FindBuckets<decltype(main.keys), Order>{main.keys, order, skipped, offsets,
                                                              firsts.data, per_range, list.counts});
  const Short body{
      {},  main, {{offsets, main.size()}, runner.site("keys")}, order, {firsts, ranges, range},
      list};
  runner.teams("short_segments", lesser(ranges, tuning::looping_teams),
               IfSkippedBody<Short>{body, skipped, ranges});
  sort_listed_jobs(runner, main, list, order);
}

}  // namespace teamprim::detail::gpu
