// Contract 5: an integer that does not fit its output stops the call. Only pairs of types for which
// that can happen pay for a check.

#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/failure.hpp>

namespace teamprim::detail {

// A bool takes the truth of an integer, not its value.
template <class T>
inline constexpr bool is_integer_v = is_integral_v<T> && !std::is_same_v<T, bool>;

template <class From, class To, bool = is_integer_v<From>&& is_integer_v<To>>
inline constexpr bool may_not_fit_v = false;
template <class From, class To>
inline constexpr bool may_not_fit_v<From, To, true> = (is_signed_v<From> && !is_signed_v<To>) ||
                                                      (digits_v<From> > digits_v<To>);

// Whether an operand has to fit the accumulator. Operators that wrap give the same bits for either
// sign.
template <class From, class To, class Op>
inline constexpr bool must_fit_v =
    may_not_fit_v<From, To> &&
    (sizeof(From) > sizeof(To) ||
     !is_one_of_v<typename Unwrapped<Op>::type, Sum, Product, BitAnd, BitOr, BitXor>);

template <class To, class From>
TEAMPRIM_DETAIL_FN constexpr bool fits([[maybe_unused]] const From& x) {
  if constexpr (may_not_fit_v<From, To>) {
    return static_cast<From>(static_cast<To>(x)) == x &&
           is_negative(static_cast<To>(x)) == is_negative(x);
  } else {
    return true;
  }
}

// An integer as a message shows it. One of 128 bits is cut to the range of 64, and never to zero.
template <class Int>
TEAMPRIM_DETAIL_FN long long shown(const Int& x) {
  if constexpr (is_int128_v<Int>) {
    if (!detail::fits<long long>(x))
      return is_negative(x) ? KeyTraits<long long>::least() : KeyTraits<long long>::greatest();
  }
  return static_cast<long long>(x);
}

template <class To, class From, class Where>
TEAMPRIM_DETAIL_FN To fit(const From& x, [[maybe_unused]] const Where& site) {
  if constexpr (may_not_fit_v<From, To>) {
    if (!detail::fits<To>(x)) site.misfit(detail::shown(x));
  }
  return static_cast<To>(x);
}

// A sequence that converts to T, and checks, what is read from it or put into it.
template <class Sequence, class T, class Where>
struct Fitting {
  using value_type = T;
  Sequence items;
  Where site;

  TEAMPRIM_DETAIL_FN auto size() const { return items.size(); }

  template <class Index>
  TEAMPRIM_DETAIL_FN T operator[](Index i) const {
    return detail::fit<T>(static_cast<ItemOf<Sequence>>(items[i]), site);
  }

  template <class Index, class Item>
  TEAMPRIM_DETAIL_FN void put(Index i, const Item& item) const {
    items.put(i, detail::fit<T>(item, site));
  }

  TEAMPRIM_DETAIL_FN Fitting sub(std::int64_t first, std::int64_t length) const {
    return {items.sub(first, length), site};
  }

  TEAMPRIM_DETAIL_FN auto window(std::int64_t first, int length) const {
    return Fitting<decltype(items.window(first, length)), T, const Where&>{
        items.window(first, length), site};
  }
};

// An output that will be given Items. Without a check it is `out` itself: a copy would stall a CPU
// for as long as a short row takes.
template <class Item, class Out, class Where>
TEAMPRIM_DETAIL_FN decltype(auto) fitted(const Out& out, [[maybe_unused]] const Where& site) {
  if constexpr (may_not_fit_v<Item, ItemOf<Out>>) {
    return Fitting<Out, ItemOf<Out>, Where>{out, site};
  } else {
    return out;
  }
}

// An input that Op will accumulate in T.
template <class T, class Op, class In, class Where>
TEAMPRIM_DETAIL_FN decltype(auto) operands(const In& in, [[maybe_unused]] const Where& site) {
  require_operator<Op, T, ItemOf<In>>();
  if constexpr (must_fit_v<ItemOf<In>, T, Op>) {
    return Fitting<In, T, Where>{in, site};
  } else {
    return in;
  }
}

// In the maximum of an unsigned `init` and signed items, a negative item is as good as 0.
template <class Item, class T, class Op>
inline constexpr bool floors_v = std::is_same_v<Op, Max>&& must_fit_v<Item, T, Op> &&
                                 sizeof(Item) <= sizeof(T) && is_signed_v<Item>;

template <class Sequence, class T>
struct Floored {
  using value_type = T;
  Sequence items;

  TEAMPRIM_DETAIL_FN auto size() const { return items.size(); }

  template <class Index>
  TEAMPRIM_DETAIL_FN T operator[](Index i) const {
    return static_cast<T>(larger<ItemOf<Sequence>>(items[i], 0));
  }

  TEAMPRIM_DETAIL_FN auto window(std::int64_t first, int length) const {
    return Floored<decltype(items.window(first, length)), T>{items.window(first, length)};
  }
};

// The input of a reduce in T.
template <class T, class Op, class In>
TEAMPRIM_DETAIL_FN auto floored(const In& in) {
  if constexpr (floors_v<ItemOf<In>, T, Op>) {
    return Floored<In, T>{in};
  } else {
    return in;
  }
}

template <class T, class Op, class Item>
TEAMPRIM_DETAIL_FN T operand(const Item& x, [[maybe_unused]] const Site& site) {
  if constexpr (must_fit_v<Item, T, Op>) {
    return detail::fit<T>(x, site);
  } else {
    return static_cast<T>(x);
  }
}

// The `init` of a call in a kernel that accumulates in T.
template <class T, class Op, class Init>
TEAMPRIM_DETAIL_FN Fold<T, Op> seed_of(const char* call, const Init& init) {
  require_no_narrowing<Init, T>();
  return Fold<T, Op>(detail::operand<T, Op>(init, Site{call, "init"}));
}

template <class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> seed_of(const char* /*call*/) {
  return {};
}

}  // namespace teamprim::detail
