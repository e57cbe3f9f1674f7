// Every CUDA intrinsic that the back end uses, and the warp width. The other files are plain C++ on top of this one.
//
// Outside device code the functions go to a simulator. The unit tests define one, so that machines without a GPU run
// the back end's logic. Otherwise they are never reached: Kokkos compiles each kernel body for the host too.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <utility>

#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail::cuda {

inline constexpr int warp_width = 32;
inline constexpr unsigned all_lanes = ~0U;

namespace simulator {

struct Place {
  int x, y, width, height;
};

#ifdef TEAMPRIM_DETAIL_SIMULATE_CUDA
Place place();
bool sync_block(bool vote);
// The lanes in `mask` wait for each other and receive all their values. Returns those of them that exist.
unsigned meet(unsigned mask, unsigned value, unsigned* values);
// Other blocks may run at these three, which come before each published load, each published store or atomic, and
// in place of a pause.
void before_load(const void* address);
void before_write(const void* address);
void nap();
#else
[[noreturn]] inline Place place() { std::abort(); }
[[noreturn]] inline bool sync_block(bool /*vote*/) { std::abort(); }
[[noreturn]] inline unsigned meet(unsigned /*mask*/, unsigned /*value*/, unsigned* /*values*/) { std::abort(); }
inline void before_load(const void* /*address*/) {}
inline void before_write(const void* /*address*/) {}
inline void nap() {}
#endif

// The value of the lane source(own lane within its part, width), or the caller's own if that is outside the part.
template <class Source>
unsigned shuffle(unsigned mask, unsigned value, int width, const Source& source) {
  const Place here = place();
  const int lane = (here.y * here.width + here.x) % warp_width;
  unsigned values[warp_width];
  meet(mask, value, values);
  const int from = source(lane % width);
  return from >= 0 && from < width ? values[lane - lane % width + from] : value;
}

template <class Op, class T>
T fold(unsigned mask, T value) {
  unsigned values[warp_width];
  const unsigned present = meet(mask, static_cast<unsigned>(value), values);
  T result = Op::template identity<T>();
  for (int lane = 0; lane < warp_width; ++lane) {
    if ((present >> lane & 1U) != 0) result = Op{}(result, static_cast<T>(values[lane]));
  }
  return result;
}

}  // namespace simulator

#ifdef __CUDA_ARCH__
#define TEAMPRIM_DETAIL_EITHER(device, host) device
#else
#define TEAMPRIM_DETAIL_EITHER(device, host) host
#endif

TEAMPRIM_DETAIL_FN int thread_x() {
  return TEAMPRIM_DETAIL_EITHER(static_cast<int>(threadIdx.x), simulator::place().x);
}
TEAMPRIM_DETAIL_FN int thread_y() {
  return TEAMPRIM_DETAIL_EITHER(static_cast<int>(threadIdx.y), simulator::place().y);
}
TEAMPRIM_DETAIL_FN int block_x() {
  return TEAMPRIM_DETAIL_EITHER(static_cast<int>(blockDim.x), simulator::place().width);
}
TEAMPRIM_DETAIL_FN int block_y() {
  return TEAMPRIM_DETAIL_EITHER(static_cast<int>(blockDim.y), simulator::place().height);
}

// Kokkos runs a kernel body in a loop over league ranks, nearly always once. The compiler would move every address
// and guard that follows from a thread's rank out of that loop, those of paths not taken too, and hold them all in
// registers. A rank that seems to depend on the loop's counter stays where it is used.
TEAMPRIM_DETAIL_FN int kept_in_loop(int rank, [[maybe_unused]] int counter) {
#ifdef __CUDA_ARCH__
  asm("{ .reg .b32 zero; shr.u32 zero, %1, 31; add.s32 %0, %0, zero; }" : "+r"(rank) : "r"(counter));
#endif
  return rank;
}

TEAMPRIM_DETAIL_FN void sync_block() { TEAMPRIM_DETAIL_EITHER(__syncthreads(), simulator::sync_block(false)); }
TEAMPRIM_DETAIL_FN bool sync_block_any(bool vote) {
  return TEAMPRIM_DETAIL_EITHER(__syncthreads_or(vote) != 0, simulator::sync_block(vote));
}
TEAMPRIM_DETAIL_FN void sync_lanes(unsigned mask) {
  TEAMPRIM_DETAIL_EITHER(__syncwarp(mask), simulator::fold<BitOr>(mask, 0U));
}

