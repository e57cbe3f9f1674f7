// Inputs that are computed, and outputs that are consumed, with no View behind them.
#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/calls.hpp>
#include <teamprim/core/compare.hpp>
#include <teamprim/core/failure.hpp>
#include <teamprim/core/functors.hpp>
#include <teamprim/core/qualifiers.hpp>

namespace teamprim {

template <class Index, class F>
class Generated {
  static_assert(detail::takes<F, Index>(), "teamprim: the functor of generate takes a position.");

 public:
  using value_type = std::decay_t<std::invoke_result_t<const F&, Index>>;

  TEAMPRIM_DETAIL_FN Generated(Index size, const F& f) : size_(size), f_(f) {}
  TEAMPRIM_DETAIL_FN Index size() const { return size_; }
  TEAMPRIM_DETAIL_FN value_type operator()(Index position) const { return f_(position); }

 private:
  Index size_;
  F f_;
};

template <class T, class Index, class F>
class Sink {
 public:
  using value_type = T;

  TEAMPRIM_DETAIL_FN Sink(Index capacity, const F& f) : capacity_(capacity), f_(f) {}
  TEAMPRIM_DETAIL_FN Index size() const { return capacity_; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void operator()(Index position, const Item& item) const {
    static_assert(detail::takes<F, Index&, const Item&>(),
                  "teamprim: the functor of a sink takes a position and an item.");
    f_(position, item);
  }

 private:
  Index capacity_;
  F f_;
};

namespace detail {
namespace inert {

struct Same {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& x) const {
    return x;
  }
};

template <class T>
struct CountFrom {
  T first;
  TEAMPRIM_DETAIL_FN constexpr T operator()(std::int64_t i) const {
    return static_cast<T>(static_cast<std::uint64_t>(first) + static_cast<std::uint64_t>(i));
  }
};

}  // namespace inert
using inert::CountFrom;
using inert::Same;
}  // namespace detail

namespace calls {

/// The input f(0), ..., f(n - 1). f must be pure: it may run more than once for a position.
template <class Index, class F>
TEAMPRIM_DETAIL_FN Generated<Index, F> generate(Index n, const F& f) {
  static_assert(std::is_integral_v<Index>,
                "teamprim: the length of a lazy sequence is an integer.");
  return {n, f};
}

/// The input 0, ..., n - 1, in the type of n.
template <class Index>
TEAMPRIM_DETAIL_FN Generated<Index, detail::Same> iota(Index n) {
  return teamprim::generate(n, detail::Same{});
}

/// The input begin, ..., end - 1, in their common type. It is empty unless begin < end.
template <class Begin, class End>
TEAMPRIM_DETAIL_FN auto iota(Begin begin, End end) {
  static_assert(std::is_integral_v<Begin> && std::is_integral_v<End> && sizeof(Begin) <= 8 &&
                    sizeof(End) <= 8,
                "teamprim: the bounds of iota are integers of up to 64 bits.");
  using T = std::common_type_t<Begin, End>;
  constexpr std::uint64_t longest = ~std::uint64_t{0} >> 1;
  std::uint64_t length = 0;
  if (detail::number_less(begin, end)) {
    if (std::is_unsigned_v<T> && detail::is_negative(begin))
      detail::fail("iota", "begin = # does not fit the unsigned type of `end`.",
                   static_cast<long long>(begin));
    length = static_cast<std::uint64_t>(end) - static_cast<std::uint64_t>(begin);
  }
  return teamprim::generate(static_cast<std::int64_t>(detail::lesser(length, longest)),
                            detail::CountFrom<T>{static_cast<T>(begin)});
}

/// sink(capacity, f)
/// sink<T>(capacity, f)
/// An output that calls f(position, item) exactly once for each position written, all below
/// `capacity`, from any thread and in any order. sink<T> has the item type T, which a scan
/// accumulates in; a plain sink takes what comes.
template <class T = void, class Index, class F>
TEAMPRIM_DETAIL_FN Sink<T, Index, F> sink(Index capacity, const F& f) {
  static_assert(std::is_integral_v<Index>, "teamprim: the capacity of a sink is an integer.");
  return {capacity, f};
}

}  // namespace calls

}  // namespace teamprim
