// At view scope, an integer that does not fit stops the call, and a wider result is computed in its
// width.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewNumbersDeathTest, Backends);
TEAMPRIM_TEST_SUITE(ViewWidths, Backends);

constexpr int64_t big = 3000000000;

struct Any {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& /*item*/) const {
    return true;
  }
};

// Counts that add up to `total`, cut at random places.
template <class Count>
vector<Count> counts_of(Random& random, int length, std::uint64_t total) {
  vector<Count> counts(static_cast<std::size_t>(length));
  for (int left = length; left > 0; --left) {
    const std::uint64_t share =
        left == 1 ? total : total / left - random.bits() % (total / left / 64 + 1);
    counts[length - left] = static_cast<Count>(share);
    total -= share;
  }
  return counts;
}

template <class Exec, class Count, class Offset>
void offsets_at_the_limit() {
  const std::uint64_t limit = std::min<std::uint64_t>(most<Offset>, most<int64_t>);
  Random random(limit);
  for (const int length : {7, 20011}) {
    Arrays<Exec> a;
    const auto offsets = a.template zeros<Offset>(length + 1);
    const auto counts = counts_of<Count>(random, length, limit);
    vector<Offset> expected{0};
    for (const Count count : counts)
      expected.push_back(static_cast<Offset>(expected.back() + count));
    EXPECT_EQ(tp::counts_to_offsets(Exec(), a.of(counts), offsets), static_cast<Offset>(limit));
    EXPECT_EQ(items_of(offsets), expected);
    EXPECT_THROWS(
        std::overflow_error,
        "counts_to_offsets: counts add up to more than the " + std::to_string(limit),
        tp::counts_to_offsets(Exec(), a.of(counts_of<Count>(random, length, limit + 1)), offsets));
  }
}

TYPED_TEST(ViewNumbersDeathTest, OffsetsReachEachTypesLimitAndNoFurther) {
  offsets_at_the_limit<TypeParam, int, std::uint8_t>();
  offsets_at_the_limit<TypeParam, std::size_t, short>();
  offsets_at_the_limit<TypeParam, int, int>();
  offsets_at_the_limit<TypeParam, int, unsigned>();
  offsets_at_the_limit<TypeParam, std::size_t, std::size_t>();
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto offsets = a.template zeros<int>(6);
  // Past 2^32, the wrapped total is positive again.
  const auto billions = a.of(vector(5, 1000000000));
  EXPECT_THROWS(std::overflow_error, "more than the 2147483647",
                tp::counts_to_offsets(s, billions, offsets));
  EXPECT_STOPS("counts_to_offsets: counts add up to more than the 2147483647",
               tp::counts_to_offsets(s, billions, offsets, tp::into(a.template scalar<int64_t>())));
  EXPECT_THROWS(std::invalid_argument, "counts_to_offsets: counts has the negative entry -2.",
                tp::counts_to_offsets(s, a.of(vector{5, -2, 5}), offsets));
  // Wider offsets, where the entries around it make up for it.
  vector<int> counts(10000, 7);
  counts[5000] = -3;
  EXPECT_THROWS(std::invalid_argument, "counts_to_offsets: counts has the negative entry -3.",
                tp::counts_to_offsets(s, a.of(counts), a.template zeros<int64_t>(10001)));
}

TYPED_TEST(ViewNumbersDeathTest, ACallThatWaitsThrows) {
  const tp::Workspace<TypeParam> s;
  Arrays<TypeParam> a;
  const auto ints = a.template zeros<int>(300);
  const auto more = a.template zeros<int>(300);
  const auto ids = a.of(vector<int64_t>{1, big, 2});
  const auto ones = a.of(vector(300, 1));
  const auto bytes = a.template zeros<std::uint8_t>(300);
  EXPECT_THROWS(std::overflow_error, "run_length_encode: the integer 300 in `lengths` does not fit",
                tp::run_length_encode(s, ones, ints, bytes));
  EXPECT_THROWS(std::overflow_error, "copy_if: the integer 3000000000 in `in` does not fit",
                tp::copy_if(s, ids, ints, Any{}));
  EXPECT_THROWS(std::overflow_error, "3000000000 in `yes`",
                tp::partition_copy(s, ids, ints, more, Any{}));
  EXPECT_THROWS(std::overflow_error, "3000000000 in `values`",
                tp::run_length_decode(s, ids, ones, ints));
  EXPECT_THROWS(std::overflow_error, "3000000000 in `keys`",
                tp::reduce_by_key(s, ids, ids, ints, a.template zeros<int64_t>(3)));
  EXPECT_THROWS(std::overflow_error, "reduce: the integer -1 in `in`",
                tp::reduce(s, a.of(vector{-1, 3}), 0U, tp::Min{}));
  // The same calls work on numbers that fit, on the same workspace.
  EXPECT_EQ(tp::copy_if(s, a.of(vector<int64_t>{most<int>, -most<int> - 1}), ints, Any{}), 2);
  EXPECT_EQ(items_of(ints)[1], -most<int> - 1);
  EXPECT_EQ(tp::run_length_encode(s, a.of(vector(255, 1)), ints, bytes), 1);
  EXPECT_EQ(items_of(bytes)[0], 255);
}

