// The calls that give many exact sums.

#include "floats/exact_cases.hpp"

namespace floats_test {
namespace {

TEAMPRIM_TEST_SUITE(ExactSegments, Backends);

/// Every case as a segment: most are short, some fill a range of the kernels, and some several.
template <class T>
struct ManySums {
  vector<SumCase> cases = sum_cases<T>();
  vector<BitsOf<T>> items;
  vector<int> offsets{0}, keys;

  ManySums() {
    Random random(4);
    for (const SumCase& one : cases) {
      const int number = static_cast<int>(offsets.size()) - 1;
      const int pairs[] = {0, 0, 31, 0, 32, random.of_any_size(number % 5 == 0 ? 9000 : 300)};
      const auto row = one.among<T>(number == 17 ? 7000 : pairs[number % 6], random);
      items.insert(items.end(), row.begin(), row.end());
      offsets.push_back(static_cast<int>(items.size()));
      keys.resize(items.size(), number);
    }
  }

  template <class To>
  vector<BitsOf<To>> sums() const {
    vector<BitsOf<To>> all;
    for (const SumCase& one : cases) all.push_back(one.as<To>());
    return all;
  }

  void shuffle() {
    const ManySums old = *this;
    int place = 0;
    for (const int at : Random(5).permutation(static_cast<int>(keys.size()))) {
      keys[place] = old.keys[at];
      items[place++] = old.items[at];
    }
  }
};

template <class Exec, class T, class To>
void sum_segments() {
  const ManySums<T> given;
  const Floats<Exec, T> items(given.items);
  const Buffer<Exec, int> offsets(given.offsets);
  const Floats<Exec, To> sums(given.cases.size());
  tp::segmented_reduce(Exec(), items.floats(), sums.floats(), offsets.view(), 0, tp::ExactSum{});
  EXPECT_TRUE(same_bits(sums.to_host(), given.template sums<To>()));
}

TYPED_TEST(ExactSegments, OfAnyLengthIntoEitherType) {
  sum_segments<TypeParam, double, double>();
  sum_segments<TypeParam, double, float>();
  sum_segments<TypeParam, float, float>();
}

// The first case has no items, and so no run.
TYPED_TEST(ExactSegments, RunsInPlace) {
  const ManySums<double> given;
  const Floats<TypeParam, double> items(given.items);
  const Buffer<TypeParam, int> keys(given.keys);
  const auto runs = tp::reduce_by_key(TypeParam(), keys.view(), items.floats(), keys.view(),
                                      items.floats(), tp::ExactSum{});
  ASSERT_EQ(runs, static_cast<std::int64_t>(given.cases.size()) - 1);
  auto expected = given.items;
  std::copy_n(given.sums<double>().begin() + 1, runs, expected.begin());
  EXPECT_TRUE(same_bits(items.to_host(), expected));
  EXPECT_EQ(keys.to_host()[runs - 1], runs);
}

TYPED_TEST(ExactSegments, ShuffledIntoBinsAndOntoOldValues) {
  ManySums<double> given;
  given.shuffle();
  const auto count = static_cast<int>(given.cases.size());
  const Floats<TypeParam, double> items(given.items), sums(count - 1);
  const Buffer<TypeParam, int> keys(given.keys);
  auto expected = given.sums<double>();
  tp::histogram(TypeParam(), keys.view(), sums.floats(), tp::EvenBins(1, count), items.floats(),
                tp::ExactSum{});
  EXPECT_TRUE(same_bits(sums.to_host(), vector(expected.begin() + 1, expected.end())));

  // One item of each sum is its old value.
  vector<std::uint64_t> old(count, 0);
  for (std::size_t i = 0; i < given.items.size(); ++i) {
    if (old[given.keys[i]] == 0) std::swap(old[given.keys[i]], given.items[i]);
  }
  const Floats<TypeParam, double> others(given.items), out(old);
  tp::scatter_add(TypeParam(), keys.view(), others.floats(), out.floats(), tp::ExactSum{});
  EXPECT_TRUE(same_bits(out.to_host(), expected));
}

}  // namespace
}  // namespace floats_test
