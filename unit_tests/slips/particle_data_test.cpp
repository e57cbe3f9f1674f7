// Slips in the calls on particle data.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(ParticleArguments, Backends);
TEAMPRIM_TEST_SUITE(ParticleDataDeathTest, Backends);

template <class Exec, class Data>
using Labelled = Kokkos::View<Data, Kokkos::LayoutRight, typename Exec::memory_space>;

TYPED_TEST(ParticleArguments, AreRefusedByNameBeforeAnythingMoves) {
  using Error = std::invalid_argument;
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto ids = a.of(counting(6));
  const auto order = a.of(vector{5, 4, 3, 2, 1, 0});
  const Labelled<TypeParam, int**> custom("custom", 2, 6);
  const Labelled<TypeParam, char*> message("message", 71);
  tp::ArrayList<TypeParam> list;
  list.add(ids);
  list.add(custom);

  EXPECT_THROWS(Error, "permute: array 2 of `arrays` (the View \"custom\") has 2 items where 6",
                tp::permute(s, order, list));
  EXPECT_THROWS(Error, "remove: array 2 of `arrays` (the View \"custom\") has 2 items where 6",
                tp::remove(s, tp::iota(1), 6, list));
  EXPECT_THROWS(Error, "`arrays` (the View \"custom\") has rank 2, and so no axis 2",
                tp::permute(s, order, ids, tp::along(2, custom)));
  EXPECT_THROWS(Error, "ArrayList::add: `view` (the View \"custom\") has rank 2, and so no axis -1",
                list.add(tp::along(-1, custom)));
  EXPECT_THROWS(Error, "pack: `buffer` (the View \"message\") has 71 bytes where 6 items of 12",
                tp::pack(s, order, message, ids, tp::along(1, custom)));
  EXPECT_THROWS(Error, "unpack: `buffer` (the View \"message\") has 71 bytes where 6 items of 12",
                tp::unpack(s, message, 0, 6, ids, tp::along(1, custom)));
  EXPECT_THROWS(Error, "unpack: `arrays` has 6 items where 7", tp::unpack(s, message, 4, 3, ids));
  EXPECT_THROWS(Error, "`first` is -1", tp::unpack(s, message, -1, 3, ids));
  EXPECT_THROWS(Error, "`count` is -3", tp::unpack(s, message, 4, -3, ids));
  EXPECT_THROWS(Error, "overlaps `buffer`", tp::unpack(s, message, 0, 3, message));
  EXPECT_THROWS(Error, "overlaps `buffer`", tp::pack(s, order, message, message));
  EXPECT_THROWS(Error, "array 3 of `arrays` overlaps array 1",
                tp::remove(s, tp::iota(1), 2, list, ids));
  EXPECT_THROWS(Error, "`removed` has 7 items, but n is 6", tp::remove(s, tp::iota(7), 6, ids));
  EXPECT_THROWS(Error, "`to` has 2 arrays and `from` 1", tp::gather(s, tp::iota(1), order, list));
  EXPECT_THROWS(Error, "has items of 2 x 4 bytes, and `from` of 4 bytes",
                tp::scatter(s, tp::iota(1), ids, tp::along(1, custom)));
  EXPECT_THROWS(Error, "`from` has 5 items where 6", tp::scatter(s, order, tp::iota(5), ids));
  EXPECT_THROWS(Error, "sort_rows: `counts` has 1 items where 2",
                tp::sort_rows(s, custom, tp::iota(1)));
  EXPECT_THROWS(Error, "`ranks` has room for 6 items where 7",
                tp::bin(s, tp::iota(7), a.template zeros<int>(2), custom, tp::ranks(ids)));
  EXPECT_THROWS(Error, "`ends` has 1 items where 2",
                tp::segmented_sort(s, ids, tp::segments(tp::iota(2), tp::iota(1))));
  EXPECT_THROWS(Error, "`keys` overlaps `ends`",
                tp::segmented_sort(s, ids, tp::segments(tp::iota(2), ids)));

  list.clear();
  list.add(Labelled<TypeParam, const float*>(Labelled<TypeParam, float*>("masses", 6)));
  EXPECT_THROWS(Error, "(the View \"masses\") is const", tp::permute(s, order, list));
  EXPECT_THROWS(Error, "elements of different types", tp::gather(s, order, list, ids));
  const Kokkos::View<int***, Kokkos::LayoutStride, typename TypeParam::memory_space> folded(
      custom.data(), Kokkos::LayoutStride(2, 5, 2, 2, 2, 3));
  EXPECT_THROWS(Error, "the elements of `arrays` overlap", tp::permute(s, tp::iota(2), folded));
  EXPECT_EQ(items_of(ids), counting(6));
}

