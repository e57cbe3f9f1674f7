#include "team/keys.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamTopK, Spaces);
TEAMPRIM_TEST_SUITE(TeamTopKKinds, Backends);

struct Greatest : Uses<tp::TopK<float>> {
  TEAMPRIM_TEST_RUN { tp::top_k(s, io.view<const float>(0), io.view<int>(1), tp::Greater{}); }
};

Case greatest(const vector<float>& keys, int k) {
  return Case("k = " + std::to_string(k))
      .in(keys)
      .out(sorted_order(keys, NanFirst{}), k - size_of(keys));
}

TYPED_TEST(TeamTopK, SmallKOnEveryShape) {
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        const int ks[] = {32, 1, 5, 0, 33, 2, 17};
        return greatest(keys_for<float>(random, n, turn), ks[turn % 7]);
      },
      {Case("ties").in(vector{5.0F, 9.0F, 5.0F, 5.0F}).out(vector{1, 0})});
  check_both<TypeParam, Greatest>(cases, all_shapes);
  check_both<TypeParam, Greatest>(cases, level0_full);
}

TYPED_TEST(TeamTopK, KBeyondTheBuffer) {
  const auto cases = [](int n) {
    return [n](int) {
      Random random(2);
      return Cases{greatest(keys_for<float>(random, n, 0), n / 2 + 1),
                   greatest(keys_for<float>(random, n, 2), n + 3)};
    };
  };
  check_team<TypeParam, Greatest>(cases(1300), {Sweep::one});
  check_lanes<TypeParam, Greatest>(cases(150));
  check_team<TypeParam, Greatest>(cases(40), {Sweep::one, 0, 0});
}

// With the best keys in few columns a sample's bound is loose, and rising keys fill the buffer
// again and again.
TYPED_TEST(TeamTopK, PeriodicRisingAndFallingRows) {
  const auto cases = [](int width) {
    Cases rows;
    for (const int period : {std::max(width, 64), 1 << 20, -(1 << 20)}) {
      vector<float> keys(static_cast<std::size_t>(width > 32 ? 3000 : 600));
      for (int i = 0; i < size_of(keys); ++i) {
        const int phase = i % period;
        keys[i] = static_cast<float>(period < 0 ? -i : phase < 20 ? 10000 + i : phase);
      }
      rows.push_back(greatest(keys, 32));
    }
    return rows;
  };
  check_both<TypeParam, Greatest>(cases);
  check_team<TypeParam, Greatest>(cases, little_scratch);
}

struct TopOrder : Uses<tp::TopK<Affine>> {
  TEAMPRIM_TEST_RUN { tp::top_k(s, io.lazy<Affine>(0), io.sink<int>(1), ByShift{}); }
};

TYPED_TEST(TeamTopKKinds, AnyOrderFromALazySequenceIntoASink) {
  check_both<TypeParam, TopOrder>(each_length([](Random& random, int n, int turn) {
    const auto keys = random.items<Affine>(n);
    return Case().in(keys).sink(sorted_order(keys, ByShift{}), 1 + turn % 4 * 13 - n);
  }));
}

}  // namespace
}  // namespace team_test