TEAMPRIM_DETAIL_FN unsigned ballot(unsigned mask, bool vote) {
  return TEAMPRIM_DETAIL_EITHER(
      __ballot_sync(mask, vote),
      simulator::fold<BitOr>(mask, vote ? 1U << (thread_y() * block_x() + thread_x()) % warp_width : 0U));
}

// The lanes that happen to run this instruction together. The simulator's are the caller's own.
TEAMPRIM_DETAIL_FN unsigned active_lanes([[maybe_unused]] unsigned own) {
  return TEAMPRIM_DETAIL_EITHER(__activemask(), own);
}

// The lanes of a whole warp whose `word` agrees with this lane's in `bit`.
TEAMPRIM_DETAIL_FN unsigned lanes_with_same_bit(unsigned word, unsigned bit) {
#ifdef __CUDA_ARCH__
  unsigned lanes;
  asm volatile(
      "{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
      : "=&r"(lanes)
      : "r"(word), "r"(bit));
  return lanes;
#else
  const unsigned lanes = ballot(all_lanes, (word & bit) != 0);
  return (word & bit) != 0 ? lanes : ~lanes;
#endif
}

TEAMPRIM_DETAIL_FN unsigned shuffle_from(unsigned mask, unsigned word, int lane, int width) {
  return TEAMPRIM_DETAIL_EITHER(__shfl_sync(mask, word, lane, width),
                                simulator::shuffle(mask, word, width, [=](int /*own*/) { return lane; }));
}
TEAMPRIM_DETAIL_FN unsigned shuffle_up(unsigned mask, unsigned word, int distance, int width) {
  return TEAMPRIM_DETAIL_EITHER(__shfl_up_sync(mask, word, distance, width),
                                simulator::shuffle(mask, word, width, [=](int own) { return own - distance; }));
}
TEAMPRIM_DETAIL_FN unsigned shuffle_down(unsigned mask, unsigned word, int distance, int width) {
  return TEAMPRIM_DETAIL_EITHER(__shfl_down_sync(mask, word, distance, width),
                                simulator::shuffle(mask, word, width, [=](int own) { return own + distance; }));
}
TEAMPRIM_DETAIL_FN unsigned shuffle_xor(unsigned mask, unsigned word, int pattern) {
  return TEAMPRIM_DETAIL_EITHER(__shfl_xor_sync(mask, word, pattern),
                                simulator::shuffle(mask, word, warp_width, [=](int own) { return own ^ pattern; }));
}

TEAMPRIM_DETAIL_FN int count_ones(unsigned word) {
  return TEAMPRIM_DETAIL_EITHER(__popc(word), __builtin_popcount(word));
}

// The number of bits up to the highest one that is set.
TEAMPRIM_DETAIL_FN int bit_width(std::uint32_t word) {
  return TEAMPRIM_DETAIL_EITHER(32 - __clz(static_cast<int>(word)), word == 0 ? 0 : log2_floor(word) + 1);
}
TEAMPRIM_DETAIL_FN int bit_width(std::uint64_t word) {
  return TEAMPRIM_DETAIL_EITHER(64 - __clzll(static_cast<long long>(word)), word == 0 ? 0 : log2_floor(word) + 1);
}

// Tells the compiler that a pointer is into shared memory , which Kokkos's allocator hides.
// A WarpWide one goes through a shuffle, or else it is computed anew, from slow special registers, at each use.
template <bool WarpWide>
TEAMPRIM_DETAIL_FN char* as_shared(char* pointer) {
#ifdef __CUDA_ARCH__
  auto offset = static_cast<unsigned>(__cvta_generic_to_shared(pointer));
  if constexpr (WarpWide) offset = __shfl_sync(all_lanes, offset, 0);
  asm("" : "+r"(offset));  // or the two conversions cancel
  return static_cast<char*>(__cvta_shared_to_generic(offset));
#else
  return pointer;
#endif
}

