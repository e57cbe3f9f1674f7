#include "team/keys.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamSort, Spaces);
TEAMPRIM_TEST_SUITE(TeamSortKinds, Backends);

template <class Key, class Order = NanLast>
Case sorting(const vector<Key>& keys, const Order& order = {}) {
  return Case().in_out(keys, permuted(keys, sorted_order(keys, order)));
}

struct SortInts : Uses<tp::Sort<int>> {
  TEAMPRIM_TEST_RUN { tp::sort(s, io.view<int>(0)); }
};

MakeCases int_rows() {
  return each_length(
      [](Random& random, int n, int turn) { return sorting(keys_for<int>(random, n, turn)); });
}

TYPED_TEST(TeamSort, IntegersOnEveryShape) {
  check_both<TypeParam, SortInts>(int_rows(), all_shapes);
}

TYPED_TEST(TeamSort, WithLevel0Full) { check_both<TypeParam, SortInts>(int_rows(), level0_full); }

// Only short rows are listed, so the reservation is as tight as it gets.
TYPED_TEST(TeamSort, WithExactlyTheReservedLength) {
  for (const int n : {1, 17, 129}) {
    check_both<TypeParam, SortInts>(
        [n](int) { return Cases(3, sorting(Random(n).items<int>(n))); });
  }
}

TYPED_TEST(TeamSort, WithNoScratchToMergeThrough) {
  const auto cases = [](int) { return Cases{sorting(Random(5).items<int>(150))}; };
  check_both<TypeParam, SortInts>(cases, {Sweep::one, 0, 0});
}

TYPED_TEST(TeamSort, ARowOfAMillionAmongShortOnes) {
  const Space space = space_of<TypeParam>();
  const int longest = space.device && !space.on_gpu ? 30000 : 1000000;
  const auto cases = [longest](int) {
    Random random(6);
    Cases rows;
    for (int row = 0; row < 300; ++row) {
      const auto keys = random.items<int>(row == 100 ? longest : random.below(20));
      auto sorted = keys;
      std::sort(sorted.begin(), sorted.end());
      rows.push_back(Case().in_out(keys, sorted));
    }
    return rows;
  };
  check_team<TypeParam, SortInts>(cases, {Sweep::one});
}

struct SortFloatsDown : Uses<tp::Sort<float>> {
  TEAMPRIM_TEST_RUN { tp::sort(s, io.strided<float>(0), tp::Greater{}); }
};

TYPED_TEST(TeamSortKinds, StridedFloatsDescendingKeepTheirBits) {
  check_lanes<TypeParam, SortFloatsDown>(each_length([](Random& random, int n, int turn) {
    return sorting(keys_for<float>(random, n, turn % 2 * turn), NanFirst{}).stride(1 + turn % 3);
  }));
}

struct SortByBits : Uses<tp::Sort<std::uint64_t>> {
  TEAMPRIM_TEST_RUN { tp::sort(s, io.view<std::uint64_t>(0), io.value<tp::Bits>(1)); }
};

TYPED_TEST(TeamSortKinds, BitRangesAreStable) {
  check_team<TypeParam, SortByBits>(each_length([](Random& random, int n, int turn) {
    const tp::Bits ranges[] = {{32, 64}, {0, 0}, {5, 9}, {0, 64}};
    const tp::Bits bits = ranges[turn % 4];
    const auto field = [bits](std::uint64_t key) {
      return bits.end == 0 ? 0 : key << (64 - bits.end) >> (64 - bits.end + bits.begin);
    };
    const auto by_field = [field](std::uint64_t a, std::uint64_t b) { return field(a) < field(b); };
    return sorting(keys_for<std::uint64_t>(random, n, turn), by_field).value(bits);
  }));
}

struct SortBelow : Uses<tp::Sort<short>> {
  TEAMPRIM_TEST_RUN { tp::sort(s, io.view<short>(0), tp::Below(io.value<int>(1))); }
};

TYPED_TEST(TeamSortKinds, KeysBelowABound) {
  check_lanes<TypeParam, SortBelow>(each_length(
      [](Random& random, int n, int turn) {
        const int bounds[] = {1, 9, 256, 257, 32768};
        return sorting(random.between<short>(n, 0, bounds[turn % 5] - 1)).value(bounds[turn % 5]);
      },
      {Case("8, 0, 1").in_out(vector<short>{8, 0, 1}, vector<short>{0, 1, 8}).value(9)}));
}

}  // namespace
}  // namespace team_test
