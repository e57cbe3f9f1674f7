// What reductions and scans know about their operators, and the accumulators they build from them.
#pragma once

#include <type_traits>

#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/exact.hpp>
#include <teamprim/core/identity.hpp>

namespace teamprim::detail {

// Adds counts in a signed type, and does not wrap. The result is negative for good once an operand
// is: then it is one of those operands. Past the type's range it is the type's least number. So
// only the total needs a check.
struct CountSum {
  template <class T>
  TEAMPRIM_DETAIL_FN constexpr T operator()(const T& a, const T& b) const {
    using Unsigned = make_unsigned_t<T>;
    const Unsigned sum =
        lesser(detail::wrapping(a) + detail::wrapping(b), detail::wrapping(KeyTraits<T>::least()));
    return static_cast<T>(larger(larger(detail::wrapping(a), detail::wrapping(b)), sum));
  }

  template <class T>
  TEAMPRIM_DETAIL_FN static constexpr T identity() {
    return T{};
  }
};

template <class Op, class T>
inline constexpr bool finds_extreme_v = false;
template <class Op, class T, class Index>
inline constexpr bool finds_extreme_v<Op, Indexed<T, Index>> =
    is_one_of_v<Op, ArgMin, ArgMax>&& std::is_arithmetic_v<T>&& std::is_integral_v<Index>;

// The library's own operators on numbers: padding can be filled with a value that changes no bit of
// the result.
template <class Op, class T>
inline constexpr bool has_neutral_v =
    finds_extreme_v<Op, T> ||
    (is_arithmetic_v<T> &&
     is_one_of_v<Op, Sum, CountSum, Product, Min, Max, BitAnd, BitOr, BitXor>);

// Their operands may also be reordered, except where Min and Max must choose between floats that
// tie.
template <class Op, class T>
inline constexpr bool is_commutative_v = has_neutral_v<Op, T> &&
                                         (is_integral_v<T> || !is_one_of_v<Op, Min, Max>);

template <class T, class Op>
TEAMPRIM_DETAIL_FN constexpr T neutral() {
  if constexpr (std::is_same_v<Op, Sum> && std::is_floating_point_v<T>) {
    return -T{0};  // +0 would turn a sum of -0 into +0
  } else {
    return Op::template identity<T>();
  }
}

template <class A, class B, class = void>
struct CommonOrSecond {
  using type = B;
};
template <class A, class B>
struct CommonOrSecond<A, B, std::void_t<typename Common<A, B>::type>> {
  using type = typename Common<A, B>::type;
};

// Contract 5: the common type of item and init, and at least int for sums and products.
template <class Item, class Init, class Op, class Both = typename CommonOrSecond<Item, Init>::type>
using Accumulator = std::conditional_t<
    is_one_of_v<Op, Sum, Product> && is_integral_v<Both> && sizeof(Both) < sizeof(int), int, Both>;

template <class F, class Item>
inline constexpr bool is_operator_v = std::is_invocable_v<const F&, const Item&, const Item&>;

template <class F>
using IsReducer = std::void_t<typename F::reducer, typename F::result_view_type>;

template <class F>
inline constexpr bool wraps_reducer_v = false;
template <class Reducer>
inline constexpr bool wraps_reducer_v<ReducerOperator<Reducer>> = true;

// Tells reduce(s, in, op) from reduce(s, in, init), also for an operator that cannot work.
template <class F, class Item>
inline constexpr bool is_meant_as_operator_v =
    is_operator_v<F, Item> || lacks_const_v<F, const Item&, const Item&> ||
    is_detected_v<IsReducer, F> || wraps_reducer_v<F> || is_one_of_v<F, ArgMin, ArgMax, ExactSum>;

// A reducer on numbers may also be wider than they are.
template <class Value, class T>
inline constexpr bool reduces_v = std::is_same_v<Value, T> ||
                                  (is_arithmetic_v<Value> && is_arithmetic_v<T> &&
                                   sizeof(Value) >= sizeof(T) &&
                                   is_integral_v<Value> == is_integral_v<T>);

template <class From, class To>
using Converts = decltype(static_cast<To>(std::declval<const From&>()));

// For an operator that accumulates Items in T.
template <class Given, class T, class Item = T>
TEAMPRIM_DETAIL_FN constexpr auto require_operator() {
  using Op = typename Unwrapped<Given>::type;
  if constexpr (std::is_same_v<Op, ExactSum>) {
    refuse_exact_sum<Op>();
  } else if constexpr (is_detected_v<IsReducer, Op> && !is_operator_v<Op, T>) {
    static_assert(sizeof(Op) == 0,
                  "teamprim: a Kokkos reducer is no operator; pass tp::as_operator(reducer).");
  } else if constexpr (wraps_reducer_v<Op>) {
    static_assert(reduces_v<typename Op::value_type, T> && is_detected_v<Converts, Item, T>,
                  "teamprim: the reducer's value type must be the item's; convert the items with "
                  "generate.");
  } else {
    static_assert(is_detected_v<Converts, Item, T>,
                  "teamprim: the items do not convert to the type of init or of the output; an "
                  "operator in init's place must take two items.");
    static_assert(!is_detected_v<Converts, Item, T> || takes<Op, const T&, const T&>(),
                  "teamprim: an operator must take two items and return one; ArgMin and ArgMax "
                  "take Indexed items.");
  }
}

// A fold from the left that needs no identity, because it knows whether it is still empty.
template <class T, class Op>
class Fold {
 public:
  TEAMPRIM_DETAIL_FN Fold() {
    if constexpr (has_neutral_v<Op, T>) value_.get() = neutral<T, Op>();
  }
  TEAMPRIM_DETAIL_FN explicit Fold(const T& first) : started_(true) { value_.get() = first; }

  // A fold with a neutral value is never empty.
  TEAMPRIM_DETAIL_FN bool started() const { return has_neutral_v<Op, T> || started_; }
  TEAMPRIM_DETAIL_FN const T& value() const { return value_.get(); }

  TEAMPRIM_DETAIL_FN void add(const Op& op, const T& x) {
    if (started()) {
      value_.get() = static_cast<T>(op(value(), x));
    } else {
      value_.get() = x;
    }
    started_ = true;
  }
  TEAMPRIM_DETAIL_FN void join(const Op& op, const Fold& later) {
    if (later.started()) add(op, later.value());
  }

 private:
  Uninitialized<T> value_{};
  bool started_ = false;
};

// Total leaves the items alone. An Exclusive scan always has a seed.
enum class ScanKind { Inclusive, Exclusive, Total };

// One step of a serial scan: returns the item's result.
template <ScanKind Kind, class T, class Op>
TEAMPRIM_DETAIL_FN T scan_step(Fold<T, Op>& fold, const Op& op, const T& x) {
  const Fold<T, Op> before = fold;
  fold.add(op, x);
  return Kind == ScanKind::Exclusive ? before.value() : fold.value();
}

// A segmented scan is a plain scan over items that count the segment heads among them.
template <class T, class Count = int>
struct Segment {
  T value;
  Count heads;
};

template <class Op>
struct Segmented {
  Op op;

  template <class T, class Count>
  TEAMPRIM_DETAIL_FN Segment<T, Count> operator()(const Segment<T, Count>& a,
                                                  const Segment<T, Count>& b) const {
    return {b.heads > 0 ? b.value : static_cast<T>(op(a.value, b.value)),
            static_cast<Count>(a.heads + b.heads)};
  }
};

}  // namespace teamprim::detail
