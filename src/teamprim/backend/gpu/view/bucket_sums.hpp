// Sums floats by row, repeatably, from pairs that are sorted by all but the last digit of their
// row. That spares the sort a pass, and a reduce by key its keys and heads.
//
// The pairs that share the upper digits are a bucket, and the buckets are cut at every multiple of
// a piece. Each part is a slot.
// 1. A warp adds the values of a slot to a sum in scratch for each row of the bucket. Lanes with
//    the same row find each other as in radix_rank.hpp, and add their values in a tree first.
// 2. A bucket's sums are written row by row, so a segmented reduction joins those of each row.
//
// Invariant: the order of the additions follows from the sorted pairs alone.
#pragma once

#include <teamprim/backend/gpu/view/segments_by_warps.hpp>

namespace teamprim::detail::gpu {

inline constexpr int bucket_bits = 8;
inline constexpr int bucket_rows = 1 << bucket_bits;

// Each lane of a warp adds x to own[row].
template <class G, class T>
TEAMPRIM_DETAIL_FN void add_round(const G& g, T* own, unsigned row, T x) {
  LaneMask peers = g.votes(true);
  each_slot<bucket_bits>([&](int bit) { peers &= lanes_with_same_bit(row, 1U << bit); });
  const int place = count_ones(peers & g.lanes_below());
  // In each step a lane adds the next peer's value, and every other one drops out.
  LaneMask later = peers & ~(g.lanes_below() << 1 | 1);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int step = 0; g.votes(later != 0) != 0; ++step) {
    const T other = g.from_lane(x, lowest_lane(later) & (g.lanes() - 1));
    if (later != 0) x += other;
    later &= g.votes((place >> step & 1) == 0);
  }
  g.sync();
  if (place == 0) own[row] += x;
}

template <class Key>
struct BucketStart {
  LongSpan<Key> keys;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 bucket) const {
    return partition_point(Index64{0}, keys.size(), [&](Index64 at) {
      return static_cast<Index64>(keys[at] >> bucket_bits) < bucket;
    });
  }
};

struct BucketSlots {
  LongSpan<Index64> starts;
  int piece_bits;

  TEAMPRIM_DETAIL_FN Index64 first(Index64 bucket) const {
    return (starts[bucket] >> piece_bits) + bucket;
  }
  // Where the sums of a row begin.
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 row) const {
    const Index64 slot = first(row >> bucket_bits);
    return slot * bucket_rows +
           (row & (bucket_rows - 1)) * (first((row >> bucket_bits) + 1) - slot);
  }
};

template <class Key, class Value, class T>
struct SumSlotsBody : TeamBody<128, 128 / narrowest_warp * bucket_rows * size_v<T>> {
  static constexpr int rounds = 4;
  LongSpan<Key> keys;
  LongSpan<Value> values;
  BucketSlots slots;
  LongSpan<T> sums;
  Key rows;
  Key* stray;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 slot = Index64{team} * g.warps() + g.warp(); slot < sums.size() / bucket_rows;
         slot += Index64{teams} * g.warps())
      sum_slot(g.own_lanes(), g.template scratch<T>() + g.warp() * bucket_rows, slot);
  }

 private:
  template <class G>
  TEAMPRIM_DETAIL_FN void sum_slot(const G& g, T* own, Index64 slot) const {
    const Index64 bucket = warp_partition_point(
        g, 0, slots.starts.size() - 2, [&](Index64 at) { return slots.first(at + 1) <= slot; });
    const Index64 piece = slot - bucket;
    const Index64 begin = larger(slots.starts[bucket], piece << slots.piece_bits);
    const auto count =
        static_cast<int>(lesser(slots.starts[bucket + 1], (piece + 1) << slots.piece_bits) - begin);
    g.share(bucket_rows, [&](int row) { own[row] = neutral<T, Sum>(); });
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; first < count; first += rounds * g.lanes()) {
      Items<Key, rounds> row;
      Items<T, rounds> x;
      each_slot<rounds>([&](int i) {
        const int at = first + i * g.lanes() + g.lane();
        row[i] = at < count ? keys[begin + at] : Key{0};
        x[i] = at < count ? static_cast<T>(values[begin + at]) : neutral<T, Sum>();
      });
      each_slot<rounds>([&](int i) {
        if (first + i * g.lanes() >= count) return;
        if (row[i] >= rows && first + i * g.lanes() + g.lane() < count) *stray = row[i];
        add_round(g, own, static_cast<unsigned>(row[i]) & (bucket_rows - 1), x[i]);
      });
    }
    g.sync();
    const Index64 start = slots.first(bucket);
    const Index64 stride = slots.first(bucket + 1) - start;
    g.share(bucket_rows,
            [&](int row) { sums[start * bucket_rows + row * stride + (slot - start)] = own[row]; });
  }
};

// Whether the rows are few enough for a sum for each of them, at positions that an int holds.
inline bool suits_bucket_sums(Index64 pairs, Index64 rows) {
  return rows <= pairs && rows < 1 << 29 && pairs < Index64{1} << 33;
}

// out[row] gets each row's sum, which is -0 if it has no values. The key `rows` stands for no row.
// Returns the place of a key that is `rows` if any is, and else 0.
template <class T, class Exec, class Key, class Value, class Out>
const Key* sum_buckets(Runner<Exec>& runner, const LongSpan<Key>& keys,
                       const LongSpan<Value>& values, const Out& out) {
  using Body = SumSlotsBody<Key, Value, T>;
  const Index64 rows = out.size();
  const Index64 buckets = rows / bucket_rows + 1;
  const auto piece = clamped<Index64>(keys.size() / tuning::segment_warps, 2 * bucket_rows,
                                      tuning::longest_bucket_piece);
  const BucketSlots slots{runner.template take<Index64>(buckets + 1), log2_floor(piece)};
  const Index64 count = (keys.size() >> slots.piece_bits) + buckets;
  const auto sums = runner.template take<T>(count * bucket_rows);
  const auto stray = runner.template take<Key>(1);
  clear_view(runner, stray);
  copy_view(runner, "buckets", slots.starts,
            detail::generated(buckets + 1, BucketStart<Key>{keys}));
  runner.teams("sum_slots", ceil_div(count, Body::threads / widest_warp),
               Body{{}, keys, values, slots, sums, static_cast<Key>(rows), stray.data});
  if (rows > 0) {
    auto offsets = detail::generated(rows + 1, slots);
    reduce_by_warps(runner, sums, out,
                    LongSegments<decltype(offsets)>{{offsets, sums.size()}, runner.site("indices")},
                    Sum{}, Fold<T, Sum>{});
  }
  return stray.data;
}

}  // namespace teamprim::detail::gpu
