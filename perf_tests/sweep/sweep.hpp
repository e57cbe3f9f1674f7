// The whole-View calls over all sizes, item widths and kinds of keys. A case is
// sweep/<call>_<bytes>B[_<keys>]/<items>.

#pragma once

#include <cstdint>

#include "harness/suite.hpp"

namespace perf {

struct alignas(16) Wide {
  std::uint64_t low, high;

  PERF_FUNCTION Wide operator+(const Wide& other) const {
    return {low + other.low, high + other.high};
  }
};

struct LowBitSet {
  PERF_FUNCTION bool operator()(std::uint64_t item) const { return (item & 1U) != 0; }
  PERF_FUNCTION bool operator()(const Wide& item) const { return (*this)(item.low); }
};

// A sort of 16-byte items has 8-byte keys and values.
enum class SweepCall { scan, reduce, copy_if, sort };

using Prepare = std::function<Attempt(const Job&)>;
void add_sweep(SweepCall call, int item_bytes, const std::string& side, const std::string& variant,
               const Prepare& prepare, int most_items = 1 << 30);

template <class T>
const T* input_of(const Job& job) {
  return reinterpret_cast<const T*>(job.original);
}

template <class T>
T* output_of(const Job& job) {
  return reinterpret_cast<T*>(job.out);
}

// The end of the output buffer, which a selection of half the items does not reach.
template <class T>
std::int64_t* count_of(const Job& job) {
  return reinterpret_cast<std::int64_t*>(job.out) + job.items * (sizeof(T) > 8 ? 2 : 1) - 1;
}

}  // namespace perf
