#include "core/checks.hpp"

#include <climits>
#include <cstdint>

namespace core_test {
namespace {

static_assert(!tp::is_pow2(0) && !tp::is_pow2(INT_MIN) && tp::is_pow2(1));
static_assert(tp::floor_pow2((1 << 25) - 1) == 1 << 24 && tp::ceil_pow2(3) == 4);
static_assert(tp::log2_ceil(1) == 0 && tp::log2_ceil(3) == 2 && tp::log2_floor(3) == 1);
static_assert(tp::is_multiple(12, 4) && tp::ceil_div(INT_MAX, 2) == 1 << 30);

template <class Int>
KOKKOS_FUNCTION void check_around_powers(const Checks& checks) {
  constexpr int bits = 8 * static_cast<int>(sizeof(Int)) - (std::is_signed_v<Int> ? 1 : 0);
  for (int log = 2; log < bits; ++log) {
    const auto power = static_cast<Int>(Int{1} << log);
    const auto below = static_cast<Int>(power - 1);
    const auto above = static_cast<Int>(power + 1);
    CHECK(tp::is_pow2(power) && !tp::is_pow2(below) && !tp::is_pow2(above));
    CHECK(tp::log2_floor(below) == log - 1 && tp::log2_floor(power) == log &&
          tp::log2_floor(above) == log);
    CHECK(tp::log2_ceil(below) == log && tp::log2_ceil(power) == log &&
          tp::log2_ceil(above) == log + 1);
    CHECK(tp::floor_pow2(below) == power / 2 && tp::floor_pow2(power) == power &&
          tp::floor_pow2(above) == power);
    CHECK(tp::ceil_pow2(below) == power && tp::ceil_pow2(power) == power);
    CHECK(log + 1 < bits ? tp::ceil_pow2(above) / 2 == power : tp::ceil_pow2(above) == 0);
    const auto ones = static_cast<Int>(power + below);
    CHECK(tp::ceil_div(ones, Int{2}) == power && tp::ceil_div(ones, ones) == 1 &&
          tp::floor_pow2(ones) == power);
  }
  CHECK(!tp::is_pow2(Int{0}) && tp::floor_pow2(Int{0}) == 0 && tp::ceil_pow2(Int{0}) == 1);
  CHECK(tp::log2_floor(Int{1}) == 0 && tp::log2_ceil(Int{1}) == 0 && tp::log2_ceil(Int{2}) == 1);
}

struct Powers {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    check_around_powers<std::int8_t>(checks);
    check_around_powers<std::uint16_t>(checks);
    check_around_powers<int>(checks);
    check_around_powers<unsigned>(checks);
    check_around_powers<std::int64_t>(checks);
    check_around_powers<std::uint64_t>(checks);
    CHECK(!tp::is_pow2(-4) && tp::floor_pow2(-4) == 0 && tp::log2_floor(-4) == 0 &&
          tp::log2_ceil(-4) == 0);
  }
};

struct Division {
  KOKKOS_FUNCTION void operator()(const Checks& checks) const {
    for (int divisor = 1; divisor < 9; ++divisor) {
      for (int x = -20; x < 20; ++x) {
        const int quotient = tp::ceil_div(x, divisor);
        CHECK(quotient * divisor >= x && (quotient - 1) * divisor < x);
        CHECK(tp::is_multiple(x, divisor) == (quotient * divisor == x));
      }
    }
    CHECK(tp::is_multiple(0, 0) && !tp::is_multiple(3, 0));
    CHECK(tp::ceil_div((std::int64_t{1} << 40) + 1, 1024) == (1 << 30) + 1);
  }
};

TEAMPRIM_TEST_SUITE(BitMath, support::Spaces);

TYPED_TEST(BitMath, PowersAndLogarithms) { run_checks<TypeParam>(Powers{}); }

TYPED_TEST(BitMath, MultiplesAndCeilingDivision) { run_checks<TypeParam>(Division{}); }

}  // namespace
}  // namespace core_test
