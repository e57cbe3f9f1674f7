#include "team/harness.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamAdjacent, Spaces);

struct Differences : Uses<tp::Adjacent<int>, tp::Adjacent<Affine>> {
  TEAMPRIM_TEST_RUN {
    tp::adjacent_difference(s, io.column<int>(0, 1), io.column<int>(0, 0));
    tp::adjacent_difference(s, io.lazy<Affine>(1), io.sink<Affine>(2), Compose{});
  }
};

TYPED_TEST(TeamAdjacent, MatchesTheStandardLibrary) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const auto numbers = random.between<int>(n, -999, 999);
    auto differences = numbers;
    std::adjacent_difference(numbers.begin(), numbers.end(), differences.begin());
    const auto maps = random.items<Affine>(n);
    auto pairs = maps;
    std::adjacent_difference(maps.begin(), maps.end(), pairs.begin(), Compose{});
    return Case()
        .in_out(interleaved(numbers, numbers), interleaved(differences, numbers))
        .in(maps)
        .sink(pairs, turn % 2);
  });
  check_both<TypeParam, Differences>(cases, all_shapes);
}

struct UnlikeStrides : Uses<tp::Adjacent<int>> {
  TEAMPRIM_TEST_RUN {
    using Strided = Row<int, Kokkos::LayoutStride>;
    tp::adjacent_difference(s, Strided(io.data<int>(0), Kokkos::LayoutStride(3, 2)),
                            Strided(io.data<int>(0) + 1, Kokkos::LayoutStride(3, 4)));
  }
};

TYPED_TEST(TeamAdjacent, ViewsOfUnlikeStridesMayCrossIfTheyShareNothing) {
  check_team<TypeParam, UnlikeStrides>(
      [](int) {
        return Cases{Case().in_out(vector{5, 0, 7, 0, 4, 0, 0, 0, 0, 0},
                                   vector{5, 5, 7, 0, 4, 2, 0, 0, 0, -3})};
      },
      {Sweep::one});
}

}  // namespace
}  // namespace team_test
