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

struct CountsReads {
  const float* keys;
  int* reads;
  KOKKOS_FUNCTION float operator()(int at) const {
    Kokkos::atomic_fetch_add(reads + at, 1);
    return keys[at];
  }
};

struct Nearest : Uses<tp::TopK<float, 33>> {
  TEAMPRIM_TEST_RUN {
    tp::top_k_copy(s, tp::generate(io.count(0), CountsReads{io.data<float>(0), io.data<int>(1)}),
                   io.view<float>(2), io.view<int>(3));
  }
};

TYPED_TEST(TeamTopKKinds, WithMaxKEachKeyIsReadOnce) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const int ks[] = {33, 1, 16, 5};
    const auto keys = keys_for<float>(random, n, turn);
    const auto order = sorted_order(keys);
    const int spare = ks[turn % 4] - n;
    return Case()
        .in(keys)
        .in_out(vector(n, 0), vector(n, 1))
        .out(permuted(keys, order), spare)
        .out(order, spare);
  });
  check_both<TypeParam, Nearest>(cases, all_shapes);
  check_both<TypeParam, Nearest>(cases, level0_full);
}

struct CopyTop : Uses<tp::TopK<int>, tp::TopK<int, 4>> {
  TEAMPRIM_TEST_RUN {
    tp::top_k_copy(s, io.view<int>(0), io.sink<int>(1), io.view<int>(3));
    tp::top_k_copy(s, io.view<int>(0), io.view<int>(4), io.sink<int>(5));
  }
};

TYPED_TEST(TeamTopKKinds, CopiesTheKeysOnBothSidesOfMaxK) {
  check_team<TypeParam, CopyTop>(each_length([](Random& random, int n, int turn) {
    const auto keys = keys_for<int>(random, n, turn);
    const auto order = sorted_order(keys);
    const auto top = permuted(keys, order);
    const int spare = (turn % 3 == 2 ? 40 : 4 + turn % 3) - n;
    return Case().in(keys).sink(top, spare).out(order, spare).out(top, spare).sink(order, spare);
  }));
}

}  // namespace
}  // namespace team_test
