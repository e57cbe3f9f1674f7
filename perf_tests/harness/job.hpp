// What a contender is given, and the functors that all sides share.

#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define PERF_FUNCTION __host__ __device__ inline
#else
#define PERF_FUNCTION inline
#endif

namespace perf {

using Word = std::uint32_t;

constexpr int tile_items = 2048;
constexpr int ragged_rows = 0;  // as a row length: each row has its own, given by Job::offsets
constexpr int shortest_ragged_row = 60;
constexpr int longest_ragged_row = 99;
constexpr int top_count = 32;
constexpr int histogram_bins = 256;
constexpr int runs_per_tile = 512;
constexpr int first_rank_bit = 8;
constexpr int shift_distance = 5;

// Each buffer has 2 * items words: either 64-bit items, or 32-bit items followed by as many ints (values, ranks or
// lengths). With Restore::output, `in` is `out`.
struct Job {
  const Word* in;
  Word* out;
  Word* work;
  const int* offsets;  // rows + 1 entries for ragged rows, otherwise null
  int items;
  int rows;
  int row_length;  // of the longest row
  int rounds;

  PERF_FUNCTION const int* in_ints() const { return reinterpret_cast<const int*>(in + items); }
  PERF_FUNCTION int* out_ints() const { return reinterpret_cast<int*>(out + items); }
  PERF_FUNCTION int* work_ints() const { return reinterpret_cast<int*>(work + items); }
  PERF_FUNCTION int row_begin(int row) const { return offsets ? offsets[row] : row * row_length; }
  PERF_FUNCTION int row_size(int row) const { return offsets ? offsets[row + 1] - offsets[row] : row_length; }
};

struct IsOdd {
  PERF_FUNCTION bool operator()(Word item) const { return (item & 1U) != 0; }
};

// An order that no library can recognise as its own.
struct UserLess {
  template <class Key>
  PERF_FUNCTION bool operator()(Key left, Key right) const {
    return left < right;
  }
};

struct TopByte {
  PERF_FUNCTION int operator()(Word item) const { return static_cast<int>(item >> 24); }
};

}  // namespace perf
