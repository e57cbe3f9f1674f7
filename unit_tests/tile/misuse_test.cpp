// Misuse is loud: an exception on the host, and in a kernel an abort that names the cause.

#include "tile/harness.hpp"

#include <stdexcept>

namespace tile_test {
namespace {

template <class Exec>
using Policy =
    tp::TilePolicy<Exec, Shape<4, 2>, tp::Load<int>, tp::Store<int>, tp::Adjacent<int>,
                   tp::Sort<int>, tp::TopK<int>, tp::Histogram<int, 4>, tp::RunLength<int>>;

template <class Count>
std::string refusal_of(Count items) {
  try {
    Policy<Host>::over(Host{}, items);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

TEST(TileMisuse, ImpossibleLeaguesAreRefused) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "over: the count -3 is negative", refusal_of(-3));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "4294967296 teams", refusal_of(std::size_t{8} << 32));
  EXPECT_THROW(Policy<Host>::teams(Host{}, -1), std::invalid_argument);
}

// An abort on a GPU ends the CUDA context, so the simulator stands in for it.
#ifdef TEAMPRIM_TEST_SIMULATOR

template <class Exec>
void misuse(const typename Policy<Exec>::kokkos_policy& policy, int mistake) {
  using View = Kokkos::View<int*, Kokkos::HostSpace>;
  int numbers[6] = {};
  const View six(&numbers[0], 6);
  const View two(&numbers[0], 2);
  launch(policy, [&](const typename Policy<Exec>::member_type& member) {
    const typename Policy<Exec>::team_type team(member);
    auto tile = tp::load(team, six);
    if (mistake == 0) tp::load(team, six.data(), 0, 9);
    if (mistake == 1) tp::load(team, six, 4, 3);
    if (mistake == 2) tp::store(team, two, tile);
    if (mistake == 3) tp::make_tile(team, -1, [](int i) { return i; });
    if (mistake == 4) tp::for_each(team, tile, tp::load(team, two), [](int, int, int) {});
    if (mistake == 5) tp::broadcast(team, tile, 6);
    if (mistake == 6) tp::sort(team, tile, tp::Bits{4, 33});
    if (mistake == 7) tp::top_k(team, tile, -1);
    if (mistake == 8) tp::histogram(team, tile, six, tp::EvenBins(0, 6));
    if (mistake == 9) tp::histogram(team, tile, two, tp::EvenBins(3, 3));
    if (mistake == 10) tp::histogram(team, tile, two, tp::Edges(six));
    if (mistake == 11) tp::radix_rank<2>(team, tile, 32);
    if (mistake == 12) tp::radix_rank<2>(team, tile, 0, tp::Less{}, two);
    if (mistake == 13) (void)tp::run_length_decode(team, tile, tile, -1, tile);
  });
}

TEAMPRIM_TEST_SUITE(TileDeathTest, Backends);

TYPED_TEST(TileDeathTest, BadArgumentsAbortWithTheCause) {
  const auto policy = Policy<TypeParam>::teams(TypeParam{}, 1);
  misuse<TypeParam>(policy, -1);
  int mistake = 0;
  for (const char* message :
       {"load: count must lie between 0 and the tile size", "load: .* leaves the input",
        "store: .* leave the output", "make_tile: count must lie", "must have the same size",
        "broadcast: the position lies outside", "Bits.begin, end. needs", "top_k: k is negative",
        "histogram: .* MaxBins; raise it", "needs lo < hi", "exactly one more edge",
        "radix_rank: the digit must begin inside", "digit_offsets needs",
        "run_length_decode: first is negative"}) {
    EXPECT_DEATH(misuse<TypeParam>(policy, mistake), message);
    ++mistake;
  }
}

TEST(TileLaunchDeathTest, AnotherPolicyAbortsWithTheRemedy) {
  using Launch = Policy<Simt>::kokkos_policy;
  EXPECT_DEATH(misuse<Simt>(Launch(1, 3), -1), "another team size .* Policy::over");
  EXPECT_DEATH(misuse<Simt>(Launch(1, 4), -1),
               "too little scratch. Launch with the policy from over");
}

#endif

}  // namespace
}  // namespace tile_test
