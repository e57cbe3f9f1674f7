// Counts and lengths: integers that are not negative, and whose sum must not wrap.

#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <teamprim/core/fitting.hpp>

namespace teamprim::detail {

// Whether counts_to_offsets checks its sum. It also takes floats and anything else that has one.
template <class Count, class Total>
inline constexpr bool is_count_v = is_integral_v<Count> &&
                                   sizeof(Count) <= sizeof(std::int64_t) && is_arithmetic_v<Total>;

// The type in which CountSum adds up Counts that end up in Totals.
template <class Count, class Total>
using CountAccumulator = std::conditional_t<sizeof(Count) <= sizeof(int) && is_integral_v<Total> &&
                                                !may_not_fit_v<Total, int>,
                                            int, std::int64_t>;

// Gives a plain sink items of type T, whatever they were accumulated in.
template <class T, class Out>
struct Typed {
  using value_type = T;
  Out out;

  TEAMPRIM_DETAIL_FN auto size() const { return out.size(); }

  template <class Index, class Item>
  TEAMPRIM_DETAIL_FN void put(Index i, const Item& item) const {
    out.put(i, static_cast<T>(item));
  }

  TEAMPRIM_DETAIL_FN auto window(std::int64_t first, int length) const {
    return Typed<T, decltype(out.window(first, length))>{out.window(first, length)};
  }
};

template <class T, class Out>
TEAMPRIM_DETAIL_FN auto typed(const Out& out) {
  if constexpr (std::is_void_v<ItemOf<Out>>) {
    return Typed<T, Out>{out};
  } else {
    return out;
  }
}

// Whether a total by CountSum is negative because a count was. An unsigned count only looks so if
// it is too large.
template <class Count, class Accumulated>
TEAMPRIM_DETAIL_FN constexpr bool shows_negative_count(Accumulated total) {
  return is_signed_v<Count> && total < 0 && total != KeyTraits<Accumulated>::least();
}

// The greatest total that can be both accumulated and stored.
template <class Total, class Accumulated>
TEAMPRIM_DETAIL_FN constexpr Accumulated greatest_total() {
  if constexpr (is_integral_v<Total> && sizeof(Total) <= sizeof(Accumulated)) {
    if (detail::number_less(KeyTraits<Total>::greatest(), KeyTraits<Accumulated>::greatest()))
      return static_cast<Accumulated>(KeyTraits<Total>::greatest());
  }
  return KeyTraits<Accumulated>::greatest();
}

// Stops unless a total by CountSum is the true one, and fits.
template <class Count, class Total, class Accumulated, class Where>
TEAMPRIM_DETAIL_FN Total checked_total(Accumulated total, const Where& site) {
  constexpr Accumulated most = greatest_total<Total, Accumulated>();
  if (shows_negative_count<Count>(total)) site.stop("$ has the negative entry #.", total);
  if (total < 0 || total > most)
    site.stop("$ add up to more than the # that the output's type holds.", most);
  return static_cast<Total>(total);
}

}  // namespace teamprim::detail
