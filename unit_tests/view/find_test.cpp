#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewFind, Backends);

TYPED_TEST(ViewFind, GivesTheFirstHitOrTheLength) {
  Trial<TypeParam> t;
  const auto search = [&](int n, int turn) {
    vector<int> items(n, 2);
    for (int hit = 0; n > 0 && hit < turn % 5; ++hit)
      items[hit == 0 ? n - 1 : t.random.below(n)] = 1;
    const int64_t first = std::find_if(items.begin(), items.end(), IsOdd{}) - items.begin();
    const auto in = t.in(items);
    t.run(first, [&](auto& s, auto... into) { return tp::find_if(s, in, IsOdd{}, into...); });
  };
  t.each_length(search);
  for (int turn = 0; turn < 5; ++turn) search(t.medium(), turn);
}

struct Reaches {
  KOKKOS_FUNCTION bool operator()(int64_t at) const { return at >= 54321; }
};

// A whole pass would take hours.
TYPED_TEST(ViewFind, StopsEarly) {
  EXPECT_EQ(tp::find_if(TypeParam(), tp::iota(int64_t{1} << 41), Reaches{}), 54321);
}

}  // namespace
}  // namespace view_test
