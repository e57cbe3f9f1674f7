// The last arguments of a whole-View call: its options and then, perhaps, into().

#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

#include <teamprim/core/widening.hpp>

namespace teamprim {
namespace detail {

namespace inert {

template <class View>
struct Into {
  using value_type = std::remove_const_t<typename View::value_type>;
  View view;
};

}  // namespace inert
using inert::Into;

// The caller has not asked for the result to be written anywhere.
struct NoInto {
  using value_type = void;
};

template <class T>
inline constexpr bool is_into_v = false;
template <class View>
inline constexpr bool is_into_v<Into<View>> = true;

template <class... Rest>
auto into_of(const Rest&... rest) {
  if constexpr ((is_into_v<Rest> || ...)) {
    const auto last = std::get<sizeof...(Rest) - 1>(std::tie(rest...));
    static_assert(is_into_v<std::remove_const_t<decltype(last)>>,
                  "teamprim: into() is a call's last argument.");
    return last;
  } else {
    return NoInto{};
  }
}

template <class... Rest>
inline constexpr std::size_t options_v = (std::size_t{0} + ... + (is_into_v<Rest> ? 0 : 1));

// The only option, or `otherwise`.
template <class Default, class... Rest>
auto option_or(const Default& otherwise, const Rest&... rest) {
  static_assert(options_v<Rest...> <= 1, "teamprim: this call has too many arguments.");
  return std::get<options_v<Rest...>>(std::tie(otherwise, rest...));
}

// The accumulator T, widened for the View of into().
template <class T, class Target, class Op>
using WidenedInto = Widened<T, ItemOr<Target, T>, Op>;

}  // namespace detail

namespace calls {

/// As the last argument of a call that has a result: writes it to this View of rank 0, and does not
/// wait for it. A wider View widens the accumulator, and an integer that does not fit aborts.
template <class View>
detail::Into<View> into(const View& view) {
  detail::refuse_look_alikes<View>();
  static_assert(detail::is_view_v<View>, "teamprim: into() takes a View of rank 0.");
  static_assert(detail::may_have_rank_v<View, 0>, "teamprim: into() takes a View of rank 0.");
  return {view};
}

}  // namespace calls

}  // namespace teamprim
