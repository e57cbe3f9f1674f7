// Operators, their identities, and the detection of a flag functor's form.

#include "core/checks.hpp"

#include <climits>
#include <cstdint>
#include <limits>

namespace core_test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class Op, class T>
KOKKOS_FUNCTION bool is_identity_for(T x) {
  const T neutral = tp::identity<T>(Op{});
  return Op{}(neutral, x) == x && Op{}(x, neutral) == x;
}

template <class T>
KOKKOS_FUNCTION void check_identities(const Checks& checks, T x) {
  CHECK(is_identity_for<tp::Sum>(x) && is_identity_for<tp::Product>(x));
  CHECK(is_identity_for<tp::Min>(x) && is_identity_for<tp::Max>(x));
  if constexpr (std::is_integral_v<T>) {
    CHECK(is_identity_for<tp::BitAnd>(x) && is_identity_for<tp::BitOr>(x) &&
          is_identity_for<tp::BitXor>(x));
  }
}

struct Longest {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a < b ? b : a; }
  KOKKOS_FUNCTION int identity() const { return -1; }
};

struct Identities {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    check_identities(checks, std::uint8_t{255});
    check_identities(checks, static_cast<signed char>(-128));
    check_identities(checks, 4000000000U);
    check_identities(checks, INT_MIN);
    check_identities(checks, LLONG_MAX);
    check_identities(checks, -0.25F);
    check_identities(checks, +infinity);
    check_identities(checks, -infinity);
    CHECK(tp::identity<unsigned>(tp::Min{}) == UINT_MAX &&
          tp::identity<signed char>(tp::Min{}) == 127);
    CHECK(tp::identity<int>(Longest{}) == -1 && is_identity_for<Longest>(0));
  }
};

struct Results {
  double nan = not_a_number;
  double other_nan = -not_a_number;

  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    CHECK(tp::Sum{}(4, 5) == 9 && tp::Sum{}(1, 0.5) == 1.5 && tp::Product{}(-4, 5) == -20);
    CHECK(tp::Sum{}(INT_MAX, 1) == INT_MIN &&
          tp::Product{}(std::uint16_t{65535}, std::uint16_t{65535}) == 1);
    CHECK(tp::BitAnd{}(12, 10) == 8 && tp::BitOr{}(12, 10) == 14 && tp::BitXor{}(12, 10) == 6);
    CHECK(tp::Min{}(2, 1) == 1 && tp::Min{}(1, 2) == 1 && tp::Max{}(2, 1) == 2 &&
          tp::Max{}(1, 2) == 2);
    check_choices(checks, tp::Min{});
    check_choices(checks, tp::Max{});
  }

  template <class Op>
  KOKKOS_FUNCTION void check_choices(const Checks& checks, Op op) const {
    CHECK(identical(op(1.0, nan), nan) && identical(op(nan, 1.0), nan));
    CHECK(identical(op(nan, other_nan), nan) && identical(op(other_nan, nan), other_nan));
    CHECK(identical(op(0.0, -0.0), 0.0) && identical(op(-0.0, 0.0), -0.0));
  }
};

struct Positions {
  using Item = tp::Indexed<double>;

  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    CHECK(tp::ArgMin{}(Item{2, 0}, Item{1, 1}).index == 1 &&
          tp::ArgMin{}(Item{1, 5}, Item{2, 1}).index == 5);
    CHECK(tp::ArgMax{}(Item{2, 3}, Item{1, 1}).index == 3 &&
          tp::ArgMax{}(Item{1, 0}, Item{2, 1}).value == 2);
    check_ties(checks, tp::ArgMin{}, infinity);
    check_ties(checks, tp::ArgMax{}, -infinity);
  }

  template <class Op>
  KOKKOS_FUNCTION static void check_ties(const Checks& checks, Op op, double worst) {
    CHECK(op(Item{1, 4}, Item{1, 2}).index == 2 && op(Item{1, 2}, Item{1, 4}).index == 2);
    CHECK(op(Item{-worst, 0}, Item{not_a_number, 7}).index == 7 &&
          op(Item{not_a_number, 7}, Item{-worst, 0}).index == 7);
    const Item neutral = tp::identity<Item>(op);
    CHECK(op(neutral, Item{worst, 3}).index == 3 && op(Item{worst, 3}, neutral).index == 3);
  }
};

struct Reducers {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    int untouched = 77;
    const auto product = tp::as_operator(Kokkos::Prod<int>(untouched));
    CHECK(product(3, 4) == 12 && tp::identity<int>(product) == 1 && untouched == 77);
    using Range = Kokkos::MinMax<int>::value_type;
    Range a{};
    Range b{};
    a.min_val = 2;
    a.max_val = 5;
    b.min_val = 3;
    b.max_val = 9;
    const auto span = tp::as_operator(Kokkos::MinMax<int>(a));
    const Range joined = span(span(tp::identity<Range>(span), a), b);
    CHECK(joined.min_val == 2 && joined.max_val == 9 && a.max_val == 5);
  }
};

struct BothForms {
  KOKKOS_FUNCTION bool operator()(int, int) const { return false; }
  KOKKOS_FUNCTION bool operator()(int, int, int) const { return true; }
};

struct FlagForms {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    const auto pair = [](int a, int b) { return a < b; };
    const auto indexed = [](int a, int b, std::int64_t i) { return a - b == i; };
    const auto generic_pair = [](const auto& a, const auto& b) { return a > b; };
    const auto generic_indexed = [](auto a, auto b, auto i) { return a + b == i; };
    CHECK(!tp::takes_index_v<decltype(pair), int> &&
          !tp::takes_index_v<decltype(generic_pair), int>);
    CHECK(tp::takes_index_v<decltype(indexed), int> &&
          tp::takes_index_v<decltype(generic_indexed), int>);
    CHECK(tp::call_flag(pair, 1, 2, 0) && !tp::call_flag(generic_pair, 1, 2, 0));
    CHECK(tp::call_flag(indexed, 5, 2, 3) && !tp::call_flag(indexed, 2, 5, 3));
    CHECK(tp::call_flag(generic_indexed, 1, 2, 3));
    CHECK(tp::call_flag(BothForms{}, 0, 0, 0) && !BothForms{}(0, 0));
  }
};

TEAMPRIM_TEST_SUITE(Operators, support::Backends);

TYPED_TEST(Operators, HaveTheirTrueIdentities) { run_checks<TypeParam>(Identities{}); }

TYPED_TEST(Operators, WrapAndChooseAsDocumented) { run_checks<TypeParam>(Results{}); }

TYPED_TEST(Operators, ArgMinAndArgMax) { run_checks<TypeParam>(Positions{}); }

TYPED_TEST(Operators, AdaptKokkosReducers) { run_checks<TypeParam>(Reducers{}); }

TYPED_TEST(Operators, FlagFunctorsWithAndWithoutAnIndex) { run_checks<TypeParam>(FlagForms{}); }

}  // namespace
}  // namespace core_test
