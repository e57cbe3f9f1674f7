// A hybrid sort for 64-bit codes: onesweep passes on the leading digits, and a segmented sort of
// the buckets that those leave. Both are stable.
//
// 1. Beside the count of the digits, one team sorts a sample. Neighbours in it that share leading
//    digits tell how large the buckets under those are. It picks the fewest digits whose buckets
//    are small.
// 2. The radix sort skips all lower digits, if that spares enough passes.
// 3. At every stride, a thread searches for the next bucket's start. So segments hold whole
//    buckets.
// 4. The segmented sort finishes them. If no digit was skipped, all segments are empty.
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
  static constexpr int bytes = samples * size_v<std::uint64_t>;
  int* skipped;

  // `twins` counts, for each digit, the neighbours that differ in none above it.
  template <class G, class Keys, class Order>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int* twins, const Keys& keys,
                                     const Order& order) const {
    g.share(8, [&](int digit) { twins[digit] = 0; });
    const Index64 stride = keys.size() / samples;
    Items<std::uint64_t, items> codes;
    Items<NoValue, items> none;
    fill_items<Blocked>(g, codes, samples, [&](int /*slot*/, int at) {
      return detail::code_of(keys[at * stride + scrambled(at) % stride], order);
    });
    sort_items(g, codes, none, samples, Less{});
    g.sync();
    each_with_neighbour<Side::Left>(
        g, codes, samples,
        [&](int i, int /*at*/, std::uint64_t left) {
          fetch_add(twins + (bit_width((left ^ codes[i]) | 1U) - 1) / 8, 1);
        },
        [](int /*slot*/) {});
    g.sync();
    if (g.rank() != 0) return;
    // Buckets of b keys give samples^2 b / 2n twins. The first bound holds the share of the keys in
    // much larger buckets down.
    const Index64 most = lesser<Index64>(
        samples / 16, Index64{samples} * samples * tuning::hybrid_bucket / (2 * keys.size()));
    int digits = 0;
    for (int sum = twins[0]; digits < 7 && sum <= most;) sum += twins[++digits];
    *skipped = digits;
  }
};

template <class Keys, class Order>
struct NextBucket {
  Keys keys;
  Order order;
  const int* skipped;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    const int dropped = 8 * *skipped;
    Index64 from = lesser(i * tuning::hybrid_stride, keys.size());
    if (dropped == 0 || from == 0) return 0;
    const std::uint64_t bucket = detail::code_of(keys[from - 1], order) >> dropped;
    const auto inside = [&](Index64 at) {
      return detail::code_of(keys[at], order) >> dropped == bucket;
    };
    Index64 step = 1;
    for (; step <= keys.size() - from && inside(from + step - 1); step *= 2) from += step;
    return partition_point(from, lesser(from + step - 1, keys.size()), inside);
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
  const auto offsets =
      runner.template take<Index64>(ceil_div(main.size(), tuning::hybrid_stride) + 1);
  copy_view(runner, "buckets", offsets,
            detail::generated(offsets.size(),
                              NextBucket<decltype(main.keys), Order>{main.keys, order, skipped}));
  segmented_sort_view(runner, main,
                      LongSegments<LongSpan<Index64>>{{offsets, main.size()}, runner.site("keys")},
                      order);
}

}  // namespace teamprim::detail::gpu
