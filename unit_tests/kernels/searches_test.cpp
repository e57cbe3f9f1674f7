// find_if, segmented_top_k, and the merge and selection of pairs.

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
