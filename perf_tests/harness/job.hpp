// What a contender is given, and the functors that all sides share.

#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__CUDACC__)
#define PERF_FUNCTION __host__ __device__ inline
#elif defined(__HIP__)
#define PERF_FUNCTION __attribute__((host, device)) inline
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
constexpr int items_per_cell = 16;
constexpr int permuted_arrays = 30;
constexpr int sample_range = 1 << 16;

// Each buffer has 2 * items words: either 64-bit items, or 32-bit items followed by as many ints
// (values, ranks or lengths). It is longer if the case's items are. With Restore::output, `in` is
// `out`.
struct Job {
  const Word* in;
  Word* out;
  Word* work;
  const Word* original;  // the input, which nobody changes
  const int* offsets;    // rows + 1 entries for ragged rows and for segments, otherwise null
  int items;
  int rows;
  int row_length;  // of the longest row
  int rounds;

  PERF_FUNCTION const int* in_ints() const { return reinterpret_cast<const int*>(in + items); }
  PERF_FUNCTION int* out_ints() const { return reinterpret_cast<int*>(out + items); }
  PERF_FUNCTION int* work_ints() const { return reinterpret_cast<int*>(work + items); }
  PERF_FUNCTION int row_begin(int row) const { return offsets ? offsets[row] : row * row_length; }
  PERF_FUNCTION int row_size(int row) const {
    return offsets ? offsets[row + 1] - offsets[row] : row_length;
  }

  // Where a call leaves the length of its output: the end of the buffer, which no such output
  // reaches.
  std::int64_t* out_count() const { return reinterpret_cast<std::int64_t*>(out) + items - 1; }
};

// A buffer as keys of any width, followed by as many values. Both types are const if the buffer is.
template <class Key, class Value = int>
struct Pairs {
  template <class Buffer>
  Pairs(Buffer* buffer, int items)
      : keys(reinterpret_cast<Key*>(buffer)), values(reinterpret_cast<Value*>(keys + items)) {}

  Key* keys;
  Value* values;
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
