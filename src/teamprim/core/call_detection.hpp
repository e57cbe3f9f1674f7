// Flag functors come in two forms: f(a, b) and f(a, b, index).
#pragma once

#include <type_traits>

#include <teamprim/core/functors.hpp>
#include <teamprim/core/qualifiers.hpp>

namespace teamprim {

/// Whether f(a, b, index) is a valid call. Works for lambdas, generic ones too.
template <class F, class T, class Index = int>
inline constexpr bool takes_index_v = std::is_invocable_v<const F&, const T&, const T&, Index>;

/// Calls f in the form it takes.
template <class F, class T, class Index>
TEAMPRIM_DETAIL_FN constexpr bool call_flag(const F& f, const T& a, const T& b,
                                            [[maybe_unused]] Index index) {
  if constexpr (takes_index_v<F, T, Index>) {
    return f(a, b, index);
  } else {
    static_assert(
        detail::takes<F, const T&, const T&>() || detail::takes<F, const T&, const T&, Index>(),
        "teamprim: a flag functor takes (a, b) or (a, b, index).");
    return f(a, b);
  }
}

}  // namespace teamprim
