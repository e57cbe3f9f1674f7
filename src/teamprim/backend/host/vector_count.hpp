// Ranks a few short words by comparing each with all, in loops that compilers turn into vector
// code.
#pragma once

#include <cstdint>

#include <teamprim/backend/host/vector_sum.hpp>

namespace teamprim::detail::host {

inline constexpr int counted_batch = 32;

// The words are signed, since x86 compares only those.
KOKKOS_FORCEINLINE_FUNCTION void count_in_batches(const std::int16_t* words, int count,
                                                  std::int16_t* smaller) {
  for (int first = 0; first < count; first += counted_batch) {
    std::int16_t found[counted_batch] = {};
    for (int other = 0; other < count; ++other) {
      for (int i = 0; i < counted_batch; ++i)
        found[i] = static_cast<std::int16_t>(found[i] + (words[first + i] > words[other] ? 1 : 0));
    }
    for (int i = 0; i < counted_batch; ++i) smaller[first + i] = found[i];
  }
}

#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
__attribute__((target("avx2"))) inline void count_widely(const std::int16_t* words, int count,
                                                         std::int16_t* smaller) {
  count_in_batches(words, count, smaller);
}
#endif

// smaller[i] = how many of the first `count` words are below words[i]. Both arrays hold whole
// batches.
TEAMPRIM_DETAIL_FN void count_smaller(const std::int16_t* words, int count, std::int16_t* smaller) {
#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
  if (has_wide_vectors()) return count_widely(words, count, smaller);
#endif
  count_in_batches(words, count, smaller);
}

}  // namespace teamprim::detail::host
