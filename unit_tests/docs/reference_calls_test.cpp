// The reference's examples that run on the host. scripts/snippets.py copies the marked parts there.

#include <Kokkos_Sort.hpp>
#include <teamprim/bin_sort.hpp>

#include "docs/reference.hpp"

namespace reference {

REFERENCE_EXAMPLE(Reduce) {
  // [reduce]
  const auto in = ints({3, 9, 4});
  expect(tp::reduce(exec, in), 16);
  expect(tp::reduce(exec, in, tp::Max{}), 9);
  // [reduce]
}

REFERENCE_EXAMPLE(SegmentedReduce) {
  // [segmented_reduce]
  const auto sums = zeros(3);
  tp::segmented_reduce(exec, ints({1, 2, 3, 4}), sums, ints({0, 3, 3, 4}), 0);
  expect(sums, {6, 0, 4});
  // [segmented_reduce]
}

REFERENCE_EXAMPLE(ReduceByKey) {
  // [reduce_by_key]
  const auto heads = zeros(2), totals = zeros(2);
  expect(tp::reduce_by_key(exec, ints({7, 7, 5}), ints({1, 2, 3}), heads, totals), 2);
  expect(heads, {7, 5});
  expect(totals, {3, 3});
  // [reduce_by_key]
}

REFERENCE_EXAMPLE(InclusiveScan) {
  // [inclusive_scan]
  const auto items = ints({3, 1, 4});
  tp::inclusive_scan(exec, items, items);
  expect(items, {3, 4, 8});
  // [inclusive_scan]
}

REFERENCE_EXAMPLE(ExclusiveScan) {
  // [exclusive_scan]
  const auto out = zeros(3);
  tp::exclusive_scan(exec, ints({3, 1, 4}), out, 10);
  expect(out, {10, 13, 14});
  // [exclusive_scan]
}

REFERENCE_EXAMPLE(CountsToOffsets) {
  // [counts_to_offsets]
  const auto offsets = zeros(4);
  expect(tp::counts_to_offsets(exec, ints({2, 0, 3}), offsets), 5);
  expect(offsets, {0, 2, 2, 5});
  // [counts_to_offsets]
}

REFERENCE_EXAMPLE(SegmentedInclusiveScan) {
  // [segmented_inclusive_scan]
  const auto in = ints({1, 2, 3, 4}), offsets = ints({0, 2, 4}), out = zeros(4);
  tp::segmented_inclusive_scan(exec, in, out, offsets);
  expect(out, {1, 3, 3, 7});
  tp::segmented_exclusive_scan(exec, in, out, offsets, 0);
  expect(out, {0, 1, 0, 3});
  // [segmented_inclusive_scan]
}

REFERENCE_EXAMPLE(InclusiveScanByKey) {
  // [inclusive_scan_by_key]
  const auto keys = ints({7, 7, 5, 5}), in = ints({1, 2, 3, 4}), out = zeros(4);
  tp::inclusive_scan_by_key(exec, keys, in, out);
  expect(out, {1, 3, 3, 7});
  tp::exclusive_scan_by_key(exec, keys, in, out, 0);
  expect(out, {0, 1, 0, 3});
  // [inclusive_scan_by_key]
}

REFERENCE_EXAMPLE(CopyIf) {
  // [copy_if]
  const auto out = zeros(2);
  const auto is_positive = KOKKOS_LAMBDA(int x) { return x > 0; };
  expect(tp::copy_if(exec, ints({3, -1, 4, 5}), out, is_positive), 3);  // 5 did not fit
  expect(out, {3, 4});
  // [copy_if]
}

REFERENCE_EXAMPLE(CopyFlagged) {
  // [copy_flagged]
  const auto out = zeros(2);
  expect(tp::copy_flagged(exec, ints({3, 1, 4}), ints({1, 0, 1}), out), 2);
  expect(out, {3, 4});
  // [copy_flagged]
}

REFERENCE_EXAMPLE(PartitionCopy) {
  // [partition_copy]
  const auto odd = zeros(2), even = zeros(1);
  const auto is_odd = KOKKOS_LAMBDA(int x) { return x % 2 != 0; };
  expect(tp::partition_copy(exec, ints({3, 4, 5}), odd, even, is_odd), 2);
  expect(even, {4});
  // [partition_copy]
}

REFERENCE_EXAMPLE(UniqueCopy) {
  // [unique_copy]
  const auto out = zeros(3);
  expect(tp::unique_copy(exec, ints({2, 2, 5, 2}), out), 3);
  expect(out, {2, 5, 2});
  // [unique_copy]
}

REFERENCE_EXAMPLE(UniqueByKeyCopy) {
  // [unique_by_key_copy]
  const auto keys = zeros(2), values = zeros(2);
  expect(tp::unique_by_key_copy(exec, ints({2, 2, 5}), ints({7, 8, 9}), keys, values), 2);
  expect(values, {7, 9});
  // [unique_by_key_copy]
}

REFERENCE_EXAMPLE(RunLengthEncode) {
  // [run_length_encode]
  const auto values = zeros(2), lengths = zeros(2);
  expect(tp::run_length_encode(exec, ints({7, 7, 7, 5}), values, lengths), 2);
  expect(lengths, {3, 1});
  // [run_length_encode]
}

REFERENCE_EXAMPLE(RunLengthDecode) {
  // [run_length_decode]
  const auto out = zeros(4);
  expect(tp::run_length_decode(exec, ints({7, 6, 5}), ints({3, 0, 1}), out), 4);
  expect(out, {7, 7, 7, 5});
  // [run_length_decode]
}

REFERENCE_EXAMPLE(ForEachInSegments) {
  // [for_each_in_segments]
  const auto owner = zeros(4);
  const auto note = KOKKOS_LAMBDA(int at, int segment, int /*rank*/) { owner(at) = segment; };
  tp::for_each_in_segments(exec, ints({0, 1, 1, 4}), note);
  expect(owner, {0, 2, 2, 2});
  // [for_each_in_segments]
}

REFERENCE_EXAMPLE(Sort) {
  // [sort]
  const auto keys = ints({3, 1, 2});
  tp::sort(exec, keys, tp::Greater{});
  expect(keys, {3, 2, 1});
  // [sort]
}

REFERENCE_EXAMPLE(SortByKey) {
  // [sort_by_key]
  const auto keys = ints({2, 1, 2}), values = ints({7, 8, 9});
  tp::sort_by_key(exec, keys, values);
  expect(values, {8, 7, 9});
  // [sort_by_key]
}

REFERENCE_EXAMPLE(Argsort) {
  // [argsort]
  const auto order = zeros(3);
  tp::argsort(exec, ints({30, 10, 20}), order);
  expect(order, {1, 2, 0});
  // [argsort]
}

REFERENCE_EXAMPLE(SegmentedSort) {
  // [segmented_sort]
  const auto keys = ints({2, 1, 9, 8}), values = ints({0, 1, 2, 3});
  tp::segmented_sort_by_key(exec, keys, values, ints({0, 2, 4}));
  expect(values, {1, 0, 3, 2});
  tp::segmented_sort(exec, keys, ints({0, 4}), tp::Greater{});
  expect(keys, {9, 8, 2, 1});
  // [segmented_sort]
}

REFERENCE_EXAMPLE(TopK) {
  // [top_k]
  const auto best = zeros(2), places = zeros(2);
  tp::top_k(exec, ints({5, 9, 5, 1}), places);
  expect(places, {3, 0});
  tp::top_k_copy(exec, ints({5, 9, 5, 1}), best, places, tp::Greater{});
  expect(best, {9, 5});
  // [top_k]
}

REFERENCE_EXAMPLE(SegmentedTopK) {
  // [segmented_top_k]
  const Kokkos::View<int* [1]> least("least", 2);
  tp::segmented_top_k(exec, ints({4, 2, 7, 9}), ints({0, 2, 4}), least);
  expect(least, {1, 2});
  // [segmented_top_k]
}

REFERENCE_EXAMPLE(Merge) {
  // [merge]
  const auto keys = zeros(4), values = zeros(4);
  tp::merge(exec, ints({1, 4}), ints({2, 3}), keys);
  expect(keys, {1, 2, 3, 4});
  tp::merge_by_key(exec, ints({1, 4}), ints({6, 7}), ints({1, 3}), ints({8, 9}), keys, values);
  expect(values, {6, 8, 9, 7});
  // [merge]
}

REFERENCE_EXAMPLE(LowerBound) {
  // [lower_bound]
  const auto sorted = ints({1, 3, 3, 8}), places = zeros(2);
  tp::lower_bound(exec, sorted, ints({3, 9}), places);
  expect(places, {1, 4});
  tp::upper_bound(exec, sorted, ints({3, 0}), places);
  expect(places, {3, 0});
  // [lower_bound]
}

REFERENCE_EXAMPLE(FindIf) {
  // [find_if]
  const auto is_negative = KOKKOS_LAMBDA(int x) { return x < 0; };
  expect(tp::find_if(exec, ints({3, -1, -4}), is_negative), 1);
  // [find_if]
}

REFERENCE_EXAMPLE(Histogram) {
  // [histogram]
  const auto counts = zeros(2);
  tp::histogram(exec, ints({1, 7, 8, 12}), counts, tp::EvenBins(0, 10));
  expect(counts, {1, 2});
  // [histogram]
}

REFERENCE_EXAMPLE(EvenBins) {
  // [EvenBins]
  const auto totals = zeros(2);
  tp::histogram(exec, ints({1, 2, 50}), totals, tp::Edges(ints({0, 2, 100})), ints({5, 6, 7}));
  expect(totals, {5, 13});
  // [EvenBins]
}

REFERENCE_EXAMPLE(ScatterAdd) {
  // [scatter_add]
  const auto out = ints({10, 20});
  tp::scatter_add(exec, ints({1, 0, 1}), ints({1, 2, 3}), out);
  expect(out, {12, 24});
  // [scatter_add]
}

REFERENCE_EXAMPLE(Along) {
  // [along]
  const Kokkos::View<int**, Kokkos::LayoutRight> table("table", 2, 2);
  Kokkos::deep_copy(Kokkos::subview(table, 1, Kokkos::ALL), ints({5, 6}));
  tp::permute(exec, ints({1, 0}), tp::along(1, table));
  expect(table, {0, 0, 6, 5});
  // [along]
}

REFERENCE_EXAMPLE(Accessor) {
  // [accessor]
  const auto pairs = ints({1, 0, 2, 0});
  const auto get = KOKKOS_LAMBDA(int i) { return pairs(2 * i); };
  const auto set = KOKKOS_LAMBDA(int i, int item) { pairs(2 * i) = item; };
  tp::permute(exec, ints({1, 0}), tp::accessor<int>(2, get, set));
  expect(pairs, {2, 0, 1, 0});
  // [accessor]
}

REFERENCE_EXAMPLE(ArrayList) {
  // [ArrayList]
  const auto ids = ints({7, 8}), types = ints({1, 2});
  tp::ArrayList<Exec> arrays;
  arrays.add(ids);
  arrays.add(types);
  tp::permute(exec, ints({1, 0}), arrays);
  expect(types, {2, 1});
  // [ArrayList]
}

REFERENCE_EXAMPLE(Permute) {
  // [permute]
  const auto ids = ints({7, 8, 9}), types = ints({1, 2, 3});
  tp::permute(exec, ints({2, 0, 1}), ids, types);
  expect(ids, {9, 7, 8});
  // [permute]
}

REFERENCE_EXAMPLE(Gather) {
  // [gather]
  const auto indices = ints({2, 0}), some = zeros(2), all = zeros(3);
  tp::gather(exec, indices, ints({7, 8, 9}), some);
  expect(some, {9, 7});
  tp::scatter(exec, indices, some, all);
  expect(all, {7, 0, 9});
  // [gather]
}

REFERENCE_EXAMPLE(Remove) {
  // [remove]
  const auto removed = ints({2, 5, 0}), sources = zeros(3);
  tp::fill_holes(exec, removed, 7, sources);
  expect(sources, {4, -1, 6});
  const auto ids = ints({10, 11, 12, 13, 14, 15, 16});
  tp::remove(exec, removed, 7, ids);
  expect(Kokkos::subview(ids, Kokkos::make_pair(0, 4)), {16, 11, 14, 13});
  // [remove]
}

REFERENCE_EXAMPLE(Pack) {
  // [pack]
  const auto ids = ints({7, 8, 9}), types = ints({1, 2, 3});
  const Kokkos::View<char*> buffer("buffer", tp::packed_bytes(ids, types));
  tp::pack(exec, ints({2}), buffer, ids, types);
  tp::unpack(exec, buffer, 0, 1, ids, types);
  expect(ids, {9, 8, 9});
  // [pack]
}

REFERENCE_EXAMPLE(Bin) {
  // [bin]
  const auto offsets = zeros(3), order = zeros(4);
  tp::bin(exec, ints({1, 0, 1, 0}), offsets, order);
  expect(offsets, {0, 2, 4});
  expect(order, {1, 3, 0, 2});
  // [bin]
}

REFERENCE_EXAMPLE(Ranks) {
  // [ranks]
  const Kokkos::View<int* [2]> table("table", 2);
  const auto counts = zeros(2), within = zeros(3);
  expect(tp::bin(exec, ints({1, -1, 1}), counts, table, tp::ranks(within)), 2);
  expect(within, {0, -1, 1});
  // [ranks]
}

REFERENCE_EXAMPLE(SortRows) {
  // [sort_rows]
  const Kokkos::View<int**, Kokkos::LayoutRight> table("table", 1, 3);
  Kokkos::deep_copy(Kokkos::subview(table, 0, Kokkos::ALL), ints({5, 2, 0}));
  tp::sort_rows(exec, table, ints({2}));
  expect(table, {2, 5, 0});
  // [sort_rows]
}

REFERENCE_EXAMPLE(BinSort) {
  // [BinSort]
  using Bins = Kokkos::BinOp1D<Ints>;
  const auto keys = ints({9, 1, 8, 2});
  tp::BinSort<Ints, Bins> sorter(keys, Bins(2, 0, 10));
  sorter.create_permute_vector();
  sorter.sort(keys);
  expect(keys, {1, 2, 9, 8});
  // [BinSort]
}

REFERENCE_EXAMPLE(Flat) {
  // [flat]
  const Kokkos::View<int**> grid("grid", 2, 3);
  Kokkos::deep_copy(grid, 2);
  expect(tp::reduce(exec, tp::flat(grid)), 12);
  // [flat]
}

REFERENCE_EXAMPLE(Iota) {
  // [iota]
  expect(tp::reduce(exec, tp::iota(4)), 6);
  expect(tp::reduce(exec, tp::iota(3, 5)), 7);
  // [iota]
}

REFERENCE_EXAMPLE(Generate) {
  // [generate]
  const auto squares = tp::generate(
      4, KOKKOS_LAMBDA(int i) { return i * i; });
  expect(tp::reduce(exec, squares), 14);
  // [generate]
}

REFERENCE_EXAMPLE(Sink) {
  // [sink]
  const auto out = zeros(3);
  const auto backwards = tp::sink(
      3, KOKKOS_LAMBDA(int i, int sum) { out(2 - i) = sum; });
  tp::inclusive_scan(exec, ints({1, 2, 3}), backwards);
  expect(out, {6, 3, 1});
  // [sink]
}

REFERENCE_EXAMPLE(Segments) {
  // [segments]
  const auto keys = ints({2, 1, 9, 4, 3});
  tp::segmented_sort(exec, keys, tp::segments(ints({0, 3}), ints({2, 5})));
  expect(keys, {1, 2, 9, 3, 4});
  // [segments]
}

REFERENCE_EXAMPLE(Sum) {
  // [Sum]
  expect(tp::reduce(exec, ints({2, 3}), tp::Product{}), 6);
  expect(tp::reduce(exec, ints({2, 3}), tp::BitXor{}), 1);
  // [Sum]
}

REFERENCE_EXAMPLE(ArgMin) {
  // [ArgMin]
  const auto row = ints({5, 2, 2});
  const auto entry = KOKKOS_LAMBDA(int i) { return tp::Indexed<int>{row(i), i}; };
  expect(tp::reduce(exec, tp::generate(3, entry), tp::ArgMin{}).index, 1);
  // [ArgMin]
}

REFERENCE_EXAMPLE(Identity) {
  // [identity]
  expect(tp::identity<int>(tp::Product{}), 1);
  // [identity]
}

REFERENCE_EXAMPLE(AsOperator) {
  // [as_operator]
  int unused = 0;
  expect(tp::reduce(exec, ints({5, 2}), tp::as_operator(Kokkos::Min<int>(unused))), 2);
  // [as_operator]
}

REFERENCE_EXAMPLE(InOrder) {
  // [InOrder]
  const auto total = zeros(1);
  tp::scatter_add(exec, ints({0, 0}), ints({1, 2}), total, tp::InOrder{tp::Sum{}});
  expect(total, {3});
  // [InOrder]
}

REFERENCE_EXAMPLE(ExactSum) {
  // [ExactSum]
  const auto terms = tp::generate(
      3, KOKKOS_LAMBDA(int i) { return i == 1 ? 1 : (1 - i) * 1e30; });
  expect(tp::reduce(exec, terms, tp::ExactSum{}), 1.0);
  // [ExactSum]
}

REFERENCE_EXAMPLE(Exact) {
  // [Exact]
  tp::Exact<double> sum;
  for (const double term : {1e30, 1.0, -1e30}) sum += term;
  expect(sum.value(), 1.0);
  // [Exact]
}

REFERENCE_EXAMPLE(Less) {
  // [Less]
  const auto keys = ints({1, 3, 2});
  tp::sort(exec, keys, tp::Greater{});
  expect(keys, {3, 2, 1});
  // [Less]
}

REFERENCE_EXAMPLE(Bits) {
  // [Bits]
  const auto keys = ints({0x21, 0x12, 0x20});
  tp::sort(exec, keys, tp::Bits{4, 8});
  expect(keys, {0x12, 0x21, 0x20});
  tp::sort(exec, keys, tp::Below{0x30});
  expect(keys, {0x12, 0x20, 0x21});
  // [Bits]
}

REFERENCE_EXAMPLE(AnyOrder) {
  // [AnyOrder]
  const auto offsets = zeros(3);
  tp::bin(exec, ints({1, 0, 1}), offsets, zeros(3), tp::AnyOrder{});
  expect(offsets, {0, 1, 3});
  // [AnyOrder]
}

REFERENCE_EXAMPLE(WordTraits) {
  // [WordTraits]
  static_assert(tp::WordTraits<double>::shuffle_words == 2);
  static_assert(tp::WordTraits<tp::Pack<float, 4>>::load_words == 1);
  // [WordTraits]
}

REFERENCE_EXAMPLE(Uninitialized) {
  // [Uninitialized]
  tp::DoubleBuffer<Ints> buffers(ints({1}), ints({2}));
  buffers.flip();
  expect(buffers.current(), {2});
  // [Uninitialized]
}

REFERENCE_EXAMPLE(IsPow2) {
  // [is_pow2]
  static_assert(tp::ceil_pow2(5) == 8 && tp::log2_floor(5) == 2 && tp::ceil_div(5, 2) == 3);
  // [is_pow2]
}

REFERENCE_EXAMPLE(TakesIndexV) {
  // [takes_index_v]
  const auto differs = KOKKOS_LAMBDA(int a, int b) { return a != b; };
  static_assert(!tp::takes_index_v<decltype(differs), int>);
  expect(tp::call_flag(differs, 1, 2, 0), true);
  // [takes_index_v]
}

REFERENCE_EXAMPLE(IsBitwiseCopyable) {
  // [is_bitwise_copyable]
  static_assert(tp::is_bitwise_copyable<Kokkos::pair<int, float>>);
  static_assert(tp::is_supported_v<Exec>);
  // [is_bitwise_copyable]
}

REFERENCE_EXAMPLE(TeamprimVersion) {
  // [TEAMPRIM_VERSION]
  static_assert(TEAMPRIM_VERSION >= 100, "this code needs teamprim 0.1 or newer");
  // [TEAMPRIM_VERSION]
}

REFERENCE_EXAMPLE(TeamprimNoinline) {
  // [TEAMPRIM_NOINLINE]
  struct TEAMPRIM_ALIGN16 Position {
    float x, y, z, charge;
  };
  static_assert(alignof(Position) == 16);
  // [TEAMPRIM_NOINLINE]
}

REFERENCE_EXAMPLE(Workspace) {
  // [Workspace]
  const tp::Workspace<> s(exec);
  const auto keys = ints({2, 1});
  for (int step = 0; step < 3; ++step) tp::sort(s, keys);  // allocates once at most
  expect(keys, {1, 2});
  // [Workspace]
}

REFERENCE_EXAMPLE(Into) {
  // [into]
  const Kokkos::View<std::int64_t> total("total");
  tp::reduce(exec, ints({2'000'000'000, 2'000'000'000}), tp::into(total));
  expect(total, {4'000'000'000});
  // [into]
}

REFERENCE_EXAMPLE(Reserve) {
  // [reserve]
  const auto row = ints({3, 1, 2});
  Kokkos::TeamPolicy<> policy(1, Kokkos::AUTO);
  const auto plan = tp::reserve<tp::Sort<int>>(policy, 3);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Member& member) { tp::sort(plan.team(member), row); });
  expect(row, {1, 2, 3});
  // [reserve]
}

REFERENCE_EXAMPLE(Tags) {
  // [Reduce]
  Kokkos::TeamPolicy<> policy(1, Kokkos::AUTO);
  const auto plan = tp::reserve<tp::Scan<int>, tp::Histogram<int, 100>>(policy);
  expect(plan.scratch_bytes(0) + plan.scratch_bytes(1) >= 100 * sizeof(int), true);
  // [Reduce]
}

REFERENCE_EXAMPLE(Access) {
  // [Access]
  using Plain = tp::TilePolicy<Exec, tp::Shape<128, 4>, tp::Load<int, tp::Access::Striped>>;
  static_assert(Plain::scratch_bytes == 0);
  // [Access]
}

}  // namespace reference
