// Items as Kokkos programs write them.

#include "idioms/scopes.hpp"

namespace idioms_test {

// Only compound assignments, a copy constructor by hand, and a default that is no identity.
struct Virial {
  int parts[3];

  KOKKOS_FUNCTION Virial(int all = -7) : parts{all, all, all} {}
  KOKKOS_FUNCTION Virial(const Virial& other) { *this = other; }
  KOKKOS_FUNCTION void operator=(const Virial& other) {
    for (int i = 0; i < 3; ++i) parts[i] = other.parts[i];
  }
  KOKKOS_FUNCTION void operator+=(const Virial& other) {
    for (int i = 0; i < 3; ++i) parts[i] += other.parts[i];
  }
  KOKKOS_FUNCTION void operator*=(const Virial& other) {
    for (int i = 0; i < 3; ++i) parts[i] *= other.parts[i];
  }
};

struct Energy {
  int level;
  KOKKOS_FUNCTION bool operator<(const Energy& other) const { return level < other.level; }
};

}  // namespace idioms_test

template <>
inline constexpr bool tp::is_bitwise_copyable<idioms_test::Virial> = true;

template <>
struct Kokkos::reduction_identity<idioms_test::Virial> {
  KOKKOS_FUNCTION static idioms_test::Virial sum() { return {0}; }
};

template <>
struct Kokkos::reduction_identity<idioms_test::Energy> {
  KOKKOS_FUNCTION static idioms_test::Energy max() { return {-99}; }
};

namespace idioms_test {
namespace {

TEAMPRIM_TEST_SUITE(Values, Backends);

TYPED_TEST(Values, ACompoundAssignmentAndKokkossIdentityAreEnough) {
  Arrays<TypeParam> a;
  const auto items = a.of(made<Virial>(100, [](int i) { return Virial(i); }));
  EXPECT_TRUE(same_bits(reductions<TypeParam>(items, tp::Sum{}), vector<Virial>(scopes, 4950)));
  EXPECT_TRUE(same_bits(reductions<TypeParam>(a.of(vector<Virial>()), tp::Sum{}),
                        vector<Virial>(scopes, 0)));
  EXPECT_EQ(tp::Product{}(Virial(3), Virial(5)).parts[2], 15);
}

TYPED_TEST(Values, ABitwiseCopyableItemIsScannedAndMoved) {
  Arrays<TypeParam> a;
  constexpr int n = 9000;
  const auto items = a.of(vector<Virial>(n, 1));
  tp::exclusive_scan(TypeParam(), items, items, Virial(0));
  tp::permute(TypeParam(), a.of(made<int>(n, [](int i) { return n - 1 - i; })), items);
  EXPECT_TRUE(same_bits(items_of(items), made<Virial>(n, [](int i) { return n - 1 - i; })));
}

TYPED_TEST(Values, WithoutAnIdentityOnlyEmptyInputIsAnError) {
  Arrays<TypeParam> a;
  const auto items = a.of(made<Energy>(100, [](int i) { return Energy{(i + 30) % 100}; }));
  EXPECT_TRUE(same_bits(reductions<TypeParam>(items, tp::Min{}), vector<Energy>(scopes, {0})));
  EXPECT_THROWS(std::invalid_argument,
                "reduce: the input is empty, and the operator has no identity",
                tp::reduce(TypeParam(), a.of(vector<Energy>()), tp::Min{}));
  const auto pairs = a.of(vector<tp::Indexed<Energy>>{{{4}, 0}, {{9}, 1}, {{9}, 2}});
  EXPECT_EQ(tp::reduce(TypeParam(), pairs, tp::ArgMax{}).index, 1);
}

TEST(Identities, KokkossAreUsedOnlyWhereWeKnowNone) {
  EXPECT_EQ(tp::identity<Energy>(tp::Max{}).level, -99);
  EXPECT_EQ(tp::identity<double>(tp::Min{}), std::numeric_limits<double>::infinity());
}

// SYCL has no such type in a kernel.
#ifndef KOKKOS_ENABLE_SYCL
__extension__ using Int128 = __int128;
static_assert(tp::KeyTraits<Int128>::category == tp::KeyCategory::Signed);

TYPED_TEST(Values, IntegersOf128BitsAreKeysAndValues) {
  Arrays<TypeParam> a;
  constexpr Int128 unit = Int128{1} << 70;
  const auto keys = a.of(made<Int128>(100, [](int i) { return (i * 37 % 100 - 50) * unit; }));
  EXPECT_TRUE(
      same_bits(reductions<TypeParam>(keys, tp::Sum{}), vector<Int128>(scopes, -50 * unit)));
  EXPECT_TRUE(tp::identity<Int128>(tp::Max{}) == -(unit << 56) * 2);
  tp::sort(TypeParam(), keys);
  EXPECT_TRUE(same_bits(items_of(keys), made<Int128>(100, [](int i) { return (i - 50) * unit; })));
  // The low 64 bits of each are zero.
  EXPECT_THROWS(std::overflow_error, "does not fit",
                tp::unique_copy(TypeParam(), keys, a.template zeros<int64_t>(100)));
}
#endif

}  // namespace
}  // namespace idioms_test
