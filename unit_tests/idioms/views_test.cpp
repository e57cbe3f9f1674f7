// The relatives of View, flat Views, and the names of Views in messages.

#include "idioms/scopes.hpp"

#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>

namespace idioms_test {
namespace {

TEAMPRIM_TEST_SUITE(Relatives, Backends);
TEAMPRIM_TEST_SUITE(FlatViews, Backends);
TEAMPRIM_TEST_SUITE(Messages, Backends);

template <class Exec>
struct Kinds {
  using Memory = typename Exec::memory_space;
  using Plain = Kokkos::View<int*, Memory>;
  using Dynamic = Kokkos::DynRankView<int, Kokkos::LayoutRight, Memory>;
  using Offset = Kokkos::Experimental::OffsetView<int*, Memory>;
  struct Derived : Plain {
    explicit Derived(const Plain& view) : Plain(view) {}
  };
  static Offset offset(const Plain& view) { return Offset(view, {-5}); }
};

TYPED_TEST(Relatives, AreTheSequenceOfTheirItems) {
  using K = Kinds<TypeParam>;
  Arrays<TypeParam> a;
  const auto items = a.of(counting(100));
  const vector<int> sums(scopes, 4950);
  EXPECT_EQ(reductions<TypeParam>(typename K::Derived(items), tp::Sum{}), sums);
  EXPECT_EQ(reductions<TypeParam>(typename K::Dynamic(items.data(), 100), tp::Sum{}), sums);
  const typename K::Plain owned("owned", 100);
  Kokkos::deep_copy(owned, items);
  EXPECT_EQ(reductions<TypeParam>(K::offset(owned), tp::Sum{}), sums);
}

TYPED_TEST(Relatives, AreWrittenAndMoved) {
  using K = Kinds<TypeParam>;
  using Dynamic = typename K::Dynamic;
  Arrays<TypeParam> a;
  const TypeParam s;
  const typename K::Plain sums("sums", 3);
  const auto total = a.template zeros<int>(1);
  tp::exclusive_scan(s, tp::iota(3), K::offset(sums), 1, tp::into(Dynamic(total.data())));
  EXPECT_EQ(items_of(total)[0], 4);
  const auto table = a.of(counting(6));
  const auto column = a.of(counting(3));
  const auto order = a.of(vector{2, 0, 1});
  tp::permute(s, order, K::offset(sums), Dynamic(table.data(), 3, 2), Dynamic(column.data(), 3));
  EXPECT_EQ(items_of(sums), (vector{2, 1, 1}));
  EXPECT_EQ(items_of(table), (vector{4, 5, 0, 1, 2, 3}));
  EXPECT_EQ(items_of(column), (vector{2, 0, 1}));
  const auto copy = a.template zeros<int>(6);
  tp::gather(s, order, Dynamic(table.data(), 3, 2), Dynamic(copy.data(), 3, 2));
  EXPECT_EQ(items_of(copy), (vector{2, 3, 4, 5, 0, 1}));
  tp::gather(s, order, Dynamic(column.data(), 3), Dynamic(copy.data(), 3));
  EXPECT_EQ(items_of(copy), (vector{1, 2, 0, 5, 0, 1}));
}

TYPED_TEST(Relatives, ADynRankViewIsATableOfBinGivenInto) {
  Arrays<TypeParam> a;
  const auto slots = a.of(vector(4, -1));
  const typename Kinds<TypeParam>::Dynamic table(slots.data(), 2, 2);
  const auto bins = a.of(vector{1, 0, 1});
  const auto counts = a.template zeros<int>(2);
  EXPECT_THROWS(std::invalid_argument, "pass into()", tp::bin(TypeParam(), bins, counts, table));
  tp::bin(TypeParam(), bins, counts, table, tp::into(a.template scalar<int>()));
  EXPECT_EQ(items_of(slots), (vector{1, -1, 0, 2}));
}

TYPED_TEST(Relatives, OfTheWrongRankAreRefused) {
  using Dynamic = typename Kinds<TypeParam>::Dynamic;
  const TypeParam s;
  EXPECT_THROWS(std::invalid_argument,
                "`in` (the View \"x\") has rank 2 where 1 is needed; pass tp::flat",
                tp::reduce(s, Dynamic("x", 3, 2)));
  EXPECT_THROWS(std::invalid_argument, "has rank 3, and so no axis 3",
                tp::permute(s, tp::iota(2), tp::along(3, Dynamic("x", 2, 2, 2))));
  EXPECT_EQ(tp::reduce(s, Dynamic()), 0);
}

template <class Exec>
using Cube = Kokkos::View<int***, Kokkos::LayoutStride, typename Exec::memory_space>;

// Column-major, with a gap after each item.
template <class Exec>
Cube<Exec> cube_at(int* data, int rows) {
  return Cube<Exec>(data, Kokkos::LayoutStride(rows, 2, 4, 2 * rows, 5, 8 * rows));
}

int place_in_cube(int position, int rows) {
  return 2 * (position / 20 + rows * (position / 5 % 4 + 4 * (position % 5)));
}

struct IsEven {
  KOKKOS_FUNCTION bool operator()(int item) const { return item % 2 == 0; }
};

TYPED_TEST(FlatViews, RunThroughTheLastIndexFastestApartAndInPlace) {
  constexpr int rows = 2000;
  constexpr int n = 20 * rows;
  Arrays<TypeParam> a;
  const TypeParam s;
  const auto memory = a.of(vector(2 * n, 1));
  const auto even = tp::flat(cube_at<TypeParam>(memory.data(), rows));
  const auto odd = tp::flat(cube_at<TypeParam>(memory.data() + 1, rows));
  tp::exclusive_scan(s, even, even, 0);
  EXPECT_EQ(tp::copy_if(s, even, odd, IsEven{}), n / 2);
  EXPECT_EQ(tp::copy_if(s, even, even, IsEven{}), n / 2);
  vector<int> expected(memory.size());
  for (int i = 0; i < n; ++i) {
    expected[place_in_cube(i, rows)] = i < n / 2 ? 2 * i : i;
    expected[place_in_cube(i, rows) + 1] = i < n / 2 ? 2 * i : 1;
  }
  EXPECT_TRUE(same_bits(items_of(memory), expected));
}

TYPED_TEST(FlatViews, WorkInEveryScopeAndForEveryRank) {
  using Memory = typename TypeParam::memory_space;
  Arrays<TypeParam> a;
  const auto items = a.of(counting(200));
  const auto cube = tp::flat(cube_at<TypeParam>(items.data(), 5));
  EXPECT_EQ(reductions<TypeParam>(cube, tp::Sum{}), vector(scopes, 9900));
  const TypeParam s;
  EXPECT_EQ(tp::reduce(s, tp::flat(cube_at<TypeParam>(items.data(), 0))), 0);
  EXPECT_EQ(tp::reduce(s, tp::flat(Kokkos::View<int, Memory>(items.data() + 7))), 7);
  EXPECT_EQ(tp::reduce(s, tp::flat(typename Kinds<TypeParam>::Dynamic(items.data(), 2, 1, 5))), 45);
}

TYPED_TEST(FlatViews, OfTheSameMemoryInAnotherOrderAreNotInPlace) {
  using Memory = typename TypeParam::memory_space;
  Arrays<TypeParam> a;
  const auto items = a.of(vector(6, 1));
  const Kokkos::View<int**, Kokkos::LayoutLeft, Memory> columns(items.data(), 2, 3);
  const Kokkos::View<int**, Kokkos::LayoutRight, Memory> rows(items.data(), 2, 3);
  EXPECT_THROWS(std::invalid_argument, "overlaps",
                tp::inclusive_scan(TypeParam(), tp::flat(columns), tp::flat(rows)));
  tp::inclusive_scan(TypeParam(), tp::flat(rows), tp::flat(rows));
  EXPECT_EQ(items_of(items), counting(6, 1));
}

TYPED_TEST(Messages, NameTheArgumentAndTheViewsLabel) {
  using Plain = typename Kinds<TypeParam>::Plain;
  using Error = std::invalid_argument;
  const TypeParam s;
  const Plain ids("ids", 9), tags("tags", 4), unborn;
  EXPECT_THROWS(Error, "inclusive_scan: `out` (the View \"tags\") has room for 4 items where 9",
                tp::inclusive_scan(s, ids, tags));
  EXPECT_THROWS(Error, "copy_flagged: `flags` (the View \"tags\") has 4 items where 9",
                tp::copy_flagged(s, ids, tags, unborn));
  EXPECT_THROWS(Error, "`out` (the View \"ids\") overlaps `in` (the View \"ids\")",
                tp::adjacent_difference(s, ids, ids));
  EXPECT_THROWS(Error, "array 2 of `arrays` (the View \"tags\") has 4 items",
                tp::permute(s, tp::iota(9), ids, tags));
  EXPECT_THROWS(Error, "array 2 of `arrays` has 0 items", tp::permute(s, tp::iota(9), ids, unborn));
}

}  // namespace
}  // namespace idioms_test
