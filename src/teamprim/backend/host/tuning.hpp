// The host back end's tuning constants, measured with perf_tests.
#pragma once

namespace teamprim::detail::host::tuning {

// Independent partial results of a reduction that commutes, in bytes: enough to fill the vector
// units.
inline constexpr int reduce_bytes = 128;
// A reduction that keeps its order generates this many lazy items at a time, if each has at most
// these bytes.
inline constexpr int generated_batch = 8;
inline constexpr int generated_bytes = 64;

// Up to this many keys, insertion beats clearing the radix counters.
inline constexpr int insertion_limit = 12;
// Up to this many, comparing each with all others does.
inline constexpr int counting_limit = 128;
// The widest radix digit whose counters stay in the first-level cache.
inline constexpr int max_digit_bits = 11;
// The two radix passes cover this many bits beyond the logarithm of the length, so about one key in
// 32 has a twin.
inline constexpr int spare_bits = 5;

// A top_k of more than this share of the keys sorts them all, or takes radix select.
inline constexpr int top_k_ratio = 64;
// The least room beyond k in the buffer of a View's top_k.
inline constexpr int least_top_k_slack = 64;
// Up to this k, a sorted list beats a heap.
inline constexpr int listed_top_k = 32;
// The groups whose least keys bound those that segmented_top_k sorts, and so the largest such k.
inline constexpr int top_k_groups = 16;
// Above this many keys of a View, radix select pays for clearing its counters.
inline constexpr int least_radix_select = 4096;

// Items that a select sifts without branching before it writes them out.
template <class T>
inline constexpr int select_batch = sizeof(T) <= 32 ? 128 : 16;
// A batch whose choices are all alike but for one in this many lets the next one branch.
inline constexpr int predictable_ratio = 16;
// The first batch is this short, so that a short row can branch too.
inline constexpr int sampled_items = 16;
// So few items do not pay for a batch.
inline constexpr int branching_items = 24;
// The items of one input that a merge tries to copy without comparing.
inline constexpr int merge_streak = 16;
// The pieces of a merge that one thread advances in turns, if both inputs have so many items.
inline constexpr int merge_pieces = 4;
inline constexpr int least_cut_merge = 128;
// Of 64 choices of a merge, so many may break a pattern.
inline constexpr int pattern_misses = 6;
// Moving a wider key and value costs more than a branch that is mispredicted.
inline constexpr int branchless_bytes = 40;

// The items whose choice a thread of a select notes before all threads meet.
inline constexpr int noted_items = 1 << 13;

// Whole Views: the fewest items worth a thread, the most that a row algorithm takes at once, a
// thread's batch in one round of a select in place, and the keys of a bucket, which should fit the
// second-level cache.
inline constexpr int thread_items = 4096;
inline constexpr int longest_window = 1 << 30;
inline constexpr int round_items = 1 << 15;
inline constexpr int bucket_items = 1 << 14;

// The most items whose choice a thread notes in one round of a select. They should still be in the
// cache afterwards.
inline constexpr int most_noted_items = 1 << 17;

// The buffer in which a thread sorts a row of a table, on the stack.
inline constexpr int short_row_bytes = 32 << 10;

// The bins that a tile's histogram counts at a time, on the stack.
inline constexpr int tile_bins = 8192;

// Up to this size, an operator that does not commute takes neighbouring items in groups of four.
inline constexpr int grouped_bytes = 16;
// Up to this size, a scan is unrolled.
inline constexpr int unrolled_bytes = 32;

// find_if: the items that a thread searches before it asks whether another has found one.
inline constexpr int searched_items = 4096;

}  // namespace teamprim::detail::host::tuning
