#include "team/keys.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamSortByKey, Spaces);
TEAMPRIM_TEST_SUITE(TeamSortByKeyKinds, Backends);

// Values past the keys must stay where they are.
template <class Key, class Value, class Order = NanLast>
Case sorting(const vector<Key>& keys, const vector<Value>& values, const Order& order = {}) {
  const auto sorted = sorted_order(keys, order);
  return Case().in_out(keys, permuted(keys, sorted)).in_out(values, permuted(values, sorted));
}

struct FloatPairs : Uses<tp::Sort<float, int>> {
  TEAMPRIM_TEST_RUN { tp::sort_by_key(s, io.view<float>(0), io.view<int>(1)); }
};

MakeCases float_rows() {
  const float inf = std::numeric_limits<float>::infinity();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto given = [](const char* name, const vector<float>& keys, const vector<int>& order) {
    return Case(name).in_out(keys, permuted(keys, order)).in_out(vector{0, 1, 2, 3}, order);
  };
  return each_length(
      [](Random& random, int n, int turn) {
        const auto keys = keys_for<float>(random, n, turn);
        return sorting(keys, random.items<int>(n + turn % 2));
      },
      {given("zeros", {0.0F, -0.0F, 0.0F}, {0, 1, 2}),
       given("NaNs", {2, -nan, 1, nan}, {2, 0, 1, 3}),
       given("like padding", {nan, 1, inf}, {1, 2, 0})});
}

TYPED_TEST(TeamSortByKey, StableOnEveryShape) {
  check_both<TypeParam, FloatPairs>(float_rows(), all_shapes);
}

TYPED_TEST(TeamSortByKey, StableWithLevel0Full) {
  check_both<TypeParam, FloatPairs>(float_rows(), level0_full);
}

TYPED_TEST(TeamSortByKey, StableWhenMergedInPlace) {
  const auto cases = [](int count) {
    return [count](int) {
      Random random(2);
      return Cases{sorting(random.between<float>(count, -20, 20), random.permutation(count))};
    };
  };
  const bool device = is_device<TypeParam>;
  check_team<TypeParam, FloatPairs>(cases(device ? 3000 : 200), little_scratch);
  check_lanes<TypeParam, FloatPairs>(cases(700), no_level1);
  if (device) check_team<TypeParam, FloatPairs>(cases(12000), {Sweep::one, -1, 0});
}

struct ColumnsDown : Uses<tp::Sort<std::int64_t, std::int64_t>> {
  TEAMPRIM_TEST_RUN {
    tp::sort_by_key(s, io.column<std::int64_t>(0, 0), io.column<std::int64_t>(0, 1), tp::Greater{});
  }
};

Case columns_down(const vector<std::int64_t>& keys) {
  const auto values = Random(3).items<std::int64_t>(size_of(keys));
  const auto order = sorted_order(keys, NanFirst{});
  return Case().in_out(interleaved(keys, values),
                       interleaved(permuted(keys, order), permuted(values, order)));
}

TYPED_TEST(TeamSortByKeyKinds, TwoColumnsOfAMatrixDescending) {
  check_team<TypeParam, ColumnsDown>(
      each_length([](Random& random, int n,
                     int turn) { return columns_down(keys_for<std::int64_t>(random, n, turn)); },
                  {columns_down({3, std::numeric_limits<std::int64_t>::min(), 5})}));
}

struct BigValues : Uses<tp::Sort<bool, Big>> {
  TEAMPRIM_TEST_RUN { tp::sort_by_key(s, io.view<bool>(0), io.view<Big>(1)); }
};

TYPED_TEST(TeamSortByKeyKinds, BoolKeysWithValuesOf400Bytes) {
  check_team<TypeParam, BigValues>([](int width) {
    Random random(4);
    const int n = width > 32 ? 3 * width : 17 * width;
    const auto keys = random.items<bool>(n);
    return Cases{sorting(keys, random.items<Big>(n)),
                 sorting(vector{true, false, true}, random.items<Big>(3))};
  });
}

struct OwnOrder : Uses<tp::Sort<Affine, Tiny>> {
  TEAMPRIM_TEST_RUN { tp::sort_by_key(s, io.view<Affine>(0), io.view<Tiny>(1), ByShift{}); }
};

TYPED_TEST(TeamSortByKeyKinds, AnyOrderOnItemsWithoutADefaultConstructor) {
  check_both<TypeParam, OwnOrder>(each_length([](Random& random, int n, int) {
    const auto keys = random.items<Affine>(n);
    return sorting(keys, random.items<Tiny>(n), ByShift{});
  }));
}

}  // namespace
}  // namespace team_test
