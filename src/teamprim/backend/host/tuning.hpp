// The host back end's tuning constants, measured with perf_tests.
#pragma once

namespace teamprim::detail::host::tuning {

// Independent partial results of a reduction that commutes, in bytes: enough to fill the vector units.
inline constexpr int reduce_bytes = 128;

// Up to this many keys, insertion beats clearing the radix counters.
inline constexpr int insertion_limit = 12;
// The widest radix digit whose counters stay in the first-level cache.
inline constexpr int max_digit_bits = 11;
// The two radix passes cover this many bits beyond the logarithm of the length, so about one key in 32 has a twin.
inline constexpr int spare_bits = 5;

// Items that a select sifts without branching before it writes them out.
template <class T>
inline constexpr int select_batch = sizeof(T) <= 32 ? 128 : 4;

// The bins that a tile's histogram counts at a time, on the stack.
inline constexpr int tile_bins = 8192;

}  // namespace teamprim::detail::host::tuning
