// Kokkos's reducers as operators, against their own join in a loop.

#include "idioms/scopes.hpp"

namespace idioms_test {

struct Corner : Kokkos::pair<int, int> {};

}  // namespace idioms_test

template <>
struct Kokkos::reduction_identity<idioms_test::Corner> {
  KOKKOS_FUNCTION static idioms_test::Corner min() { return {{999, 999}}; }
};

namespace idioms_test {
namespace {

TEAMPRIM_TEST_SUITE(Reducers, Backends);

// `make` gives item i, and `everywhere` adds the scopes inside kernels.
template <class Exec, class Reducer, bool Everywhere = false, class Make>
void check_reducer(const Make& make) {
  using T = typename Reducer::value_type;
  const auto items = made<T>(100, [&](int i) { return make((i * 37 + 11) % 100); });
  T expected = items[0];
  T unused = items[0];
  const Reducer reducer(unused);
  for (int i = 1; i < 100; ++i) reducer.join(expected, items[i]);
  Arrays<Exec> a;
  const auto op = tp::as_operator(reducer);
  if constexpr (Everywhere) {
    EXPECT_TRUE(same_bits(reductions<Exec>(a.of(items), op), vector<T>(scopes, expected)));
  } else {
    EXPECT_TRUE(
        same_bits(vector<T>(1, tp::reduce(Exec(), a.of(items), op)), vector<T>(1, expected)));
  }
}

TYPED_TEST(Reducers, OnNumbers) {
  const auto odd = [](int i) { return 2U * i + 1; };
  check_reducer<TypeParam, Kokkos::Prod<unsigned>>(odd);
  check_reducer<TypeParam, Kokkos::LAnd<unsigned>>(odd);
}

TYPED_TEST(Reducers, OnTheirOwnValueTypes) {
  using Both = Kokkos::MinMaxLoc<int, int>;
  check_reducer<TypeParam, Both>([](int i) { return Both::value_type{i, i, -i, -i}; });
}

TYPED_TEST(Reducers, WhoseLocationIsAPair) {
  using Least = Kokkos::MinLoc<double, Corner>;
  check_reducer<TypeParam, Least, true>([](int i) {
    return Least::value_type{i + 0.5, {{i, -i}}};
  });
}

}  // namespace
}  // namespace idioms_test
