// Extremes and histograms of floats at view scope.

#include "floats/floats.hpp"

namespace floats_test {
namespace {

TEAMPRIM_TEST_SUITE(FloatReduce, Backends);

template <class Exec, class T>
void find_extremes() {
  vector<BitsOf<T>> thousand;
  for (int i = 1; i <= 1000; ++i) thousand.push_back(bits_of(static_cast<T>(i)));
  for (const auto& bits :
       {thousand, random_bits<T>(9000, Mix::subnormal), random_bits<T>(9000, Mix::anything)}) {
    const Floats<Exec, T> items(bits), least(1), greatest(1), running(bits.size());
    tp::reduce(Exec(), items.floats(), tp::Min{}, least.into());
    tp::reduce(Exec(), items.floats(), tp::Max{}, greatest.into());
    tp::inclusive_scan(Exec(), items.floats(), running.floats(), tp::Min{});
    EXPECT_EQ(least.to_host()[0], extreme_of<T>(bits, false));
    EXPECT_EQ(greatest.to_host()[0], extreme_of<T>(bits, true));
    EXPECT_EQ(running.to_host().back(), extreme_of<T>(bits, false));
  }
  const Floats<Exec, T> none(std::size_t{0}), least(1);
  tp::reduce(Exec(), none.floats(), tp::Min{}, least.into());
  EXPECT_EQ(least.to_host()[0], Format<T>::infinity);
}

TYPED_TEST(FloatReduce, ExtremesOfFloats) { find_extremes<TypeParam, float>(); }
TYPED_TEST(FloatReduce, ExtremesOfDoubles) { find_extremes<TypeParam, double>(); }

struct WithIndex {
  const float* items;
  KOKKOS_FUNCTION tp::Indexed<float> operator()(int i) const { return {items[i], i}; }
};

TYPED_TEST(FloatReduce, ArgMinFindsASubnormalAndTheFirstNan) {
  for (const Mix mix : {Mix::finite, Mix::subnormal, Mix::anything}) {
    const auto bits = random_bits<float>(5000, mix);
    const Floats<TypeParam, float> items(bits);
    const auto found =
        tp::reduce(TypeParam(), tp::generate(5000, WithIndex{items.floats().data()}), tp::ArgMin{});
    EXPECT_EQ(found.index,
              std::find(bits.begin(), bits.end(), extreme_of<float>(bits, false)) - bits.begin());
  }
}

struct WithFallingIndex {
  const float* items;
  KOKKOS_FUNCTION tp::Indexed<float> operator()(int i) const { return {items[i], 99 - i}; }
};

TYPED_TEST(FloatReduce, TheLowerIndexBreaksATieWhereverItStands) {
  vector<BitsOf<float>> bits(100, bits_of(1.0F));
  bits[10] = bits[20] = 0;
  bits[30] = Format<float>::sign;
  bits[40] = 1;
  const Floats<TypeParam, float> items(bits);
  const auto entries = tp::generate(100, WithFallingIndex{items.floats().data()});
  EXPECT_EQ(tp::reduce(TypeParam(), entries, tp::ArgMin{}).index, 69);
  EXPECT_EQ(tp::reduce(TypeParam(), entries, tp::ArgMax{}).index, 0);
}

TYPED_TEST(FloatReduce, AHistogramLeavesOutNansAndInfinities) {
  using F = Format<float>;
  const Floats<TypeParam, float> samples(vector{F::nan, bits_of(0.5F), F::infinity,
                                                F::nan | F::sign, bits_of(2.5F),
                                                F::infinity | F::sign, bits_of(2.75F)});
  const Floats<TypeParam, float> edges(
      vector{bits_of(0.0F), bits_of(1.0F), bits_of(2.0F), bits_of(3.0F)});
  const Buffer<TypeParam, int> even(3), by_edges(3);
  tp::histogram(TypeParam(), samples.floats(), even.view(), tp::EvenBins(0.0F, 3.0F));
  tp::histogram(TypeParam(), samples.floats(), by_edges.view(), tp::Edges(edges.floats()));
  EXPECT_EQ(even.to_host(), (vector{1, 0, 2}));
  EXPECT_EQ(by_edges.to_host(), (vector{1, 0, 2}));
}

// Without a GPU, Kokkos's halves are floats. A half that has reached 2048 no longer grows by 1.
#if KOKKOS_VERSION >= 30600
template <class Half>
struct HalfOne {
  KOKKOS_FUNCTION Half operator()(int /*i*/) const { return Half(1.0F); }
};

TYPED_TEST(FloatReduce, HalvesAddUpInTheFloatOfInit) {
  using Kokkos::Experimental::bhalf_t;
  using Kokkos::Experimental::half_t;
  const auto halves = tp::generate(5001, HalfOne<half_t>{});
  static_assert(std::is_same_v<decltype(tp::reduce(TypeParam(), halves, 0.0F)), float>);
  EXPECT_EQ(tp::reduce(TypeParam(), halves, 0.0F), 5001.0F);
  EXPECT_EQ(tp::reduce(TypeParam(), tp::generate(5001, HalfOne<bhalf_t>{}), 0.0), 5001.0);
  const Floats<TypeParam, float> sum(1);
  tp::reduce(TypeParam(), halves, sum.into());
  EXPECT_EQ(sum.to_host()[0], bits_of(5001.0F));
  EXPECT_EQ(tp::Sum{}(half_t(1.0F), 4096.0F), 4097.0F);
}
#endif

}  // namespace
}  // namespace floats_test
