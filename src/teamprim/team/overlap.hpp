// Whether an output would overwrite an input. Only windows into memory can be told.
#pragma once

#include <cstdint>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>
#include <teamprim/core/footprint.hpp>

namespace teamprim::detail {

template <class A, class B>
TEAMPRIM_DETAIL_FN bool overlap([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  if constexpr (is_span_v<A> && is_span_v<B>) {
    const Footprint x = footprint(a);
    const Footprint y = footprint(b);
    if (!x.crosses(y)) return false;
    return (is_array_of_v<A, typename A::value_type> && is_array_of_v<B, typename B::value_type>) ||
           share_a_byte(x, y);
  } else {
    return false;
  }
}

template <class Out, class... Others>
TEAMPRIM_DETAIL_FN void require_apart(const char* call, const Out& out, const Others&... others) {
  if ((detail::overlap(out, others) || ...))
    fail(call, "an output overlaps another argument; give it memory of its own.");
}

// For the calls that work in place. Returns whether this one does.
template <class In, class Out>
TEAMPRIM_DETAIL_FN bool in_place_or_apart([[maybe_unused]] const char* call,
                                          [[maybe_unused]] const In& in,
                                          [[maybe_unused]] const Out& out) {
  if constexpr (is_span_v<In> && is_span_v<Out>) {
    if (footprint(in).coincides(footprint(out))) return true;
    if (detail::overlap(in, out))
      fail(call,
           "out overlaps in; it must start where in does, with the same stride and item size, or "
           "lie apart.");
  }
  return false;
}

}  // namespace teamprim::detail
