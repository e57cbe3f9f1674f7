#include "team/keys.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamArgsort, Spaces);

struct IntoView : Uses<tp::Sort<double>> {
  TEAMPRIM_TEST_RUN { tp::argsort(s, io.view<const double>(0), io.view<int>(1)); }
};

TYPED_TEST(TeamArgsort, IntoAView) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const auto keys = keys_for<double>(random, n, turn);
    return Case().in(keys).out(sorted_order(keys), turn % 2);
  });
  check_team<TypeParam, IntoView>(cases);
  check_team<TypeParam, IntoView>(cases, level0_full);
}

// The indices are wider than anything that the tag names.
struct LazyBytes : Uses<tp::Sort<signed char, short>> {
  TEAMPRIM_TEST_RUN {
    tp::argsort(s, io.lazy<signed char>(0), io.strided<std::int64_t>(1), tp::Greater{});
  }
};

TYPED_TEST(TeamArgsort, FromALazySequenceIntoWideStridedIndices) {
  check_lanes<TypeParam, LazyBytes>(each_length([](Random& random, int n, int) {
    const auto keys = random.with_extremes<signed char>(n);
    return Case().in(keys).out(converted<std::int64_t>(sorted_order(keys, NanFirst{}))).stride(2);
  }));
}

struct IntoSink : Uses<tp::Sort<int>> {
  TEAMPRIM_TEST_RUN { tp::argsort(s, io.view<int>(0), io.sink<int>(1)); }
};

TYPED_TEST(TeamArgsort, IntoASink) {
  const auto rows = [](int most) {
    return each_length([most](Random& random, int n, int turn) {
      const auto keys = keys_for<int>(random, n % most, turn);
      return Case().in(keys).sink(sorted_order(keys), turn % 2);
    });
  };
  check_both<TypeParam, IntoSink>(rows(700));
  check_both<TypeParam, IntoSink>(rows(20), {Sweep::one, 0, 0});
}

}  // namespace
}  // namespace team_test
