// Every access method is a copy.
#pragma once

#include <teamprim/backend/host/arrangement.hpp>
#include <teamprim/backend/host/vector_sum.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/tags.hpp>

namespace teamprim::detail::host {

#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
// Copies whole cache lines and returns the bytes done. Only if has_wide_vectors(). For a tile's
// size memcpy takes a string move, which on some processors runs at half this speed.
template <bool Loads>
__attribute__((target("avx2"))) std::size_t copy_lines(void* to, const void* from,
                                                       std::size_t bytes) {
  using Half = char __attribute__((vector_size(32)));
  constexpr std::size_t line = 2 * sizeof(Half);
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(Loads ? from : to) + 4096;
  const bool fetches = !__builtin_cpu_is("amd");  // Intel's processors gain from it, and AMD's lose
  std::size_t done = 0;
  for (; done + line <= bytes; done += line) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside any object
    if (fetches) __builtin_prefetch(reinterpret_cast<const void*>(ahead + done), Loads ? 0 : 1);
    for (std::size_t at = 0; at < line; at += sizeof(Half)) {
      Half half;
      std::memcpy(&half, static_cast<const char*>(from) + done + at, sizeof(Half));
      std::memcpy(static_cast<char*>(to) + done + at, &half, sizeof(Half));
    }
  }
  return done;
}
#endif

// Out of line: a compiler that knows a bound on the size inlines a string move, which is slower
// than the library's.
template <bool Loads>
TEAMPRIM_NOINLINE KOKKOS_FUNCTION void copy_memory(void* to, const void* from, std::size_t bytes) {
#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
  const std::size_t done = has_wide_vectors() ? copy_lines<Loads>(to, from, bytes) : 0;
#else
  const std::size_t done = 0;
#endif
  if (bytes > done)
    memcpy(static_cast<char*>(to) + done, static_cast<const char*>(from) + done, bytes - done);
#ifndef TEAMPRIM_DETAIL_ON_DEVICE
  (Loads ? upcoming.in : upcoming.out) =
      reinterpret_cast<std::uintptr_t>(Loads ? from : to) + bytes;
#endif
}

template <Access Method, class In, class T, int I>
TEAMPRIM_DETAIL_FN void load_items(const Group& g, const In& in, Items<T, I>& x) {
  if constexpr (is_array_of_v<In, T>) {
    copy_memory<true>(x.data(), in.data, in.size() * sizeof(T));
  } else {
    fill_items<Blocked>(g, x, in.size(), [&](int /*slot*/, int at) -> T { return in[at]; });
  }
}

template <Access Method, class Arrangement, class Out, class T, int I>
TEAMPRIM_DETAIL_FN void store_items(const Group& g, const Out& out, const Items<T, I>& x) {
  if constexpr (is_array_of_v<Out, T>) {
    copy_memory<false>(out.data, x.data(), out.size() * sizeof(T));
  } else {
    each_item<Arrangement, I>(g, out.size(), [&](int i, int at) { out.put(at, x[i]); });
  }
}

}  // namespace teamprim::detail::host
