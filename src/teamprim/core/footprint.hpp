// The bytes that evenly spaced items occupy.
#pragma once

#include <cstdint>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

// In bytes, except for the count.
struct Footprint {
  std::int64_t start;
  std::int64_t stride;
  std::int64_t count;
  std::int64_t item;

  TEAMPRIM_DETAIL_FN std::int64_t end() const { return start + (count - 1) * stride + item; }
  TEAMPRIM_DETAIL_FN bool crosses(const Footprint& other) const {
    return count > 0 && other.count > 0 && start < other.end() && other.start < end();
  }
  TEAMPRIM_DETAIL_FN bool coincides(const Footprint& other) const {
    return start == other.start && item == other.item &&
           (stride == other.stride || lesser(count, other.count) <= 1);
  }
};

// For footprints whose ranges cross: two columns of a matrix do, and still share nothing.
TEAMPRIM_DETAIL_COLD bool share_a_byte(Footprint a, Footprint b) {
  if (a.stride == b.stride && a.stride > 0) {
    const std::int64_t phase = ((a.start - b.start) % a.stride + a.stride) % a.stride;
    if (phase >= b.item && phase + a.item <= a.stride) return false;
  }
  TEAMPRIM_DETAIL_NO_UNROLL
  for (std::int64_t i = 0; i < a.count; ++i) {
    const std::int64_t first = a.start + i * a.stride - b.start;
    const std::int64_t last = first + a.item - 1;
    if (last < 0) continue;
    const std::int64_t nearest =
        b.stride > 0 ? lesser<std::int64_t>(last / b.stride, b.count - 1) : 0;
    if (nearest * b.stride + b.item > first) return true;
  }
  return false;
}

template <class T, bool Contiguous, class Index>
TEAMPRIM_DETAIL_FN Footprint footprint(const Span<T, Contiguous, Index>& span) {
  return {static_cast<Index64>(reinterpret_cast<std::uintptr_t>(span.data)),
          span.stride() * size_v<T>, span.count, size_v<T>};
}

// Unless its items are evenly spaced, the fewest evenly spaced ones that include them all.
template <class T, int Rank, class Index>
TEAMPRIM_DETAIL_FN Footprint footprint(const FlatSpan<T, Rank, Index>& span) {
  const Axes<Rank>& axes = span.axes;
  const Index64 count =
      axes.even || span.count == 0 ? span.count : axes.offset(axes.size - 1) / axes.step + 1;
  return {static_cast<Index64>(reinterpret_cast<std::uintptr_t>(span.data)), axes.step * size_v<T>,
          count, size_v<T>};
}

template <class T, bool Contiguous, class Index>
TEAMPRIM_DETAIL_FN Axes<1> places_of(const Span<T, Contiguous, Index>& span) {
  return {{span.count}, {span.stride()}, span.count, span.stride(), true};
}

template <class T, int Rank, class Index>
TEAMPRIM_DETAIL_FN Axes<Rank> places_of(const FlatSpan<T, Rank, Index>& span) {
  return span.axes;
}

// Whether item i of both is the same memory.
template <class A, class B>
TEAMPRIM_DETAIL_FN bool coincide(const A& a, const B& b) {
  if (!detail::footprint(a).coincides(detail::footprint(b))) return false;
  const auto x = detail::places_of(a);
  const auto y = detail::places_of(b);
  if (x.even && y.even) return true;
  bool same = std::is_same_v<decltype(x), decltype(y)>;
  if constexpr (std::is_same_v<decltype(x), decltype(y)>) {
    for (int axis = 0; axis < size_v<decltype(x.extents)> / size_v<Index64>; ++axis)
      same = same && x.extents[axis] == y.extents[axis] && x.strides[axis] == y.strides[axis];
  }
  return same;
}

}  // namespace teamprim::detail
