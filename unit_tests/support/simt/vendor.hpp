// The simulator as a vendor of the GPU back end, with the limits and the tuning of CUDA.

#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include <teamprim/backend/gpu/vendor/cuda/runtime.hpp>
#include <teamprim/backend/gpu/vendor/cuda/view_tuning.hpp>
#include <teamprim/backend/gpu/vendor/portable.hpp>
#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/bit_math.hpp>

#include "support/simt/block.hpp"

namespace teamprim::detail::gpu {

inline constexpr int warp_width = 32;
inline constexpr unsigned all_lanes = ~0U;

namespace simulator {

inline support::simt::Block& block() { return support::simt::Block::running(); }
inline int lane() { return block().thread() % warp_width; }

// The word of the lane source(own lane within its part), or the caller's own if that is outside the
// part.
template <class Source>
unsigned shuffle(unsigned mask, unsigned word, int width, const Source& source) {
  const int own = lane();
  unsigned words[warp_width];
  block().meet(mask, word, words);
  const int from = source(own % width);
  return from >= 0 && from < width ? words[own - own % width + from] : word;
}

template <class Op, class T>
T fold(unsigned mask, T value) {
  unsigned words[warp_width];
  const unsigned present = block().meet(mask, static_cast<unsigned>(value), words);
  T result = Op::template identity<T>();
  for (int i = 0; i < warp_width; ++i) {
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

inline bool sync_block_any(bool vote) { return simulator::block().sync(vote); }
inline void sync_block() { sync_block_any(false); }
inline void sync_lanes(unsigned mask) { simulator::fold<BitOr>(mask, 0U); }

inline unsigned ballot(unsigned mask, bool vote) {
  return simulator::fold<BitOr>(mask, vote ? 1U << simulator::lane() : 0U);
}
inline unsigned shuffle_from(unsigned mask, unsigned word, int lane, int width) {
  return simulator::shuffle(mask, word, width, [=](int /*own*/) { return lane; });
}
inline unsigned shuffle_up(unsigned mask, unsigned word, int distance, int width) {
  return simulator::shuffle(mask, word, width, [=](int own) { return own - distance; });
}
inline unsigned shuffle_down(unsigned mask, unsigned word, int distance, int width) {
  return simulator::shuffle(mask, word, width, [=](int own) { return own + distance; });
}
inline unsigned shuffle_xor(unsigned mask, unsigned word, int pattern) {
  return simulator::shuffle(mask, word, warp_width, [=](int own) { return own ^ pattern; });
}
inline unsigned active_lanes(unsigned own) { return own; }

template <class Op, class T>
inline constexpr bool has_warp_reduce_v =
#ifdef TEAMPRIM_DETAIL_OLDEST_INSTRUCTIONS
    false;
#else
    is_one_of_v<T, int, unsigned>&& is_one_of_v<Op, Sum, Min, Max, BitAnd, BitOr, BitXor>;
#endif
template <class Op, class T>
T warp_reduce(T x) {
  return simulator::fold<Op>(all_lanes, x);
}
template <class T>
T add_from_below(T x, int distance) {
  const T below = detail::bit_cast<T>(
      shuffle_up(all_lanes, detail::bit_cast<unsigned>(x), distance, warp_width));
  return simulator::lane() >= distance ? Sum{}(below, x) : x;
}
inline unsigned lanes_with_same_bit(unsigned word, unsigned bit) {
  const unsigned lanes = ballot(all_lanes, (word & bit) != 0);
  return (word & bit) != 0 ? lanes : ~lanes;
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
