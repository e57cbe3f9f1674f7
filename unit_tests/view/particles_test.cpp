// The calls that move the items of arrays, on arrays of every kind.

#include "view/particles.hpp"

#include "support/tools.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewArrays, Backends);

template <class Exec>
void permute_arrays(Trial<Exec>& t, const vector<int>& order, int n) {
  const Models before = mixed_models(t.random, n);
  Models after = before;
  for (int i = 0; i < size_of(order); ++i) after.set(i, before.record(order[i]));
  const auto permutation = t.in(order);
  const auto with = with_arrays(t, before, after);
  t.run([&](auto& s) { with([&](const auto&... all) { tp::permute(s, permutation, all...); }); });
}

TYPED_TEST(ViewArrays, PermuteUnderAnyLimit) {
  Trial<TypeParam> t;
  for (const int count : {0, 1, 1025}) permute_arrays(t, t.random.permutation(count), count + 2);
  for (const int item_bytes : {130, 96}) {
    t.workspace.set_limit(std::size_t{301} * item_bytes);
    permute_arrays(t, t.random.permutation(301), 301);
  }
}

TYPED_TEST(ViewArrays, PermuteCutsAnItemOfRankTwoToKeepToALimit) {
  for (const int elements : {1, 2, 4, 7}) {
    Trial<TypeParam> t;
    const int n = 100;
    const auto order = t.random.permutation(n);
    const Models before(t.random, {{{n, 4, 3}, {12, 3, 1}, 0, 4}});
    Models after = before;
    for (int i = 0; i < n; ++i) after.set(i, before.record(order[i]));
    const auto permutation = t.in(order);
    const Kokkos::View<int***, Kokkos::LayoutRight, typename TypeParam::memory_space> cube(
        before.memory<int>(t, 0, after), n, 4, 3);
    t.workspace.set_limit(sizeof(int) * n * elements);
    t.run([&](auto& s) { tp::permute(s, permutation, cube); });
  }
}

TYPED_TEST(ViewArrays, RemoveMakesTheMovesOfFillHoles) {
  Trial<TypeParam> t;
  // One group plans up to 1024 holes.
  for (const auto& [count, n] : {std::pair{0, 5}, {9, 9}, {1024, 2100}, {1025, 1500}}) {
    const auto holes = slice(t.random.permutation(n), 0, count);
    const auto sources = hole_sources(holes, n);
    const Models before = mixed_models(t.random, n + 1);
    Models after = before;
    for (int k = 0; k < count; ++k) {
      if (sources[k] >= 0) after.set(holes[k], before.record(sources[k]));
    }
    const auto removed = t.in(holes);
    const auto with = with_arrays(t, before, after);
    t.run([&, items = n](auto& s) {
      with([&](const auto&... all) { tp::remove(s, removed, items, all...); });
    });
  }
}

// A GPU gives each word of these a thread, and up to 64 holes need no plan.
TYPED_TEST(ViewArrays, RemoveFromAFewColumns) {
  using Memory = typename TypeParam::memory_space;
  Trial<TypeParam> t;
  for (const auto& [count, n] : {std::pair{1, 2}, {64, 64}, {64, 100}, {65, 100}, {1025, 1500}}) {
    const auto holes = slice(t.random.permutation(n), 0, count);
    const auto sources = hole_sources(holes, n);
    const Models before(t.random, {{{n}, {1}, 0, 3}, {{n, 2}, {1, n}, 0, 8}, {{n}, {1}, 0, 96}});
    Models after = before;
    for (int k = 0; k < count; ++k) {
      if (sources[k] >= 0) after.set(holes[k], before.record(sources[k]));
    }
    const auto removed = t.in(holes);
    const Kokkos::View<Tiny*, Memory> tiny(before.memory<Tiny>(t, 0, after), n);
    const Kokkos::View<int64_t**, Kokkos::LayoutLeft, Memory> left(
        before.memory<int64_t>(t, 1, after), n, 2);
    const Kokkos::View<Wide*, Memory> wide(before.memory<Wide>(t, 2, after), n);
    t.run([&, items = n](auto& s) { tp::remove(s, removed, items, tiny, left, wide); });
  }
}

TYPED_TEST(ViewArrays, RecordsHaveNoPaddingAndStartAnywhere) {
  Trial<TypeParam> t;
  for (const auto& [count, skipped] : {std::pair{0, 0}, {1, 0}, {1100, 1}, {77, 4}}) {
    const auto chosen = t.random.template between<int>(count, 0, 299);
    const Models sender = mixed_models(t.random, 300);
    const Models receiver = mixed_models(t.random, count + 9);
    Models received = receiver;
    vector<char> message(skipped, junk<char>());
    for (int k = 0; k < count; ++k) {
      const auto record = sender.record(chosen[k]);
      message.insert(message.end(), record.begin(), record.end());
      received.set(7 + k, record);
    }
    const auto indices = t.in(chosen);
    const auto buffer = part(t.out(message, 3), skipped, size_of(message) + 3);
    const auto from = with_arrays(t, sender, sender);
    const auto to = with_arrays(t, receiver, received);
    EXPECT_EQ(from([](const auto&... all) { return tp::packed_bytes(all...); }), mixed_bytes);
    t.run([&, records = count](auto& s) {
      from([&](const auto&... all) { tp::pack(s, indices, buffer, all...); });
      to([&](const auto&... all) { tp::unpack(s, buffer, 7, records, all...); });
    });
  }
}

