// A job's input in its form: a sequence for teamprim, and an iterator for the peers.

#pragma once

#include <iterator>
#include <teamprim/core/lazy.hpp>

#include "grid/contest.hpp"
#include "grid/items.hpp"

namespace perf::grid {

namespace tp = teamprim;

template <class T, int Stride>
struct Read {
  const T* data;
  KOKKOS_FUNCTION T operator()(std::ptrdiff_t i) const { return data[i * Stride]; }
};

struct Count {
  KOKKOS_FUNCTION int operator()(std::ptrdiff_t i) const { return static_cast<int>(i); }
};

// The random-access iterator over f(0), f(1), ...
template <class F>
struct Computed {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = decltype(std::declval<F>()(0));
  using difference_type = std::ptrdiff_t;
  using pointer = const value_type*;
  using reference = value_type;
  F f;
  difference_type at = 0;

  KOKKOS_FUNCTION value_type operator*() const { return f(at); }
  KOKKOS_FUNCTION value_type operator[](difference_type i) const { return f(at + i); }
  KOKKOS_FUNCTION Computed operator+(difference_type i) const { return {f, at + i}; }
  KOKKOS_FUNCTION Computed operator-(difference_type i) const { return {f, at - i}; }
  KOKKOS_FUNCTION difference_type operator-(const Computed& other) const { return at - other.at; }
  KOKKOS_FUNCTION Computed& operator+=(difference_type i) { return at += i, *this; }
  KOKKOS_FUNCTION Computed& operator++() { return ++at, *this; }
  KOKKOS_FUNCTION Computed& operator--() { return --at, *this; }
  KOKKOS_FUNCTION Computed operator++(int) { return {f, at++}; }
  KOKKOS_FUNCTION bool operator==(const Computed& other) const { return at == other.at; }
  KOKKOS_FUNCTION bool operator!=(const Computed& other) const { return at != other.at; }
};

// As cheap as a subview. From a length in place of a layout, Kokkos 3 would check the rank in a
// call.
template <class T>
KOKKOS_INLINE_FUNCTION Array<T> part(T* all, std::ptrdiff_t first, int count) {
  return Array<T>(all + first, typename Array<T>::array_layout(count));
}

template <class T, class F>
struct Fill {
  T* to;
  int stride;
  F f;
  KOKKOS_FUNCTION void operator()(int i) const { to[std::ptrdiff_t{i} * stride] = f(i); }
};

template <class T, Form F = Form::view>
struct Input {
  static constexpr int stride = F == Form::strided ? 2 : 1;
  const T* data;
  int n;

  KOKKOS_FUNCTION auto part(int first, int count) const {
    const T* const start = data + std::ptrdiff_t{first} * stride;
    if constexpr (F == Form::strided) {
      return Kokkos::View<const T*, Kokkos::LayoutStride, Exec::memory_space,
                          Kokkos::MemoryUnmanaged>(start, Kokkos::LayoutStride(count, stride));
    } else if constexpr (F == Form::lazy) {
      return tp::generate(count, Read<T, 1>{start});
    } else {
      return grid::part(start, 0, count);
    }
  }
  auto ours() const { return part(0, n); }
  KOKKOS_FUNCTION auto theirs() const {
    if constexpr (F == Form::strided || F == Form::lazy) {
      return Computed<Read<T, stride>>{{data}};
    } else {
      return data;
    }
  }
};

template <Form F = Form::view, class Make>
auto input(Contest& c, int n, const Make& make) {
  using T = decltype(make(0));
  using Made = Input<T, F>;
  T* const data =
      c.memory<T>(std::size_t{Made::stride} * n + 1) + (c.job.form == Form::misaligned ? 1 : 0);
  Kokkos::parallel_for("perf::fill", Range(0, n), Fill<T, Make>{data, Made::stride, make});
  return Made{data, n};
}

inline Distribution distribution(const Contest& c) { return {c.job.data, c.n, c.job.seed}; }

template <class T, Form F = Form::view>
Input<T, F> items(Contest& c) {
  return input<F>(c, c.n, Items<T>{distribution(c)});
}

template <class T, Form F = Form::view>
Input<T, F> terms(Contest& c) {
  return input<F>(c, c.n, Terms<T>{c.job.seed});
}

// The first of `count` positions at which `before` does not hold.
template <class Before>
KOKKOS_INLINE_FUNCTION int search(int count, const Before& before) {
  int low = 0;
  while (low < count) {
    const int middle = low + (count - low) / 2;
    if (before(middle)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

// Each segment is a run of equal keys.
template <class T>
struct RunKeys {
  Segments runs;
  KOKKOS_FUNCTION T operator()(int i) const {
    const int run = search(runs.count, [&](int r) { return runs.offsets[r + 1] <= i; });
    return item_at<T>(mix(run), i);
  }
};

template <class T, Form F = Form::view>
Input<T, F> run_keys(Contest& c) {
  return input<F>(c, c.n, RunKeys<T>{c.segments()});
}

inline Array<const int> offsets_of(const Segments& segments) {
  return Array<const int>(segments.offsets, segments.count + 1);
}

}  // namespace perf::grid
