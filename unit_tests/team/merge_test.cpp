#include "team/keys.hpp"

#include <iterator>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamMerge, Spaces);
TEAMPRIM_TEST_SUITE(TeamMergeKinds, Backends);

template <class Key, class Order>
vector<Key> sorted(vector<Key> keys, const Order& order) {
  return permuted(keys, sorted_order(keys, order));
}

template <class Key, class Order>
vector<Key> merged(const vector<Key>& a, const vector<Key>& b, const Order& order) {
  vector<Key> out;
  std::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(out), order);
  return out;
}

struct MergeFloats : Uses<tp::Merge<float>> {
  TEAMPRIM_TEST_RUN { tp::merge(s, io.view<const float>(0), io.view<float>(1), io.view<float>(2)); }
};

TYPED_TEST(TeamMerge, FloatsKeepTheirBitsAndTheirSide) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const int left = turn % 5 == 0 ? 0 : turn % 5 == 1 ? n : random.below(n + 1);
    const auto a = sorted(random.with_extremes<float>(left), NanLast{});
    const auto b = sorted(keys_for<float>(random, n - left, turn % 2 * turn), NanLast{});
    return Case().in(a).in(b).out(merged(a, b, NanLast{}), turn % 2);
  });
  check_both<TypeParam, MergeFloats>(cases, all_shapes);
}

struct MergeLazily : Uses<tp::Merge<Affine>> {
  TEAMPRIM_TEST_RUN {
    tp::merge(s, io.lazy<Affine>(0), io.strided<Affine>(1), io.sink<Affine>(2), ByShift{});
  }
};

TYPED_TEST(TeamMergeKinds, StableInAnyOrderIntoASink) {
  check_team<TypeParam, MergeLazily>(each_length([](Random& random, int n, int) {
    const auto a = sorted(random.items<Affine>(n / 3), ByShift{});
    const auto b = sorted(random.items<Affine>(n - n / 3), ByShift{});
    return Case().in(a).in(b).stride(2).sink(merged(a, b, ByShift{}));
  }));
}

struct Search : Uses<> {
  TEAMPRIM_TEST_RUN {
    tp::lower_bound(s, io.view<float>(0), io.view<float>(1), io.view<int>(2), tp::Greater{});
    tp::upper_bound(s, io.lazy<float>(0), io.view<float>(1), io.sink<int>(3), tp::Greater{});
    tp::lower_bound(s, tp::iota(3), io.view<double>(5), io.view<int>(6));
    tp::upper_bound(s, tp::iota(3), io.view<double>(5), io.view<int>(7));
  }
};

TYPED_TEST(TeamMerge, SearchesNeedNoTagAndNarrowNoQuery) {
  check_both<TypeParam, Search>(each_length([](Random& random, int n, int turn) {
    const auto row = sorted(keys_for<float>(random, n, turn % 2 * 2), NanFirst{});
    const auto queries = keys_for<float>(random, turn % 7 * 50, turn % 2 * 2);
    vector<int> lower, upper;
    for (const float query : queries) {
      const auto range = std::equal_range(row.begin(), row.end(), query, NanFirst{});
      lower.push_back(static_cast<int>(range.first - row.begin()));
      upper.push_back(static_cast<int>(range.second - row.begin()));
    }
    return Case()
        .in(row)
        .in(queries)
        .out(lower, 1)
        .sink(upper)
        .in(vector{-0.5, 1.0, 1.5})
        .out(vector{0, 1, 2})
        .out(vector{0, 2, 2});
  }));
}

struct MergePairs : Uses<tp::Merge<int, int>> {
  TEAMPRIM_TEST_RUN {
    tp::merge_by_key(s, io.view<int>(0), tp::iota(io.count(0)), io.view<int>(1), io.strided<int>(2),
                     io.view<int>(3), io.sink<int>(4));
  }
};

TYPED_TEST(TeamMergeKinds, ValuesGoWithTheirKeys) {
  check_both<TypeParam, MergePairs>(each_length([](Random& random, int n, int turn) {
    const int left = turn % 5 == 0 ? 0 : random.below(n + 1);
    auto keys = sorted(random.between<int>(left, 0, 20), NanLast{});
    const auto b = sorted(random.between<int>(n - left, 0, 20), NanLast{});
    vector<int> b_values(b.size());
    std::iota(b_values.begin(), b_values.end(), left);
    Case one = Case().in(keys).in(b).in(b_values).stride(2);
    keys.insert(keys.end(), b.begin(), b.end());
    return one.out(sorted(keys, NanLast{})).sink(sorted_order(keys));
  }));
}

}  // namespace
}  // namespace team_test
