// Bad indices, offsets, lengths and edges stop a whole-View call, wherever among good ones they
// stand.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewDataDeathTest, Backends);

TYPED_TEST(ViewDataDeathTest, IndicesThatCountFromOne) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto from_one = a.of(counting(9000, 1));
  const auto ids = a.of(counting(9000));
  const auto copies = a.template zeros<int>(9000);
  EXPECT_STOPS("permute: the index 9000 in permutation is outside the array's 9000 items",
               tp::permute(s, from_one, ids));
  EXPECT_STOPS("gather: the index 9000 in indices is outside the array's 9000 items",
               tp::gather(s, from_one, ids, copies));
  using Table = Kokkos::View<int**, Kokkos::LayoutLeft, typename TypeParam::memory_space>;
  EXPECT_STOPS("gather: the index -1 in indices is outside the array's 3000 items",
               tp::gather(s, a.of(vector{0, -1, 2}), Table(ids.data(), 3000, 3),
                          Table(copies.data(), 3, 3)));
}

TYPED_TEST(ViewDataDeathTest, RemovedPositionsThatRepeatOrLieOutside) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto sources = a.template zeros<int>(9000);
  EXPECT_STOPS("fill_holes: removed.1. = 7 lies outside",
               tp::fill_holes(s, a.of(vector{0, 7}), 7, sources));
  EXPECT_STOPS("fill_holes: removed.0. = -1 lies outside",
               tp::fill_holes(s, a.of(vector{-1}), 7, sources));
  EXPECT_STOPS("fill_holes: removed... = 6 is listed twice",
               tp::fill_holes(s, a.of(vector{6, 1, 6}), 7, sources));
  auto holes = Random(1).permutation(9000);
  holes[8000] = holes[5];
  EXPECT_STOPS("is listed twice",
               tp::fill_holes(s, a.of(holes), 100000, sources));  // seen in a bitmap
  EXPECT_STOPS("is listed twice",
               tp::fill_holes(s, a.of(holes), 1000000000, sources));  // and in a hash set
}

TYPED_TEST(ViewDataDeathTest, ABinPastTheTable) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto counts = a.template zeros<int>(2);
  const Kokkos::View<int**, typename TypeParam::memory_space> table(a.template zeros<int>(6).data(),
                                                                    2, 3);
  EXPECT_EQ(tp::bin(s, a.of(vector{1, -1, 1, 0}), counts, table), 2);
  EXPECT_EQ(items_of(counts), (vector{1, 2}));
  EXPECT_STOPS("bin: bin_of_item.2. = 2 is no row of the table",
               tp::bin(s, a.of(vector{1, -1, 2, 0}), counts, table));
  vector<int> cells(9000, -1);
  cells[8777] = -2;
  EXPECT_STOPS("bin: bin_of_item.8777. = -2 is no row", tp::bin(s, a.of(cells), counts, table));
}

struct VisitsNothing {
  KOKKOS_FUNCTION void operator()(int64_t, int64_t, int64_t) const { Kokkos::abort("a visit"); }
};

TYPED_TEST(ViewDataDeathTest, OffsetsThatFallOrLeaveTheInput) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto items = a.of(counting(9));
  const auto out = a.template zeros<int>(9);
  const auto counts = a.of(vector{2, 4, 3});
  EXPECT_STOPS("segmented_reduce: offsets.2. = 3 is below the one before it",
               tp::segmented_reduce(s, items, out, counts, 0));
  EXPECT_STOPS("segmented_inclusive_scan: offsets.2. = 10 lies outside the input",
               tp::segmented_inclusive_scan(s, items, out, a.of(vector{0, 4, 10})));
  EXPECT_STOPS("segmented_exclusive_scan: offsets.0. = -1 lies outside the input",
               tp::segmented_exclusive_scan(s, items, out, a.of(vector{-1, 4}), 0));
  EXPECT_STOPS("segmented_sort_by_key: offsets.2. = 3 is below",
               tp::segmented_sort_by_key(s, items, out, counts));
  EXPECT_STOPS("segmented_sort: offsets.1. = 4 lies outside",
               tp::segmented_sort(s, a.template zeros<int>(0), a.of(vector{0, 4})));
  EXPECT_STOPS("for_each_in_segments: offsets.2. = 3 is below",
               tp::for_each_in_segments(s, counts, VisitsNothing{}));
}

template <class Exec>
void segmented_call(int call, int length, const vector<int>& offsets) {
  Arrays<Exec> a;
  const auto items = a.of(Random(2).items<int>(length));
  const auto starts = a.of(offsets);
  const auto out = a.template zeros<int>(std::max<int>(length, static_cast<int>(offsets.size())));
  if (call == 0) tp::segmented_reduce(Exec(), items, out, starts, 0);
  if (call == 1) tp::segmented_inclusive_scan(Exec(), items, out, starts);
  if (call == 2) tp::segmented_sort(Exec(), items, starts);
}

