// Whether an output would overwrite an input. Only windows into memory can be told.
#pragma once

#include <cstdint>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>

namespace teamprim::detail {

// In bytes, except for the count, which is positive.
struct Footprint {
  std::int64_t start;
  std::int64_t stride;
  int count;
  int item;

  TEAMPRIM_DETAIL_FN std::int64_t end() const { return start + (count - 1) * stride + item; }
};

template <class T, bool Contiguous>
TEAMPRIM_DETAIL_FN Footprint footprint(const Span<T, Contiguous>& span) {
  return {static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(span.data)), span.stride() * size_v<T>, span.count,
          size_v<T>};
}

// For footprints whose ranges cross: two columns of a matrix do, and still share nothing.
TEAMPRIM_NOINLINE KOKKOS_INLINE_FUNCTION bool share_a_byte(Footprint a, Footprint b) {
  if (a.stride == b.stride && a.stride > 0) {
    const std::int64_t phase = ((a.start - b.start) % a.stride + a.stride) % a.stride;
    if (phase >= b.item && phase + a.item <= a.stride) return false;
  }
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int i = 0; i < a.count; ++i) {
    const std::int64_t first = a.start + i * a.stride - b.start;
    const std::int64_t last = first + a.item - 1;
    if (last < 0) continue;
    const std::int64_t nearest = b.stride > 0 ? lesser<std::int64_t>(last / b.stride, b.count - 1) : 0;
    if (nearest * b.stride + b.item > first) return true;
  }
  return false;
}

template <class A, class B>
TEAMPRIM_DETAIL_FN bool overlap([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  if constexpr (is_span_v<A> && is_span_v<B>) {
    const Footprint x = footprint(a);
    const Footprint y = footprint(b);
    if (x.count == 0 || y.count == 0 || x.end() <= y.start || y.end() <= x.start) return false;
    return (is_array_of_v<A, typename A::value_type> && is_array_of_v<B, typename B::value_type>) || share_a_byte(x, y);
  } else {
    return false;
  }
}

template <class Out, class... Others>
TEAMPRIM_DETAIL_FN void require_apart(const char* call, const Out& out, const Others&... others) {
  if ((overlap(out, others) || ...)) fail(call, "an output overlaps another argument; give it memory of its own.");
}

// For the calls that work in place. Returns whether this one does.
template <class In, class Out>
TEAMPRIM_DETAIL_FN bool in_place_or_apart([[maybe_unused]] const char* call, [[maybe_unused]] const In& in,
                                          [[maybe_unused]] const Out& out) {
  if constexpr (is_span_v<In> && is_span_v<Out>) {
    const Footprint x = footprint(in);
    const Footprint y = footprint(out);
    if (x.start == y.start && x.item == y.item && (x.stride == y.stride || lesser(x.count, y.count) <= 1)) return true;
    if (overlap(in, out))
      fail(call, "out overlaps in; it must start where in does, with the same stride and item size, or lie apart.");
  }
  return false;
}

}  // namespace teamprim::detail
