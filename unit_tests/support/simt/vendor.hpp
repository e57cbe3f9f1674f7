// The simulator as a vendor of the GPU back end.

#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include <teamprim/backend/gpu/vendor/portable.hpp>
#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/bit_math.hpp>

#include "support/simt/block.hpp"

namespace teamprim::detail::gpu {

inline int warp_width() { return support::simt::warp_width; }
inline void check_warps() {}

namespace simulator {

inline support::simt::Block& block() { return support::simt::Block::running(); }
template <class Op, class T>
T fold(LaneMask mask, T value) {
  unsigned words[widest_warp];
  const std::uint64_t present = block().meet(mask, static_cast<unsigned>(value), words);
  T result = Op::template identity<T>();
  for (int i = 0; i < warp_width(); ++i) {
    if ((present >> i & 1U) != 0) result = Op{}(result, static_cast<T>(words[i]));
  }
  return result;
}

// Other teams may run before the write.
template <class T, class Change>
T update(T* address, const Change& change) {
  block().before_write(address);
  return std::exchange(*address, change(*address));
}

}  // namespace simulator

inline int block_x() { return simulator::block().width(); }
inline int block_y() { return simulator::block().height(); }
inline int thread_x() { return simulator::block().thread() % block_x(); }
inline int thread_y() { return simulator::block().thread() / block_x(); }

inline int own_lane() { return simulator::block().thread() & (warp_width() - 1); }

inline int kept_in_loop(int rank, int /*counter*/) { return rank; }
template <bool WarpWide>
char* as_shared(char* pointer) {
  return pointer;
}

inline bool sync_block_any(bool vote) { return simulator::block().sync(vote); }
inline void sync_block() { sync_block_any(false); }
inline void sync_lanes(LaneMask mask) { simulator::block().meet(mask, 0, nullptr); }

inline LaneMask ballot(LaneMask mask, bool vote) {
  unsigned votes[widest_warp];
  const std::uint64_t present = simulator::block().meet(mask, vote ? 1 : 0, votes);
  LaneMask lanes = 0;
  for (int i = 0; i < warp_width(); ++i) lanes |= LaneMask{votes[i] & 1U} << i;
  return static_cast<LaneMask>(lanes & present);
}
inline unsigned read_lane(LaneMask mask, unsigned word, int lane) {
  unsigned words[widest_warp];
  simulator::block().meet(mask, word, words);
  if (lane < 0 || lane >= warp_width()) support::simt::fail("a shuffle reads outside its warp");
  return words[lane];
}
inline LaneMask active_lanes(LaneMask own) { return own; }

template <class Op, class T>
inline constexpr bool has_warp_reduce_v =
#if defined(TEAMPRIM_DETAIL_OLDEST_INSTRUCTIONS) || defined(TEAMPRIM_TEST_HIP)
    false;
#else
    is_one_of_v<T, int, unsigned>&& is_one_of_v<Op, Sum, Min, Max, BitAnd, BitOr, BitXor>;
#endif
template <class Op, class T>
T warp_reduce(T x) {
  return simulator::fold<Op>(~LaneMask{0}, x);
}

template <class T>
T fetch_add(T* address, T value) {
  return simulator::update(address, [&](T old) { return Sum{}(old, value); });
}
template <class T>
T fetch_or(T* address, T bits) {
  return simulator::update(address, [&](T old) { return old | bits; });
}
inline std::uint64_t fetch_exchange(std::uint64_t* address, std::uint64_t word) {
  return simulator::update(address, [&](std::uint64_t /*old*/) { return word; });
}

// By bytes, since the memory may have been cleared in wider words.
template <class Word>
Word load_relaxed(const Word* address) {
  simulator::block().before_load(address);
  Word word;
  std::memcpy(&word, address, sizeof(word));
  return word;
}
inline void load_relaxed(const std::uint64_t* address, std::uint64_t& first,
                         std::uint64_t& second) {
  first = load_relaxed(address);
  second = address[1];
}
template <class Word>
void store_relaxed(Word* address, std::common_type_t<Word> word) {
  simulator::block().before_write(address);
  std::memcpy(address, &word, sizeof(word));
}
inline void fence_device() {}
inline void backoff(unsigned /*nanoseconds*/) { simulator::block().backoff(); }

}  // namespace teamprim::detail::gpu

#include <teamprim/backend/gpu/vendor/composed.hpp>