TYPED_TEST(ViewNumbersDeathTest, ACallThatDoesNotWaitAborts) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto ints = a.template zeros<int>(70000);
  const auto more = a.template zeros<int>(70000);
  const auto ids = a.of(vector<int64_t>{1, big, big});
  EXPECT_STOPS("gather: the integer 3000000000 in `from` does not fit",
               tp::gather(s, tp::iota(3), ids, ints));
  EXPECT_STOPS("copy_if: the integer 70000 in `into` does not fit",
               tp::copy_if(s, ints, more, Any{}, tp::into(a.template scalar<short>())));
  EXPECT_STOPS("histogram: the integer 70000 in `counts` does not fit",
               tp::histogram(s, ints, a.template zeros<std::uint16_t>(2), tp::EvenBins(0, 2)));
  EXPECT_STOPS("histogram: the integer 4200000000 in `counts`",
               tp::histogram(s, ints, a.template zeros<int>(2), tp::EvenBins(0, 2),
                             a.of(vector(70000, 60000))));
  EXPECT_STOPS("inclusive_scan: the integer 3000000000 in `in`",
               tp::inclusive_scan(s, ids, ints, tp::Max{}));
  EXPECT_STOPS("segmented_reduce: the integer 3000000000 in `in`",
               tp::segmented_reduce(s, ids, ints, a.of(vector{0, 3}), 0));
  EXPECT_STOPS("merge: the integer 3000000000 in `out`", tp::merge(s, ids, ids, ints));
  EXPECT_STOPS("adjacent_difference: the integer 2999999999 in `out`",
               tp::adjacent_difference(s, ids, ints));
  EXPECT_THROWS(std::invalid_argument, "exclusive_scan: init = 3000000000 does not fit",
                tp::exclusive_scan(s, ints, more, big));
}

struct Plus {
  template <class T>
  KOKKOS_FUNCTION T operator()(T a, T b) const {
    return a + b;
  }
};

template <class Result, class Exec, class Item, class... Options>
Result reduced_into(Exec s, const vector<Item>& items, const Options&... options) {
  Arrays<Exec> a;
  const auto result = a.template scalar<Result>();
  tp::reduce(s, a.of(items), options..., tp::into(result));
  return items_of(result)[0];
}

TYPED_TEST(ViewWidths, IntoAWiderViewWidensTheAccumulator) {
  const TypeParam s;
  const vector<int> quarters(4, 1 << 30);
  EXPECT_EQ(reduced_into<int64_t>(s, quarters), int64_t{1} << 32);
  EXPECT_EQ(reduced_into<std::size_t>(s, quarters, 1, Plus{}), (std::size_t{1} << 32) + 1);
  EXPECT_EQ(reduced_into<double>(s, quarters), 0x1p32);
  EXPECT_EQ(reduced_into<double>(s, vector{0x1p24F, 1.0F}), 16777217.0);
  EXPECT_EQ(reduced_into<int>(s, quarters), 0) << "the accumulator that the caller chose wraps";
  EXPECT_EQ(reduced_into<int64_t>(s, vector<int>{}, tp::Min{}), most<int>);

  Arrays<TypeParam> a;
  const auto out = a.template zeros<int>(2);
  const auto total = a.template scalar<int64_t>();
  tp::exclusive_scan(s, a.of(vector(2, 2000000000)), out, 0, tp::into(total));
  EXPECT_EQ(items_of(out), (vector{0, 2000000000}));
  EXPECT_EQ(items_of(total)[0], 4000000000);
}

TYPED_TEST(ViewWidths, DifferencesAreTakenInTheOutputsWidthAndSign) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto wide = a.template zeros<int64_t>(2);
  tp::adjacent_difference(s, a.of(vector{-most<int>, most<int>}), wide);
  EXPECT_EQ(items_of(wide)[1], 2 * int64_t{most<int>});
  const auto ints = a.template zeros<int>(2);
  tp::adjacent_difference(s, a.of(vector<std::size_t>{5, 3}), ints);
  EXPECT_EQ(items_of(ints), (vector{5, -2}));
}

struct Constant {
  KOKKOS_FUNCTION float operator()(int /*i*/) const { return 1.0F; }
};

struct HeavyFirst {
  KOKKOS_FUNCTION float operator()(int i) const { return i == 0 ? 0x1p25F : 1.0F; }
};

// A float that has reached 2^24 no longer grows by 1.
TYPED_TEST(ViewWidths, FloatWeightsAreTalliedInDouble) {
  Arrays<TypeParam> a;
  const auto counts = a.template zeros<float>(1);
  tp::histogram(TypeParam(), tp::generate(20001, Constant{}), counts, tp::EvenBins(0, 2),
                tp::generate(20001, HeavyFirst{}));
  EXPECT_EQ(items_of(counts)[0], 0x1p25F + 20000);
#ifdef NDEBUG
  if (is_device<TypeParam> && !on_gpu<TypeParam>) return;
  const auto ones = tp::generate(40000000, Constant{});
  tp::histogram(TypeParam(), ones, counts, tp::EvenBins(0, 2), ones);
  EXPECT_EQ(items_of(counts)[0], 4e7F);
#endif
}

}  // namespace
}  // namespace slips_test
