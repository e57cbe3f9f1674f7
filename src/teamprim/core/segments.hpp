// Segments with gaps between them.
#pragma once

#include <teamprim/core/accessors.hpp>

namespace teamprim {
namespace detail {
namespace inert {

template <class Begins, class Ends>
struct Gapped {
  Begins begins;
  Ends ends;
};

}  // namespace inert
using inert::Gapped;

template <class T>
inline constexpr bool is_gapped_v = false;
template <class Begins, class Ends>
inline constexpr bool is_gapped_v<Gapped<Begins, Ends>> = true;

// Their windows. As with offsets, the entries are the segments' begins and then the last end.
template <class Begins, class Ends>
struct Bounds {
  static_assert(is_integral_v<ItemOf<Begins>> && is_integral_v<ItemOf<Ends>>,
                "teamprim: the begins and ends of segments are integers.");
  using value_type = Index64;
  Begins begins;
  Ends ends;

  TEAMPRIM_DETAIL_FN auto size() const { return begins.size() + 1; }
  template <class Index>
  TEAMPRIM_DETAIL_FN Index64 operator[](Index i) const {
    return i < begins.size() ? static_cast<Index64>(begins[i]) : static_cast<Index64>(ends[i - 1]);
  }
};

template <class Begins, class Ends>
TEAMPRIM_DETAIL_FN Bounds<Begins, Ends> bounds_of(const Begins& begins, const Ends& ends) {
  return {begins, ends};
}

template <class T>
inline constexpr bool has_gaps_v = false;
template <class Begins, class Ends>
inline constexpr bool has_gaps_v<Bounds<Begins, Ends>> = true;

}  // namespace detail

namespace calls {

/// Stands for the `offsets` of a segmented call: segment i is [begins(i), ends(i)). None begins
/// before the one before it ends, and the items between them are neither used nor changed.
template <class Begins, class Ends>
TEAMPRIM_DETAIL_FN auto segments(const Begins& begins, const Ends& ends) {
  detail::require_sequence<Begins>();
  detail::require_sequence<Ends>();
  return detail::Gapped<Begins, Ends>{begins, ends};
}

}  // namespace calls

}  // namespace teamprim
