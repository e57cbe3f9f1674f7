#include "view/trial.hpp"

#include "support/stops.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewScatterAdd, Backends);
TEAMPRIM_TEST_SUITE(ViewScatterAddDeathTest, Backends);

/// The serial loop, on rows of `width`.
template <class T, class Item>
vector<T> added(vector<T> out, const vector<int>& indices, const vector<Item>& values, int width) {
  for (int i = 0; i < size_of(indices); ++i) {
    for (int c = 0; c < width; ++c) {
      T& sum = out[indices[i] * width + c];
      sum = static_cast<T>(sum + values[i * width + c]);
    }
  }
  return out;
}

// Whole numbers have one sum in any order.
TYPED_TEST(ViewScatterAdd, SumsIntoFewAndManyEntries) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const int entries[] = {n / 3 + 1, 1, 5 * n + 1, 256};
    const int rows = entries[turn % 4];
    const auto where = t.random.template between<int>(n, 0, rows - 1);
    const auto terms = t.random.template between<int>(n, -99, 99);
    const auto old = t.random.template between<double>(rows, -9, 9);
    const auto indices = t.in(where);
    const auto values = t.lazy(terms);
    const auto sums = t.in_out(old, added(old, where, terms, 1), Stride{2});
    const auto counts = t.in_out(vector(rows, 7), added(vector(rows, 7), where, terms, 1));
    t.run([&](auto& s) {
      tp::scatter_add(s, indices, values, sums);
      tp::scatter_add(s, indices, values, counts);
    });
  });
}

TYPED_TEST(ViewScatterAdd, RowsHaveTheBitsOfTheSerialLoopInOrder) {
  using Memory = typename TypeParam::memory_space;
  Trial<TypeParam> t;
  const int n = 9001;
  const auto where = t.random.template between<int>(n, 0, 299);
  const auto indices = [&] { return t.in(converted<int64_t>(where)); };
  const auto check = [&](const vector<double>& terms, const vector<float>& old, const auto& op) {
    const auto list = indices();
    const Kokkos::View<const double**, Kokkos::LayoutRight, Memory> values(t.in(terms).data(), n,
                                                                           3);
    const Kokkos::View<float**, Kokkos::LayoutRight, Memory> out(
        t.in_out(old, added(old, where, terms, 3)).data(), 310, 3);
    t.run([&](auto& s) { tp::scatter_add(s, list, values, out, op); });
  };
  check(t.random.template items<double>(3 * n), t.random.template items<float>(930),
        tp::InOrder{tp::Sum{}});
  check(t.random.template between<double>(3 * n, -9, 9), vector(930, 1.0F), tp::ExactSum{});
}

TYPED_TEST(ViewScatterAdd, FloatsRepeat) {
  Trial<TypeParam> t;
  const int n = t.on_gpu() ? 1000000 : 9000;
  for (const int entries : {50, 200000}) {
    const auto indices = t.in(t.random.template between<int>(n, 0, 49));
    const auto values = t.lazy(t.random.template between<int>(n, -999999999, 999999999));
    const auto out = t.open(t.random.template items<double>(entries), Stride{2});
    t.repeat([&](auto& s) { tp::scatter_add(s, indices, values, out); });
  }
}

TYPED_TEST(ViewScatterAddDeathTest, BadArgumentsAndIndices) {
  Trial<TypeParam> t;
  const auto indices = t.in(vector{2, 0, 3});
  const auto values = t.lazy(vector{1, 2, 3});
  const auto out = t.in(vector(3, 0.0), Stride{2});
  const auto few = t.lazy(vector{1, 2});
  t.refuses("scatter_add", [&](auto& s) { tp::scatter_add(s, indices, few, out); });
  t.refuses("scatter_add", [&](auto& s) { tp::scatter_add(s, indices, values, indices); });
  EXPECT_STOPS("scatter_add: the index 3 in indices is outside the array's 3 items",
               tp::scatter_add(t.workspace, indices, values, out));
  // So many entries that a GPU sorts.
  EXPECT_STOPS("scatter_add: the index -1 in indices is outside the array's 200000 items",
               tp::scatter_add(t.workspace, t.in(vector{2, -1, 3}), values,
                               t.in(vector(200000, 0.0), Stride{2})));
}

}  // namespace
}  // namespace view_test
