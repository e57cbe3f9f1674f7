// A running sum of 32-bit integers, four at a time. Compilers do not vectorise a scan themselves, and a tile's scan
// has to pay for the copies in and out.
#pragma once

#include <cstdint>
#include <cstring>

namespace teamprim::detail::host {

#ifndef __CUDA_ARCH__
// Each sum is the one four places before it plus the four items that end at it, so lanes never meet. Scans whole
// groups of four, at least one, and returns the last sum. `out` may be `in`.
template <bool Exclusive>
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
  for (int at = 4; at < count; at += 4) {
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
#endif

}  // namespace teamprim::detail::host