// Does nothing for an address in shared memory.
TEAMPRIM_DETAIL_FN void prefetch([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.L1 [%0];" : : "l"(address));
#endif
}

// Asks for bytes of global memory to be brought into the second-level cache. All `threads` call it.
TEAMPRIM_DETAIL_FN void prefetch_far([[maybe_unused]] const void* start, [[maybe_unused]] int bytes,
                                     [[maybe_unused]] int rank, [[maybe_unused]] int threads) {
#ifdef __CUDA_ARCH__
  const std::size_t address = __cvta_generic_to_global(start);
#if __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ >= 12 && !defined(TEAMPRIM_DETAIL_OLDEST_INSTRUCTIONS)
  const int skipped = static_cast<int>(-address % 16);
  const int whole = (bytes - skipped) & -16;
  if (rank == 0 && whole > 0)
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" : : "l"(address + skipped), "r"(whole));
#else
  for (int offset = 64 * rank; offset < bytes; offset += 64 * threads)
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address + offset));
#endif
#endif
}

// Keeps a guard around the code that it guards. The compiler would rather guard the operands, and then merge this
// code with its unguarded twin, at the price of a copy of each operand.
TEAMPRIM_DETAIL_FN void keep_branch() {
#ifdef __CUDA_ARCH__
  asm volatile("");
#endif
}

TEAMPRIM_DETAIL_FN void assume([[maybe_unused]] bool fact) { TEAMPRIM_DETAIL_EITHER(__builtin_assume(fact), void()); }

template <class T>
TEAMPRIM_DETAIL_FN T fetch_add(T* address, T value) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
    using Wide = unsigned long long;
    return static_cast<T>(atomicAdd(reinterpret_cast<Wide*>(address), static_cast<Wide>(value)));
  } else {
    return atomicAdd(address, value);
  }
#else
  simulator::before_write(address);
  const T old = *address;
  *address = Sum{}(old, value);
  return old;
#endif
}

template <class T>
TEAMPRIM_DETAIL_FN T fetch_or(T* address, T bits) {
  using Atomic [[maybe_unused]] = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;
  return TEAMPRIM_DETAIL_EITHER(static_cast<T>(atomicOr(reinterpret_cast<Atomic*>(address), static_cast<Atomic>(bits))),
                                (simulator::before_write(address), std::exchange(*address, *address | bits)));
}

TEAMPRIM_DETAIL_FN std::uint64_t fetch_exchange(std::uint64_t* address, std::uint64_t word) {
  return TEAMPRIM_DETAIL_EITHER(atomicExch(reinterpret_cast<unsigned long long*>(address), word),
                                (simulator::before_write(address), std::exchange(*address, word)));
}

// Words that another block writes or reads while the kernel runs. Each is seen whole or not at all.
TEAMPRIM_DETAIL_FN std::uint64_t load_published(const std::uint64_t* address) {
#ifdef __CUDA_ARCH__
  std::uint64_t word;
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(__cvta_generic_to_global(address)) : "memory");
  return word;
#else
  simulator::before_load(address);
  return *address;
#endif
}
TEAMPRIM_DETAIL_FN std::uint32_t load_published(const std::uint32_t* address) {
  std::uint32_t word;
#ifdef __CUDA_ARCH__
  asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(word) : "l"(__cvta_generic_to_global(address)) : "memory");
#else
  simulator::before_load(address);
  std::memcpy(&word, address, sizeof(word));  // the memory may have been cleared in wider words
#endif
  return word;
}
// Two of them, from an address aligned to 16 bytes, in one access.
TEAMPRIM_DETAIL_FN void load_published(const std::uint64_t* address, std::uint64_t& first, std::uint64_t& second) {
#ifdef __CUDA_ARCH__
  asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
               : "=l"(first), "=l"(second)
               : "l"(__cvta_generic_to_global(address))
               : "memory");
#else
  simulator::before_load(address);
  first = address[0];
  second = address[1];
#endif
}
TEAMPRIM_DETAIL_FN void publish(std::uint64_t* address, std::uint64_t word) {
#ifdef __CUDA_ARCH__
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(__cvta_generic_to_global(address)), "l"(word) : "memory");
#else
  simulator::before_write(address);
  *address = word;
#endif
}
TEAMPRIM_DETAIL_FN void publish(std::uint32_t* address, std::uint32_t word) {
#ifdef __CUDA_ARCH__
  asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(__cvta_generic_to_global(address)), "r"(word) : "memory");
