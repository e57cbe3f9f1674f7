#include "team/harness.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamFind, Backends);

struct FindNegative : Uses<tp::Reduce<int>> {
  TEAMPRIM_TEST_RUN {
    const auto negative = [](int item) { return item < 0; };
    io.result<int>(1, tp::find_if(s, io.lazy<int>(0), negative));
    // Far more items than a test has time for.
    const auto endless = tp::generate(0x7fff0000, [&](int at) { return io.count(0) - 1 - at; });
    io.result<int>(2, tp::find_if(s, endless, negative));
  }
};

TYPED_TEST(TeamFind, GivesTheFirstHitOrTheLengthAndStopsEarly) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    auto items = random.between<int>(n, 0, 9);
    for (int hit = 0; n > 0 && hit < turn % 4; ++hit)
      items[hit == 0 ? n - 1 : random.below(n)] = -1;
    const auto first = std::find_if(items.begin(), items.end(), [](int item) { return item < 0; });
    return Case().in(items).result(static_cast<int>(first - items.begin())).result(n);
  });
  check_both<TypeParam, FindNegative>(cases, all_shapes);
}

}  // namespace
}  // namespace team_test
