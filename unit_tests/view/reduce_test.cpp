#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewReduce, Spaces);
TEAMPRIM_TEST_SUITE(ViewReduceKinds, Backends);

template <class Index, class Exec>
void join_intervals(Trial<Exec>& t, int n) {
  vector<Interval<Index>> items;
  for (int i = 1; i <= n; ++i) items.push_back({i, i + 1, 0});
  const auto in = t.in(items);
  const JoinIntervals op{t.misused()};
  t.run(Interval<Index>{0, n + 1, n}, [&](auto& s, auto... into) {
    return tp::reduce(s, in, Interval<Index>{0, 1, 0}, op, into...);
  });
}

template <class Exec>
void sum(Trial<Exec>& t, const vector<int>& items) {
  const auto in = t.in(items);
  t.run(std::accumulate(items.begin(), items.end(), 0),
        [&](auto& s, auto... into) { return tp::reduce(s, in, into...); });
}

TYPED_TEST(ViewReduce, Sums) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int) { sum(t, t.random.template between<int>(n, -999, 999)); });
  sum(t, {});
  EXPECT_EQ(tp::reduce(TypeParam(), t.in(vector{4, 5})), 9);
}

TYPED_TEST(ViewReduce, LargeInputsNeedLittleMemory) {
  Trial<TypeParam> t;
  t.within(0.02 * t.large() * sizeof(int));
  sum(t, Random(2).between<int>(t.large(), -999, 999));
}

TYPED_TEST(ViewReduceKinds, OperandsKeepTheirOrderOnStridedViews) {
  Trial<TypeParam> t;
  const auto compose = [&](const vector<Affine>& items, const Affine& init, const Affine& total) {
    const auto in = t.in(items, Stride{3});
    t.run(total,
          [&](auto& s, auto... into) { return tp::reduce(s, in, init, Compose{}, into...); });
  };
  compose({{3, 0}, {1, 5}}, {2, 1}, {6, 8});
  t.each_length([&](int n, int) {
    const auto items = Random(n).items<Affine>(n);
    compose(items, {3, 4}, folds(items, Affine(3, 4), Compose{}).back());
  });
}

TYPED_TEST(ViewReduceKinds, OperatorAndGeneratorSeeRealItemsOnly) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int) {
    const auto items = Random(n).between<int>(n, 0, 2);
    const auto in = t.lazy(items);
    const ModuloThree op{t.misused()};
    t.run(folds(items, 2).back() % 3,
          [&](auto& s, auto... into) { return tp::reduce(s, in, 2, op, into...); });
  });
}

TYPED_TEST(ViewReduceKinds, ItemsOf12And24BytesMeetTheirNeighboursInOrder) {
  Trial<TypeParam> t;
  const auto both = [&](int n, int /*turn*/ = 0) {
    join_intervals<int>(t, n);
    join_intervals<int64_t>(t, n);
  };
  t.few_lengths(both);
  for (int n = 2; n < 131; n += 1 + n / 16) both(n);
}

TYPED_TEST(ViewReduceKinds, NothingIsNarrowed) {
  Trial<TypeParam> t;
  const TypeParam exec;
  EXPECT_EQ(tp::reduce(exec, t.in(vector<std::uint8_t>{200, 100})), 300);
  EXPECT_EQ(tp::reduce(exec, t.in(vector{true, true})), 2);
  EXPECT_EQ(tp::reduce(exec, tp::iota(100001), int64_t{5}), 5000050005);
  t.few_lengths([&](int n, int) {
    const auto items = Random(n).items<std::uint8_t>(n);
    const auto in = t.in(items);
    t.run(folds(items, 0).back(),
          [&](auto& s, auto... into) { return tp::reduce(s, in, into...); });
  });
}

TYPED_TEST(ViewReduceKinds, IdentitiesAreTrue) {
  Trial<TypeParam> t;
  const TypeParam exec;
  EXPECT_EQ(tp::reduce(exec, t.in(vector{4000000000U}), tp::Min{}), 4000000000U);
  EXPECT_EQ(tp::reduce(exec, t.in(vector<unsigned>()), tp::Min{}),
            std::numeric_limits<unsigned>::max());
  EXPECT_EQ(tp::reduce(exec, t.in(vector{0.5, 3.0, -4.0}), tp::Product{}), -6.0);
  EXPECT_EQ(tp::reduce(exec, t.in(vector<double>()), tp::Product{}), 1.0);
}

TYPED_TEST(ViewReduceKinds, MaxGivesTheFirstNanAndTheLeftOfATie) {
  using Limits = std::numeric_limits<float>;
  Trial<TypeParam> t;
  const auto greatest = [&](const vector<float>& items, float expected) {
    const auto in = t.in(items);
    t.run(expected, [&](auto& s, auto... into) { return tp::reduce(s, in, tp::Max{}, into...); });
  };
  greatest({1, Limits::quiet_NaN(), 2}, Limits::quiet_NaN());
  greatest({-Limits::infinity(), -Limits::infinity()}, -Limits::infinity());
  greatest({}, -Limits::infinity());
  for (const int first : {0, 130, 9001}) {
    for (const float winner : {Limits::quiet_NaN(), 0.0F}) {
      vector<float> items(static_cast<std::size_t>(t.medium()), -1);
      std::fill(items.begin() + first, items.end(), winner);
      items[first] = -winner;
      greatest(items, -winner);
    }
  }
}

TYPED_TEST(ViewReduceKinds, ItemsOf400Bytes) {
  Trial<TypeParam> t;
  const auto items = Random(3).items<Big>(1500);
  const auto in = t.in(items);
  const Big total = folds(items, Big(1), AddWords{}).back();
  EXPECT_TRUE(tp::reduce(t.workspace, in, Big(1), AddWords{}) == total);
}

TYPED_TEST(ViewReduceKinds, LargeFloatSumsAreRepeatable) {
  Trial<TypeParam> t;
  EXPECT_EQ(tp::reduce(t.workspace, t.in(vector(30001, 0.5))), 15000.5);
  const auto in = t.in(Random(4).items<double>(t.repeated_length()));
  const Kokkos::View<double, typename TypeParam::memory_space> total(t.open(vector{0.0}).data());
  t.repeat([&](auto& s) { tp::reduce(s, in, tp::into(total)); });
}

}  // namespace
}  // namespace view_test
