// Functors for lazy inputs and sinks that note a read out of range and count each write.

#pragma once

#include <Kokkos_Core.hpp>

namespace support {

template <class T>
struct Lookup {
  const T* items;
  int count;
  int* misused;

  KOKKOS_FUNCTION T operator()(int at) const {
    if (at < 0 || at >= count) *misused = 1;
    return items[at < 0 || at >= count ? 0 : at];
  }
};

template <class T>
struct Record {
  T* items;
  int* hits;

  KOKKOS_FUNCTION void operator()(int at, const T& item) const {
    items[at] = item;
    Kokkos::atomic_fetch_add(hits + at, 1);
  }
};

}  // namespace support