// Searches skip most offsets, and more of them where many segments are empty.
TYPED_TEST(ViewDataDeathTest, OneBadOffsetAmongMany) {
  Random random(3);
  for (int turn = 0; turn < 9; ++turn) {
    const int length = turn < 3 ? 40 : 1 + random.of_any_size(30000);
    auto offsets = random.between<int>(turn < 6 ? 20000 : 2 + random.below(99), 0, length);
    std::sort(offsets.begin(), offsets.end());
    const int at = 1 + random.below(static_cast<int>(offsets.size()) - 1);
    const int wrong[] = {offsets[at - 1] - 1, length + 1, most<int>, -most<int> - 1};
    offsets[at] = wrong[random.below(4)];
    EXPECT_STOPS("teamprim::segmented_.*: offsets.[0-9]+. = ",
                 segmented_call<TypeParam>(turn % 3, length, offsets))
        << "in turn " << turn;
  }
}

struct CountedSum {
  long* calls;
  int operator()(int a, int b) const {
    if (Kokkos::atomic_fetch_add(calls, 1L) > 3000000) Kokkos::abort("more than linear work");
    return a ^ b;
  }
};

TEST(ViewWorkDeathTest, RandomOffsetsStopAfterLinearWork) {
  Arrays<Host> a;
  const int n = 200000;
  const auto items = a.of(counting(n));
  const auto offsets = a.of(Random(4).between<int>(n, 0, n));
  long calls = 0;
  EXPECT_STOPS("offsets must rise", tp::segmented_reduce(Host(), items, a.zeros<int>(n), offsets, 0,
                                                         CountedSum{&calls}));
}

TYPED_TEST(ViewDataDeathTest, LengthsThatAreNegativeOrWrap) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto values = a.of(counting(9000));
  const auto out = a.of(vector{7, 7, 7});
  vector<int64_t> lengths(9000, 1);
  lengths[8500] = -1;
  EXPECT_THROWS(std::invalid_argument, "run_length_decode: lengths has the negative entry -1.",
                tp::run_length_decode(s, values, a.of(lengths), out));
  const auto count = tp::into(a.template scalar<int64_t>());
  EXPECT_STOPS("run_length_decode: lengths has the negative entry -1",
               tp::run_length_decode(s, values, a.of(lengths), out, count));
  // These wrap twice, to a plausible total.
  lengths[2] = lengths[4000] = lengths[4001] = lengths[8500] = int64_t{1} << 62;
  EXPECT_THROWS(std::overflow_error,
                "run_length_decode: lengths add up to more than the 9223372036854775807",
                tp::run_length_decode(s, values, a.of(lengths), out));
  EXPECT_STOPS("run_length_decode: lengths add up to more",
               tp::run_length_decode(s, values, a.of(lengths), out, count));
  EXPECT_EQ(items_of(out), (vector{7, 7, 7}));
}

TYPED_TEST(ViewDataDeathTest, EdgesThatFall) {
  const TypeParam s;
  Arrays<TypeParam> a;
  const auto samples = a.of(vector{1.0, 2.0});
  vector<double> edges(20001);
  std::iota(edges.begin(), edges.end(), 0.0);
  edges[19000] = 5;
  EXPECT_STOPS("histogram: the Edges must rise, but edge 18999 is above edge 19000",
               tp::histogram(s, samples, a.template zeros<int>(20000), tp::Edges(a.of(edges))));
  EXPECT_STOPS("one of them is a NaN", tp::histogram(s, samples, a.template zeros<int>(1),
                                                     tp::Edges(a.of(vector{0.0, std::nan("")}))));
}

template <class Exec>
vector<int> sorted_below(const vector<int>& keys, int bound) {
  Arrays<Exec> a;
  const auto view = a.of(keys);
  tp::sort(Exec(), view, tp::Below{bound});
  return items_of(view);
}

// Only the radix passes of a GPU rely on the promise.
TEST(BelowDeathTest, AKeyOutsideIsSortedOrStops) {
  for (const int stray : {300, -1}) {
    auto keys = Random(5).between<int>(66000, 0, 199);
    keys[40000] = stray;
    auto expected = keys;
    std::sort(expected.begin(), expected.end());
    EXPECT_EQ(sorted_below<Host>(keys, 200), expected);
    EXPECT_STOPS(
        "sort: keys has the key " + std::to_string(stray) + ", outside the .0, 200. of Below",
        sorted_below<Device>(keys, 200));
    EXPECT_EQ(sorted_below<Device>({stray, 7, stray, 3}, 200),
              stray < 0 ? (vector{-1, -1, 3, 7}) : (vector{3, 7, 300, 300}));
  }
}

}  // namespace
}  // namespace slips_test