TYPED_TEST(ParticleDataDeathTest, BadIndicesCountsAndSegments) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto ids = a.of(counting(6));
  const Labelled<TypeParam, int**> table("table", 6, 2), copy("copy", 6, 2);
  EXPECT_STOPS("scatter: the index 4 is listed twice in indices",
               tp::scatter(s, a.of(vector{4, 1, 4}), tp::iota(3), ids));
  EXPECT_STOPS("scatter: the index 4 is listed twice in indices",
               tp::scatter(s, a.of(vector{4, 1, 4}), table, copy));
  // In rising indices: at a seam of the host's threads, in a word that was left long before, and in
  // one that two of a GPU's teams hold.
  const auto wide = a.template zeros<int>(1 << 21);
  for (const int repeated : {8191, 70, 7000}) {
    auto indices = counting(16385);
    indices[8192] = repeated;
    const auto twice = "the index " + std::to_string(repeated) + " is listed twice";
    EXPECT_STOPS(twice, tp::scatter(s, a.of(indices), tp::iota(16385), wide));
  }
  // With as many indices as places, by their checksum.
  auto almost = Random(1).permutation(2500);
  almost[2499] = almost[3];
  const auto named = "the index " + std::to_string(almost[3]) + " is listed twice";
  EXPECT_STOPS(named, tp::scatter(s, a.of(almost), tp::iota(2500), a.template zeros<int>(2500)));
  EXPECT_STOPS("the index 5 is listed twice",
               tp::scatter(s, a.of(vector{5, 1, 4, 5, 2, 3}), table, copy));
  EXPECT_STOPS("the index 9 is listed twice",
               tp::scatter(s, a.of(vector{9, 1, 9}), tp::iota(3), wide));  // in a hash set
  EXPECT_STOPS("the index 6 in indices is outside",
               tp::scatter(s, a.of(vector{6, 1}), tp::iota(2), ids));
  EXPECT_STOPS("scatter: the index 6 in indices is outside the array's 6 items",
               tp::scatter(s, a.of(vector{6}), table, copy));
  EXPECT_STOPS("pack: the index -1 in indices is outside",
               tp::pack(s, a.of(vector{0, -1}), a.template zeros<char>(8), ids));
  EXPECT_STOPS("remove: removed.[02]. = 1 is listed twice",
               tp::remove(s, a.of(vector{1, 3, 1}), 6, ids));
  EXPECT_STOPS("remove: removed.1. = 6 lies outside", tp::remove(s, a.of(vector{1, 6}), 6, ids));
  auto many = counting(65);
  many[64] = 0;
  EXPECT_STOPS("= 0 is listed twice", tp::remove(s, a.of(many), 99, wide));
  EXPECT_STOPS("sort_rows: counts.0. = -1 is negative", tp::sort_rows(s, table, tp::iota(-1, 5)));
  EXPECT_STOPS("begins.1. = 2 is below the end before it",
               tp::segmented_sort(s, ids, tp::segments(a.of(vector{0, 2}), a.of(vector{3, 4}))));
  EXPECT_STOPS("ends.1. = 7 lies outside the input",
               tp::segmented_inclusive_scan(s, ids, ids,
                                            tp::segments(a.of(vector{0, 4}), a.of(vector{3, 7}))));
  EXPECT_STOPS("iota: begin = -1 does not fit", tp::iota(-1, 5U));
}

}  // namespace
}  // namespace slips_test
