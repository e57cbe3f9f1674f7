// Numbers of mixed signs and widths, near each type's limits, compare and add up by value.

#include <cmath>

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(MixedTypes, Backends);

// Holds every number of these tests exactly, as does the long double of x86.
__extension__ using Exact = __int128;

// Whole numbers around 0, the powers of two at which types end, and the type's own limits.
template <class T>
vector<T> near_limits(Random& random, int count) {
  vector<T> numbers;
  while (static_cast<int>(numbers.size()) < count) {
    const int powers[] = {0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64};
    const Exact number = (Exact{1} << powers[random.below(11)]) * (random.below(2) == 0 ? 1 : -1) +
                         random.below(5) - 2;
    if (std::is_floating_point_v<T> || static_cast<Exact>(static_cast<T>(number)) == number)
      numbers.push_back(static_cast<T>(number));
  }
  return numbers;
}

template <class Exec, class Item, class Query>
void search_by_value() {
  Random random(sizeof(Item) + 9 * sizeof(Query));
  auto items = near_limits<Item>(random, 200);
  const auto queries = near_limits<Query>(random, 200);
  std::sort(items.begin(), items.end());
  vector<int> below, not_below;
  for (const Query query : queries) {
    const auto less = [&](Item item) {
      return static_cast<Exact>(item) < static_cast<Exact>(query);
    };
    below.push_back(static_cast<int>(std::count_if(items.begin(), items.end(), less)));
    not_below.push_back(200 - below.back());
  }
  Arrays<Exec> a;
  const auto places = a.template zeros<int>(200);
  tp::lower_bound(Exec(), a.of(items), a.of(queries), places);
  EXPECT_EQ(items_of(places), below);
  tp::upper_bound(Exec(), a.of(vector(items.rbegin(), items.rend())), a.of(queries), places,
                  tp::Greater{});
  EXPECT_EQ(items_of(places), not_below);
}

TYPED_TEST(MixedTypes, SearchesCompareByValue) {
  Arrays<TypeParam> a;
  const auto places = a.template zeros<int>(3);
  const auto sorted = a.of(vector{-1, -1, -1, 0, 1});
  tp::lower_bound(TypeParam(), sorted, tp::iota(std::size_t{3}), places);
  EXPECT_EQ(items_of(places), (vector{3, 4, 5}));
  tp::lower_bound(TypeParam(), sorted, tp::iota(std::size_t{3}), places, tp::Bits{0, 32});
  EXPECT_EQ(items_of(places), (vector{3, 4, 5}));
  search_by_value<TypeParam, int, unsigned>();
  search_by_value<TypeParam, std::size_t, std::int8_t>();
  search_by_value<TypeParam, int64_t, float>();
  search_by_value<TypeParam, double, std::uint64_t>();
}

// The result is the true one, or the call stops; and it does not stop where the true one fits,
// unless init does not.
template <class Exec, class Item, class Init>
void extremes_by_value() {
  using Result = std::common_type_t<Item, Init>;
  const auto fits = [](Exact number) {
    return static_cast<Exact>(static_cast<Result>(number)) == number;
  };
  Random random(sizeof(Item) + 9 * sizeof(Init));
  for (int turn = 0; turn < 12; ++turn) {
    const auto items = near_limits<Item>(random, 1 + turn % 4);
    const Init init = near_limits<Init>(random, 1)[0];
    const auto [low, high] = std::minmax_element(items.begin(), items.end());
    Arrays<Exec> a;
    const auto check = [&](Exact expected, const auto& op) {
      if (!fits(init)) {
        EXPECT_THROWS(std::invalid_argument, "reduce: init = -",
                      tp::reduce(Exec(), a.of(items), init, op));
      } else if (!fits(expected)) {
        EXPECT_THROWS(std::overflow_error, "does not fit",
                      tp::reduce(Exec(), a.of(items), init, op));
      } else {
        EXPECT_EQ(tp::reduce(Exec(), a.of(items), init, op), static_cast<Result>(expected));
      }
    };
    check(std::min<Exact>(*low, init), tp::Min{});
    check(std::max<Exact>(*high, init), tp::Max{});
  }
}

TYPED_TEST(MixedTypes, ExtremesAreRightOrStop) {
  extremes_by_value<TypeParam, int, std::size_t>();
  extremes_by_value<TypeParam, unsigned, short>();
  extremes_by_value<TypeParam, unsigned, int64_t>();
}

template <class Exec, class Item, class Out>
void copy_what_fits() {
  Random random(sizeof(Item) + 9 * sizeof(Out));
  for (const Item item : near_limits<Item>(random, 30)) {
    Arrays<Exec> a;
    const auto out = a.template zeros<Out>(1);
    if (static_cast<Exact>(static_cast<Out>(item)) == item) {
      EXPECT_EQ(tp::unique_copy(Exec(), a.of(vector{item}), out), 1);
      EXPECT_EQ(items_of(out)[0], static_cast<Out>(item));
    } else {
      EXPECT_THROWS(std::overflow_error, "does not fit",
                    tp::unique_copy(Exec(), a.of(vector{item}), out));
    }
  }
}

TYPED_TEST(MixedTypes, OutputsTakeWhatFitsAndNothingElse) {
  copy_what_fits<TypeParam, int, unsigned>();
  copy_what_fits<TypeParam, std::uint64_t, int64_t>();
  copy_what_fits<TypeParam, int64_t, std::uint16_t>();
}

template <class Exec, class Sample, class Bins>
vector<int> two_bins(const vector<Sample>& samples, const Bins& bins) {
  Arrays<Exec> a;
  const auto counts = a.template zeros<int>(2);
  tp::histogram(Exec(), a.of(samples), counts, bins);
  return items_of(counts);
}

TYPED_TEST(MixedTypes, SamplesWiderThanADoubleFindTheirBins) {
  constexpr int64_t top = int64_t{1} << 60;
  EXPECT_EQ(two_bins<TypeParam>(vector{top - 1025, top - 513, top - 512, top - 1, top},
                                tp::EvenBins(0x1p60 - 1024, 0x1p60)),
            (vector{1, 2}));
  Arrays<TypeParam> a;
  EXPECT_EQ(two_bins<TypeParam>(vector{33554431, 33554432},
                                tp::Edges(a.of(vector{0.0F, 0x1p25F, 0x1p26F}))),
            (vector{1, 1}));
}

#ifdef TEAMPRIM_TEST_SIMULATOR  // a GPU has no long double
TYPED_TEST(MixedTypes, TheLongDoubleJustBelowHiIsInTheLastBin) {
  const vector<long double> samples{std::nextafter(3.0L, 0.0L), 3.0L, std::nextafter(1.0L, 0.0L),
                                    std::nextafter(2.0L, 0.0L)};
  EXPECT_EQ(two_bins<TypeParam>(samples, tp::EvenBins(1.0, 3.0)), (vector{1, 1}));
}
#endif

}  // namespace
}  // namespace slips_test
