// Whether an output would overwrite an input. Only windows into memory can be told.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>
#include <teamprim/core/footprint.hpp>
#include <teamprim/core/segments.hpp>

namespace teamprim::detail {

template <class A, class B>
TEAMPRIM_DETAIL_FN bool overlap([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  if constexpr (has_gaps_v<B>) {
    return detail::overlap(a, b.begins) || detail::overlap(a, b.ends);
  } else if constexpr (lies_in_memory_v<A> && lies_in_memory_v<B>) {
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
TEAMPRIM_DETAIL_FN void require_apart(const Site& site, const Out& out, const Others&... others) {
  if ((detail::overlap(out, others) || ...))
    site.stop("`$` overlaps another argument; give it memory of its own.");
}

// For the calls that work in place. Returns whether this one does.
template <class In, class Out>
TEAMPRIM_DETAIL_FN bool in_place_or_apart([[maybe_unused]] const Site& site,
                                          [[maybe_unused]] const In& in,
                                          [[maybe_unused]] const Out& out) {
  if constexpr (lies_in_memory_v<In> && lies_in_memory_v<Out>) {
    if (detail::coincide(in, out)) return true;
    if (detail::overlap(in, out))
      site.stop(
          "`$` overlaps its input; it must start where that does, with the same stride and item "
          "size, or lie apart.");
  }
  return false;
}

// The same for an output whose length depends on the data. The items that did not fit would be gone
// before a second call could find them.
template <class In, class Out>
TEAMPRIM_DETAIL_FN bool compacts_in_place(const Site& site, const In& in, const Out& out) {
  const bool in_place = in_place_or_apart(site, in, out) && out.size() > 0;
  if (in_place && out.size() < in.size()) {
    site.stop("in place, `$` has room for # items but needs as many as its input has, #.",
              out.size(), in.size());
  }
  return in_place;
}

// For keys and values that are compacted together: each output is its own input, or lies apart.
template <class Keys, class Values, class KeysOut, class ValuesOut>
TEAMPRIM_DETAIL_FN Placement placement_of_pairs(const char* call, const Keys& keys,
                                                const Values& values, const KeysOut& keys_out,
                                                const ValuesOut& values_out) {
  require_apart(Site{call, "keys_out"}, keys_out, values, values_out);
  require_apart(Site{call, "values_out"}, values_out, keys);
  const bool of_keys = compacts_in_place(Site{call, "keys_out"}, keys, keys_out);
  const bool of_values = compacts_in_place(Site{call, "values_out"}, values, values_out);
  return of_keys || of_values ? Placement::InPlace : Placement::Apart;
}

}  // namespace teamprim::detail