#else
  simulator::before_write(address);
  std::memcpy(address, &word, sizeof(word));
#endif
}
TEAMPRIM_DETAIL_FN void fence_device() { TEAMPRIM_DETAIL_EITHER(__threadfence(), void()); }
TEAMPRIM_DETAIL_FN void nap([[maybe_unused]] unsigned nanoseconds) {
  TEAMPRIM_DETAIL_EITHER(__nanosleep(nanoseconds), simulator::nap());
}

// Whether one instruction reduces T over a warp. It exists from sm_80 on.
template <class Op, class T>
inline constexpr bool has_warp_reduce_v =
#if (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800) || defined(TEAMPRIM_DETAIL_OLDEST_INSTRUCTIONS)
    false;
#else
    is_one_of_v<T, int, unsigned>&& is_one_of_v<Op, Sum, Min, Max, BitAnd, BitOr, BitXor>;
#endif

template <class Op, class T>
TEAMPRIM_DETAIL_FN T warp_reduce(T x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (std::is_same_v<Op, Sum>) return __reduce_add_sync(all_lanes, x);
  if constexpr (std::is_same_v<Op, Min>) return __reduce_min_sync(all_lanes, x);
  if constexpr (std::is_same_v<Op, Max>) return __reduce_max_sync(all_lanes, x);
  if constexpr (std::is_same_v<Op, BitAnd>) return static_cast<T>(__reduce_and_sync(all_lanes, x));
  if constexpr (std::is_same_v<Op, BitOr>) return static_cast<T>(__reduce_or_sync(all_lanes, x));
  if constexpr (std::is_same_v<Op, BitXor>) return static_cast<T>(__reduce_xor_sync(all_lanes, x));
#elif defined(__CUDA_ARCH__)
  return x;  // not called: has_warp_reduce_v is false
#else
  return simulator::fold<Op>(all_lanes, x);
#endif
}

// One step of a warp's running sum of 32-bit numbers. The shuffle's own predicate saves comparing lane numbers.
template <class T>
TEAMPRIM_DETAIL_FN T add_from_below(T x, int distance) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, float>) {
    asm volatile("{ .reg .pred p; .reg .f32 y; shfl.sync.up.b32 y|p, %0, %1, 0, -1; @p add.f32 %0, y, %0; }"
                 : "+f"(x)
                 : "r"(distance));
  } else {
    asm volatile("{ .reg .pred p; .reg .b32 y; shfl.sync.up.b32 y|p, %0, %1, 0, -1; @p add.s32 %0, y, %0; }"
                 : "+r"(x)
                 : "r"(distance));
  }
  return x;
#else
  const T below = detail::bit_cast<T>(shuffle_up(all_lanes, detail::bit_cast<unsigned>(x), distance, warp_width));
  return (thread_y() * block_x() + thread_x()) % warp_width >= distance ? Sum{}(below, x) : x;
#endif
}

// Min, max, logic and three-way adds share one half-rate pipe. A multiply-add by one() is an add that runs beside them.
// Kokkos's blocks have a depth of 1; the compiler cannot know that, and so cannot turn it back into a plain add.
TEAMPRIM_DETAIL_FN unsigned one() { return TEAMPRIM_DETAIL_EITHER(blockDim.z, 1U); }
TEAMPRIM_DETAIL_FN unsigned multiply_add(unsigned a, unsigned b, unsigned c) {
#ifdef __CUDA_ARCH__
  asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
  return c;
#else
  return a * b + c;
#endif
}

// Two predicated instructions; the compiler's own choice is four.
TEAMPRIM_DETAIL_FN unsigned keep_extreme(unsigned x, unsigned y, bool take_min, bool take_max) {
#ifdef __CUDA_ARCH__
  asm("{ .reg .pred p, q; setp.ne.u32 p, %2, 0; setp.ne.u32 q, %3, 0; @p min.u32 %0, %0, %1; @q max.u32 %0, %0, %1; }"
      : "+r"(x)
      : "r"(y), "r"(static_cast<unsigned>(take_min)), "r"(static_cast<unsigned>(take_max)));
  return x;
#else
  return take_min ? lesser(x, y) : take_max ? larger(x, y) : x;
#endif
}

#undef TEAMPRIM_DETAIL_EITHER

}  // namespace teamprim::detail::cuda
