#include "support/support.hpp"

#include <algorithm>
#include <numeric>

namespace argsort_test {
namespace {

using namespace support;

TEAMPRIM_TEST_SUITE(TileArgsort, Backends);

template <class Exec>
struct Argsort {
  using Policy = tp::TilePolicy<Exec, tp::Shape<64, 3>, tp::Load<float, tp::Access::Striped>,
                                tp::Sort<float>, tp::Store<float>, tp::Store<int>>;
  typename Buffer<Exec, float>::view_type keys;
  typename Buffer<Exec, int>::view_type positions;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    const auto tile = tp::load(team, keys);
    tp::store(team, positions, tp::argsort(team, tile, tp::Greater{}));
    tp::store(team, keys, tile);
  }
};

TYPED_TEST(TileArgsort, GivesThePositionsOfAStableSortAndKeepsTheKeys) {
  for (const int n : {0, 1, 63, 64, 65, 191, 192}) {
    const auto items = Random(n).between<float>(n, -9, 9);
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return items[a] > items[b]; });
    const Buffer<TypeParam, float> keys(items);
    const Buffer<TypeParam, int> positions(n);
    launch(Argsort<TypeParam>::Policy::teams(TypeParam(), 1),
           Argsort<TypeParam>{keys.view(), positions.view()});
    EXPECT_TRUE(same_bits(positions.to_host(), order));
    EXPECT_TRUE(same_bits(keys.to_host(), items));
  }
}

}  // namespace
}  // namespace argsort_test
