// Sorts and extremes of floats in the tile and team scopes.

#include "floats/floats.hpp"

namespace floats_test {
namespace {

TEAMPRIM_TEST_SUITE(FloatKernels, Backends);

template <class Exec>
void in_a_tile(const vector<std::uint32_t>& bits) {
  using Policy = tp::TilePolicy<Exec, tp::Shape<64, 8>, tp::Load<float>, tp::Store<float>,
                                tp::Sort<float>, tp::Reduce<float>>;
  const Floats<Exec, float> items(bits), result(1);
  const auto keys = items.floats();
  const auto least = result.floats();
  launch(
      Policy::teams(Exec(), 1), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto tile = tp::load(team, keys);
        const float found = tp::reduce(team, tile, tp::Min{});
        if (hardware_rank(member) == 0) least(0) = found;
        tp::sort(team, tile);
        tp::store(team, keys, tile);
      });
  EXPECT_EQ(result.to_host()[0], extreme_of<float>(bits, false));
  EXPECT_TRUE(same_bits(items.to_host(), sorted<float>(bits)));
}

template <class Exec>
void in_a_team(const vector<std::uint32_t>& bits) {
  const Floats<Exec, float> items(bits), result(1);
  const Buffer<Exec, int> positions(5);
  const auto keys = items.floats();
  const auto greatest = result.floats();
  const auto first = positions.view();
  Kokkos::TeamPolicy<Exec> policy(1, is_device<Exec> ? 40 : std::min(2, Exec().concurrency()));
  const auto plan =
      tp::reserve<tp::Sort<float>, tp::TopK<float>, tp::Reduce<float>>(policy, bits.size());
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        const auto team = plan.team(member);
        const float found = tp::reduce(team, keys, tp::Max{});
        if (hardware_rank(member) == 0) greatest(0) = found;
        tp::top_k(team, keys, first);
        tp::sort(team, keys);
      });
  const auto expected = sorted<float>(bits);
  EXPECT_EQ(result.to_host()[0], extreme_of<float>(bits, true));
  for (int i = 0; i < 5; ++i) EXPECT_EQ(bits[positions.to_host()[i]], expected[i]);
  EXPECT_TRUE(same_bits(items.to_host(), expected));
}

TYPED_TEST(FloatKernels, SortAndFindExtremes) {
  for (const Mix mix : {Mix::finite, Mix::subnormal, Mix::anything}) {
    SCOPED_TRACE("mix " + std::to_string(static_cast<int>(mix)));
    auto bits = random_bits<float>(3000, mix);
    bits[7] = Format<float>::sign;  // a -0 sends a tile to the merge sort
    in_a_team<TypeParam>(bits);
    bits.resize(500);
    in_a_tile<TypeParam>(bits);
  }
}

}  // namespace
}  // namespace floats_test
