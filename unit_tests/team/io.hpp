// A case's arguments as a kernel sees them.

#pragma once

#include "support/lazy.hpp"
#include "support/support.hpp"

namespace team_test {

template <class T, class Layout = Kokkos::LayoutRight>
using Row = Kokkos::View<T*, Layout, Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>;

struct Place {
  int offset;
  int count;
  int stride;
};

/// All the cases of a launch. The memory starts with a flag that user code sets when it is handed
/// something unreal.
struct Work {
  unsigned char* memory;
  const Place* places;
  int places_per_case;
  int cases;
};

struct Io {
  unsigned char* memory;
  const Place* places;
  bool leads;  // true in one hardware thread of the scope
  int rank;    // of the Kokkos thread in a team, or of the lane in a thread
  int size;

  KOKKOS_FUNCTION int* misused() const { return static_cast<int*>(static_cast<void*>(memory)); }
  KOKKOS_FUNCTION int count(int i) const { return places[i].count; }
  template <class T>
  KOKKOS_FUNCTION T* data(int i) const {
    return static_cast<T*>(static_cast<void*>(memory + places[i].offset));
  }

  template <class T>
  KOKKOS_FUNCTION T value(int i) const {
    return *data<T>(i);
  }
  template <class T>
  KOKKOS_FUNCTION Row<T> view(int i) const {
    return Row<T>(data<T>(i), count(i));
  }
  template <class T>
  KOKKOS_FUNCTION Row<T, Kokkos::LayoutStride> strided(int i) const {
    return Row<T, Kokkos::LayoutStride>(data<T>(i),
                                        Kokkos::LayoutStride(count(i), places[i].stride));
  }
  /// One of the two that `interleaved` made.
  template <class T>
  KOKKOS_FUNCTION Row<T, Kokkos::LayoutStride> column(int i, int which) const {
    return Row<T, Kokkos::LayoutStride>(data<T>(i) + which, Kokkos::LayoutStride(count(i) / 2, 2));
  }
  template <class T>
  KOKKOS_FUNCTION tp::Generated<int, support::Lookup<T>> lazy(int i) const {
    return tp::generate(count(i), support::Lookup<T>{data<T>(i), count(i), misused()});
  }
  template <class T, class Declared = void>
  KOKKOS_FUNCTION tp::Sink<Declared, int, support::Record<T>> sink(int i) const {
    return tp::sink<Declared>(count(i), support::Record<T>{data<T>(i), data<int>(i + 1)});
  }

  /// Item 0 is the right value, a thread that has another overwrites item 1, and item 2 shows that
  /// the call returned.
  template <class T, class Returned>
  KOKKOS_FUNCTION void result(int i, const Returned& returned) const {
    static_assert(std::is_same_v<T, Returned>, "the call returns another type");
    T* const items = data<T>(i);
    const auto* const is = reinterpret_cast<const unsigned char*>(&returned);
    bool same = true;
    for (unsigned b = 0; b < sizeof(T); ++b) same = same && is[b] == memory[places[i].offset + b];
    if (!same) items[1] = returned;
    if (leads) items[2] = returned;
  }
};

}  // namespace team_test
