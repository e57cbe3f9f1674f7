// Every access method is a copy.
#pragma once

#include <teamprim/backend/host/arrangement.hpp>
#include <teamprim/backend/host/vector_sum.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/tags.hpp>

namespace teamprim::detail::host {

// Out of line: a compiler that knows a bound on the size inlines a string move, which is slower than the library's.
template <bool Loads>
TEAMPRIM_NOINLINE KOKKOS_FUNCTION void copy_memory(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) memcpy(to, from, bytes);
#ifndef __CUDA_ARCH__
  (Loads ? upcoming.in : upcoming.out) = reinterpret_cast<std::uintptr_t>(Loads ? from : to) + bytes;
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