TYPED_TEST(ViewArrays, GatherAndScatterBetweenLayoutsAndAxes) {
  using Memory = typename TypeParam::memory_space;
  Trial<TypeParam> t;
  const int n = 1300;
  const auto order = slice(t.random.permutation(n), 0, n - 100);
  const Models source(t.random,
                      {{{n, 2, 3}, {6, 3, 1}, 0, 4}, {{n}, {1}, 0, 96}, {{n}, {2}, 0, 12}});
  const Models target(t.random,
                      {{{2, n, 3}, {1, 2, 2 * n}, 1, 4}, {{n}, {1}, 0, 96}, {{n}, {1}, 0, 12}});
  for (const bool gathers : {true, false}) {
    Models after = target;
    for (int i = 0; i < size_of(order); ++i)
      after.set(gathers ? i : order[i], source.record(gathers ? order[i] : i));
    const auto indices = t.in(order);
    tp::ArrayList<TypeParam> from;
    tp::ArrayList<TypeParam> to;
    from.add(Kokkos::View<const int***, Kokkos::LayoutRight, Memory>(
        source.memory<int>(t, 0, source), n, 2, 3));
    to.add(tp::along(1, Kokkos::View<int***, Kokkos::LayoutLeft, Memory>(
                            target.memory<int>(t, 0, after), 2, n, 3)));
    const Kokkos::View<const Wide*, Memory> wide(source.memory<Wide>(t, 1, source), n);
    const Kokkos::View<Wide*, Memory> wide_out(target.memory<Wide>(t, 1, after), n);
    const EveryOther triples{source.memory<Triple>(t, 2, source)};
    const Kokkos::View<Triple*, Memory> triples_out(target.memory<Triple>(t, 2, after), n);
    t.run([&](auto& s) {
      const auto move = [&](const auto& a, const auto& b) {
        gathers ? tp::gather(s, indices, a, b) : tp::scatter(s, indices, a, b);
      };
      move(from, to);
      move(wide, wide_out);
      move(tp::accessor<Triple>(n, triples, triples), triples_out);
    });
  }
}

// The second call finds the workspace's counter as the first one left it.
TYPED_TEST(ViewArrays, ScatterInvertsAPermutation) {
  Trial<TypeParam> t;
  for (const int n : {2500, 1025}) {
    const auto order = t.random.permutation(n);
    vector<int> inverse(order.size());
    for (int i = 0; i < n; ++i) inverse[order[i]] = i;
    tp::scatter(t.workspace, t.in(order), tp::iota(n), t.out(inverse));
    t.check();
  }
}

TYPED_TEST(ViewArrays, ScatterConvertsIntoASinkFromARange) {
  Trial<TypeParam> t;
  const auto indices = t.in(vector{2, 0, 1});
  const auto out = t.sink(vector<int64_t>{-4, -3, -5});
  t.run([&](auto& s) { tp::scatter(s, indices, tp::iota(-5, int64_t{9}), out); });
}

TYPED_TEST(ViewArrays, LaunchesDoNotGrowUpTo32ArraysAndMoreStillWork) {
  using Memory = typename TypeParam::memory_space;
  for (const int count : {32, 70}) {
    Trial<TypeParam> t;
    const int n = 40;
    const auto order = t.random.permutation(n);
    const Models before(t.random, vector(count, Model{{n, 2, 3, 2}, {1, n, 2 * n, 6 * n}, 0, 2}));
    Models after = before;
    for (int i = 0; i < n; ++i) after.set(i, before.record(order[i]));
    tp::ArrayList<TypeParam> list;
    for (int i = 0; i < count; ++i) {
      list.add(Kokkos::View<short****, Kokkos::LayoutLeft, Memory>(
          before.memory<short>(t, i, after), n, 2, 3, 2));
    }
    const auto indices = t.in(order);
    const auto buffer = t.open(vector<std::byte>(n * tp::packed_bytes(list)));
    t.workspace.reserve(0);  // a GPU's new workspace launches once
    const Listener heard(Listener::For::launches);
    tp::pack(t.workspace, indices, buffer, list);
    tp::permute(t.workspace, indices, list);
    tp::remove(t.workspace, tp::iota(3), n, list);
    tp::unpack(t.workspace, buffer, 0, n, list);
    EXPECT_EQ(heard.kernels.size(), (count == 32 ? 5U : 15U) + (is_device<TypeParam> ? 0 : 1));
    t.check();
  }
}

TEST(Iota, CountsInTheCommonTypeAndIsEmptyUnlessBeginIsLess) {
  static_assert(std::is_same_v<decltype(tp::iota(1, 2L))::value_type, long>);
  EXPECT_EQ(tp::reduce(Host(), tp::iota(std::int8_t{-100}, std::int8_t{101}), tp::Max{}), 100);
  EXPECT_EQ(tp::iota(std::numeric_limits<int>::min(), 1).size(), (int64_t{1} << 31) + 1);
  EXPECT_EQ(tp::iota(5, 5).size(), 0);
  EXPECT_EQ(tp::iota(7U, 3U).size(), 0);
  EXPECT_EQ(tp::iota(std::size_t{3}, -1).size(), 0);
}

}  // namespace
}  // namespace view_test
