// Sorts, searches and runs of floats at view scope.

#include "floats/floats.hpp"

namespace floats_test {
namespace {

TEAMPRIM_TEST_SUITE(FloatOrder, Backends);

// On a GPU the lengths take one tile, a ranking of tiles and, the last, merge passes.
template <class Exec, class T>
void sort_each_mix() {
  for (const Mix mix : {Mix::finite, Mix::subnormal, Mix::anything}) {
    for (const int count : {1000, 20000, mix == Mix::subnormal ? 70000 : 9}) {
      const auto bits = random_bits<T>(count, mix);
      const Floats<Exec, T> keys(bits);
      tp::sort(Exec(), keys.floats());
      EXPECT_TRUE(same_bits(keys.to_host(), sorted<T>(bits)))
          << count << " of mix " << static_cast<int>(mix);
    }
  }
}

TYPED_TEST(FloatOrder, SortsFloats) { sort_each_mix<TypeParam, float>(); }
TYPED_TEST(FloatOrder, SortsDoubles) { sort_each_mix<TypeParam, double>(); }

TYPED_TEST(FloatOrder, MergesSearchesAndFindsRuns) {
  using F = Format<float>;
  for (const Mix mix : {Mix::subnormal, Mix::anything}) {
    const auto left = sorted<float>(random_bits<float>(3000, mix, 2));
    const auto right = sorted<float>(random_bits<float>(2000, mix, 3));
    auto both = left;
    both.insert(both.end(), right.begin(), right.end());
    const Floats<TypeParam, float> a(left), b(right), merged(both.size());
    tp::merge(TypeParam(), a.floats(), b.floats(), merged.floats());
    EXPECT_TRUE(same_bits(merged.to_host(), sorted<float>(both)));

    vector<int> expected;
    for (const auto query : right) {
      expected.push_back(static_cast<int>(std::count_if(
          left.begin(), left.end(), [&](auto item) { return F::rank(item) < F::rank(query); })));
    }
    const Buffer<TypeParam, int> places(right.size());
    tp::lower_bound(TypeParam(), a.floats(), b.floats(), places.view());
    EXPECT_EQ(places.to_host(), expected);

    auto heads = left;
    heads.erase(
        std::unique(heads.begin(), heads.end(),
                    [](auto x, auto y) { return F::rank(x) == F::rank(y) && !F::is_nan(x); }),
        heads.end());
    const auto runs = static_cast<std::int64_t>(heads.size());
    const Floats<TypeParam, float> unique(heads.size()), encoded(heads.size());
    EXPECT_EQ(tp::unique_copy(TypeParam(), a.floats(), unique.floats()), runs);
    EXPECT_EQ(tp::run_length_encode(TypeParam(), a.floats(), encoded.floats(), places.view()),
              runs);
    EXPECT_TRUE(same_bits(unique.to_host(), heads));
    EXPECT_TRUE(same_bits(encoded.to_host(), heads));
  }
}

}  // namespace
}  // namespace floats_test
