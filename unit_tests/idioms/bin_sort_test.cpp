#include "idioms/scopes.hpp"

#include <teamprim/bin_sort.hpp>

namespace idioms_test {
namespace {

TEAMPRIM_TEST_SUITE(BinSort, Backends);
TEAMPRIM_TEST_SUITE(BinSortDeathTest, Backends);

template <class Exec>
using BinKeys = typename Arrays<Exec>::template View<int>;
template <class Exec>
using BinSorter = tp::BinSort<BinKeys<Exec>, Kokkos::BinOp1D<BinKeys<Exec>>>;

// The keys lie below 1024, in bins of 16.
TYPED_TEST(BinSort, IsStableOnARangeAndWithinBins) {
  const int n = 3000;
  const auto numbers = Random(1).between<int>(n, 0, 1023);
  for (const bool within_bins : {false, true}) {
    const int begin = within_bins ? 0 : 100;
    const int end = within_bins ? n : 2900;
    vector<int> order = counting(n);
    const int width = within_bins ? 1 : 16;
    std::stable_sort(order.begin() + begin, order.begin() + end,
                     [&](int a, int b) { return numbers[a] / width < numbers[b] / width; });
    vector<int> counts(65);
    for (int i = begin; i < end; ++i) ++counts[numbers[i] / 16];

    Arrays<TypeParam> a;
    const auto keys = a.of(numbers);
    const auto ids = a.of(counting(n));
    const tp::Workspace<TypeParam> workspace;
    BinSorter<TypeParam> sorter(workspace, keys, begin, end, {64, 0, 1024}, within_bins);
    sorter.create_permute_vector(TypeParam());
    sorter.create_permute_vector(workspace);
    if (within_bins) {
      sorter.sort(workspace, ids, BinKeys<TypeParam>(), keys);
    } else {
      sorter.sort(TypeParam(), ids, begin, end);
      sorter.sort(keys, begin, end);
    }
    EXPECT_EQ(items_of(ids), order);
    EXPECT_EQ(items_of(keys), made<int>(n, [&](int i) { return numbers[order[i]]; }));
    EXPECT_EQ(items_of(sorter.get_bin_count()), counts);
    const auto offsets = items_of(sorter.get_bin_offsets());
    ASSERT_EQ(offsets.size(), 65U);
    EXPECT_EQ(static_cast<int>(offsets[2]), counts[0] + counts[1]);
    EXPECT_EQ(static_cast<int>(items_of(sorter.get_permute_vector())[7]), order[begin + 7]);
  }
}

TYPED_TEST(BinSortDeathTest, NamesEachSlip) {
  using Error = std::invalid_argument;
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto keys = a.of(vector{3, 1, 2});
  EXPECT_THROWS(Error, "[1, 4) is not within the 3 items of `keys`",
                BinSorter<TypeParam>(s, keys, 1, 4, {4, 0, 4}));
  EXPECT_THROWS(Error, "max_bins() is 0", BinSorter<TypeParam>(s, keys, {-1, 0, 4}));
  BinSorter<TypeParam> sorter(s, keys, {4, 0, 4});
  EXPECT_STOPS("call create_permute_vector first", sorter.sort(s, keys));
  sorter.create_permute_vector(s);
  EXPECT_THROWS(Error, "is not one of 3 items", sorter.sort(s, keys, 0, 2));
  EXPECT_THROWS(Error, "array 2 of `values` has 2 items where 3",
                sorter.sort(s, keys, a.of(vector{1, 2})));
  EXPECT_STOPS("BinSort: keys.0. has the bin 3",
               BinSorter<TypeParam>(s, keys, {2, 0, 2}).create_permute_vector(s));
}

}  // namespace
}  // namespace idioms_test
