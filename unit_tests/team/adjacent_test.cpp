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
  check_team<TypeParam, Differences>(cases, all_shapes);
}

}  // namespace
}  // namespace team_test
