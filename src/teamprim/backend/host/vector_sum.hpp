// Sums of 32-bit integers in explicit vectors. A tile pays for its copies in and out, so to keep up
// with a plain loop its sums have to be faster than the compiler makes them.
#pragma once

#include <cstdint>
#include <cstring>

#include <teamprim/core/qualifiers.hpp>

namespace teamprim::detail::host {

#ifndef TEAMPRIM_DETAIL_ON_DEVICE
// Where this thread's last tile load and store ended. Its next ones usually start there, and
// fetching that memory during the scan hides the wait for it. They are only ever prefetched, so
// stale ones do no harm.
struct Upcoming {
  std::uintptr_t in;
  std::uintptr_t out;

  void prefetch(std::size_t offset) const {
    // NOLINTBEGIN(performance-no-int-to-ptr): the addresses may lie outside any object
    __builtin_prefetch(reinterpret_cast<const void*>(in + offset));
    __builtin_prefetch(reinterpret_cast<const void*>(out + offset), 1);
    // NOLINTEND(performance-no-int-to-ptr)
  }
};
inline thread_local Upcoming upcoming{};

// Each sum is the one four places before it plus the four items that end at it, so lanes never
// meet. Scans whole groups of four, at least one, and returns the last sum. `out` may be `in`.
template <bool Exclusive, bool OnTile>
std::uint32_t scan_by_fours(const void* in, void* out, int count, std::uint32_t seed) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
  const auto read = [in](int at) {
    Four four;
    std::memcpy(&four, static_cast<const std::uint32_t*>(in) + at, sizeof(Four));
    return four;
  };
  const auto write = [out](int at, Four four) {
    std::memcpy(static_cast<std::uint32_t*>(out) + at, &four, sizeof(Four));
  };

  Four items = read(0);
  Four sums = {items[0], items[0] + items[1], items[0] + items[1] + items[2],
               items[0] + items[1] + items[2] + items[3]};
  sums += seed;
  [[maybe_unused]] const Upcoming next_tile = OnTile ? upcoming : Upcoming{};
  for (int at = 4; at < count; at += 4) {
    if (OnTile && at % 16 == 4) next_tile.prefetch(at * sizeof(seed));
    // Read before the group in front is overwritten.
    const Four next = read(at);
    const Four window = (next + read(at - 1)) + (read(at - 2) + read(at - 3));
    write(at - 4, Exclusive ? sums - items : sums);
    sums += window;
    items = next;
  }
  write(count - 4, Exclusive ? sums - items : sums);
  return sums[3];
}

#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
// The same for a tile, in groups of eight. Only if has_wide_vectors().
template <bool Exclusive>
__attribute__((target("avx2"))) std::uint32_t scan_by_eights(const void* in, void* out, int count,
                                                             std::uint32_t seed) {
  using Eight = std::uint32_t __attribute__((vector_size(32)));
  using Pairs = std::uint64_t __attribute__((vector_size(32)));
  const Upcoming next_tile = upcoming;
  Eight carry = Eight{} + seed;
  for (int at = 0; at < count; at += 8) {
    if (at % 16 == 0) next_tile.prefetch(at * sizeof(seed));
    Eight items;
    std::memcpy(&items, static_cast<const std::uint32_t*>(in) + at, sizeof(Eight));
    Eight x = items + reinterpret_cast<Eight>(reinterpret_cast<Pairs>(items) << 32);
    x += Eight{x[1], x[1], x[1], x[1], x[5], x[5], x[5], x[5]} &
         Eight{0, 0, ~0U, ~0U, 0, 0, ~0U, ~0U};
    x += Eight{x[3], x[3], x[3], x[3], x[3], x[3], x[3], x[3]} &
         Eight{0, 0, 0, 0, ~0U, ~0U, ~0U, ~0U};
    const Eight sums = Exclusive ? x + carry - items : x + carry;
    std::memcpy(static_cast<std::uint32_t*>(out) + at, &sums, sizeof(Eight));
    carry += Eight{x[7], x[7], x[7], x[7], x[7], x[7], x[7], x[7]};
  }
  return carry[0];
}
#endif

// The sum of a multiple of 32 integers. Only if has_wide_vectors(): it uses AVX2 even in a build
// for any x86-64.
template <class T>
#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
__attribute__((target("avx2")))
#endif
T wide_sum(const T* items, int count) {
  using Eight = std::uint32_t __attribute__((vector_size(32)));
  Eight sums[4] = {};
  for (int at = 0; at < count; at += 32) {
    TEAMPRIM_DETAIL_HOST_UNROLL
    for (int k = 0; k < 4; ++k) {
      Eight eight;
      std::memcpy(&eight, items + at + 8 * k, sizeof(Eight));
      sums[k] += eight;
    }
  }
  const Eight all = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  return static_cast<T>(all[0] + all[1] + all[2] + all[3] + all[4] + all[5] + all[6] + all[7]);
}

inline bool has_wide_vectors() {
#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
  return __builtin_cpu_supports("avx2") != 0;
#else
  return false;
#endif
}
#endif

}  // namespace teamprim::detail::host
