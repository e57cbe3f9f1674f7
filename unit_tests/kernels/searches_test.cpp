// find_if, the bracketed search, segmented_top_k, and the merge and selection of pairs.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

template <class T>
struct IsAfter {
  T bound;
  KOKKOS_FUNCTION bool operator()(const T& item) const { return Order<T>{}(bound, item); }
};

template <class T>
void check_find() {
  TRACE_ITEM(T);
  auto items = Random(1).items<T>(few_tiles<T>);
  std::stable_sort(items.begin(), items.end(), Order<T>{});
  const IsAfter<T> pred{items[items.size() * 3 / 4]};
  const Array<T> in(items);
  expect_steps({"find"}, [&] {
    EXPECT_EQ(tp::find_if(Device(), in.view(), pred),
              std::find_if(items.begin(), items.end(), pred) - items.begin());
  });
}

TEST(Kernels, Find) {
  check_find<Byte>();
  check_find<Wide96>();
}

template <tp::detail::Bound Which>
void check_brackets(const vector<int>& row, const vector<int>& wanted, int rounds) {
  vector<int> expected;
  for (const int query : wanted) {
    const auto range = std::equal_range(row.begin(), row.end(), query);
    expected.push_back(static_cast<int>(
        (Which == tp::detail::Bound::Lower ? range.first : range.second) - row.begin()));
  }
  const Array<int> sorted(row), queries(wanted), out(wanted.size());
  expect_steps({"bracketed_search"}, [&] {
    tp::detail::view_call(Device(), "search").launch([&](auto& runner) {
      tp::detail::gpu::search_in_brackets<Which>(runner, span_of(sorted), span_of(queries),
                                                 span_of(out), tp::Less{}, rounds);
    });
  });
  EXPECT_TRUE(same_bits(out.to_host(), expected));
}

TEST(Kernels, ABracketNeverHidesAQueryThatIsOutOfOrder) {
  constexpr int n = 20001;
  auto row = Random(5).between<int>(9000, 100, n - 100);
  std::sort(row.begin(), row.end());
  vector<int> wanted = positions(n);
  const auto strays = Random(6).between<int>(n, -150, 150);
  for (const int rounds : {4, 99}) {
    check_brackets<tp::detail::Bound::Lower>(row, wanted, rounds);
    for (int i = 0; i < n; i += 7) wanted[i] += strays[i];
    check_brackets<tp::detail::Bound::Upper>(row, wanted, rounds);
    std::reverse(wanted.begin(), wanted.end());
  }
  check_brackets<tp::detail::Bound::Lower>(row, Random(7).between<int>(n, 0, n), 5);
}

TEST(Kernels, SegmentedTopK) {
  const vector<int> starts{0, 300, 4501};
  const auto items = Random(2).items<Wide96>(starts.back());
  const auto order = stable_order(items, starts, FirstWordLess{});
  const Array<Wide96> keys(items);
  const Array<int> offsets(starts);
  const auto check = [&](int k, std::initializer_list<const char*> steps) {
    const Array<int> slots(2 * static_cast<std::size_t>(k));
    const Kokkos::View<int**, Kokkos::LayoutRight, Device::memory_space> table(slots.data(), 2, k);
    expect_steps(steps, [&] {
      tp::segmented_top_k(Device(), keys.view(), offsets.view(), table, FirstWordLess{});
    });
    vector<int> expected(order.begin(), order.begin() + k);
    expected.insert(expected.end(), order.begin() + 300, order.begin() + 300 + k);
    EXPECT_TRUE(same_bits(slots.to_host(), expected));
  };
  check(12, {"short", "pieces", "long"});
  check(99, {"write"});
}

TEST(Kernels, UniqueOfNarrowPairsInPlace) {
  constexpr int n = few_tiles<int>;
  vector<int> doubled = positions(2 * n);
  for (int& key : doubled) key /= 2;
  const Array<int> keys(doubled), values(positions(2 * n));
  EXPECT_EQ(
      tp::unique_by_key_copy(Device(), keys.view(), values.view(), keys.view(), values.view()), n);
  vector<int> firsts = positions(n);
  EXPECT_TRUE(same_bits(front(keys, n), firsts));
  for (int& first : firsts) first *= 2;
  EXPECT_TRUE(same_bits(front(values, n), firsts));
}

TEST(Kernels, MergeAndUniqueOfWidePairs) {
  constexpr int n = few_tiles<Wide96>;
  const auto left = Random(3).items<Wide96>(n);
  const Array<Wide96> a(left), b(Random(4).items<Wide96>(n)), values(std::size_t{2} * n);
  const Array<int> keys(std::size_t{2} * n);
  expect_steps({"merge", "select"}, [&] {
    tp::merge_by_key(Device(), tp::iota(n), a.view(), tp::iota(n), b.view(), keys.view(),
                     values.view());
    EXPECT_EQ(
        tp::unique_by_key_copy(Device(), keys.view(), values.view(), keys.view(), values.view()),
        n);
  });
  EXPECT_TRUE(same_bits(front(keys, n), positions(n)));
  EXPECT_TRUE(same_bits(front(values, n), left));
}

}  // namespace
}  // namespace kernel_test
