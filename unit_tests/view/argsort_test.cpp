// argsort, and top_k, which gives the beginning of the same list.

#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewArgsort, Spaces);
TEAMPRIM_TEST_SUITE(ViewArgsortKinds, Backends);
TEAMPRIM_TEST_SUITE(ViewTopK, Spaces);
TEAMPRIM_TEST_SUITE(ViewTopKKinds, Backends);

TYPED_TEST(ViewArgsort, IsStableAndLeavesTheKeysAlone) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = keys_for<float>(t.random, n, turn);
    const auto keys = t.in(items);
    auto order = converted<int64_t>(sorted_order(reversed(rising(items))));
    if (turn % 2 != 0) order.insert(order.end(), {n, n + 1});  // a longer View ends as the identity
    const auto indices = t.out(order);
    t.run([&](auto& s) { tp::argsort(s, keys, indices, tp::Greater{}); });
  });
  const auto keys = t.in(vector{3.0F, 2.0F, 1.0F});
  const auto indices = t.in(vector<int64_t>(2));
  t.refuses("argsort", [&](auto& s) { tp::argsort(s, keys, indices, tp::Greater{}); });
}

// A radix sort keeps generated keys in one of two buffers, by its number of passes.
TYPED_TEST(ViewArgsortKinds, FromAGeneratorWithOneToThreeDigits) {
  Trial<TypeParam> t;
  for (const int bound : {200, 60000, 70000}) {
    const auto items = Random(bound).between<int>(t.medium(), 0, bound - 1);
    const auto keys = t.lazy(items);
    const auto indices = t.out(sorted_order(rising(items)));
    t.run([&](auto& s) { tp::argsort(s, keys, indices, tp::Below{bound}); });
  }
}

TYPED_TEST(ViewArgsortKinds, FromAGeneratorToASinkWithAComparator) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = Random(n).items<Affine>(n);
    const auto keys = t.lazy(items);
    const auto indices = t.sink(sorted_order(ranks_by(items, ByShift::rank)), turn % 2);
    t.run([&](auto& s) { tp::argsort(s, keys, indices, ByShift{}); });
  });
}

template <class Exec>
void greatest(Trial<Exec>& t, const vector<float>& items, int k) {
  const auto keys = t.in(items);
  const auto indices = t.out(sorted_order(reversed(rising(items))), k - size_of(items));
  t.run([&](auto& s) { tp::top_k(s, keys, indices, tp::Greater{}); });
}

TYPED_TEST(ViewTopK, IsTheBeginningOfArgsort) {
  Trial<TypeParam> t;
  const auto keys = t.in(vector{5.0F, 9.0F, 5.0F, 5.0F});
  const auto indices = t.out(vector{1, 0});
  t.run([&](auto& s) { tp::top_k(s, keys, indices, tp::Greater{}); });
  t.each_length([&](int n, int turn) {
    const int wanted[] = {1, 10, n + 3, 700, n / 2, 32, n / 10, 0};
    greatest(t, keys_for<float>(t.random, n, turn), wanted[turn % 8]);
  });
}

TYPED_TEST(ViewTopKKinds, LargeInputs) {
  Trial<TypeParam> t;
  greatest(t, Random(3).items<float>(t.on_gpu() ? t.large() : t.medium()), 1000);
}

// The best keys tie, and lie at the end or well before it.
TYPED_TEST(ViewTopKKinds, KeysThatKeepImproving) {
  Trial<TypeParam> t;
  for (const int peak : {2999, 2000, 2950}) {
    for (const int ties : {1, 3, 8}) {
      vector<float> keys(3000);
      for (int i = 0; i < 3000; ++i) {
        const int level = (std::min(i, peak) + t.random.below(2)) / ties;
        keys[i] = static_cast<float>(ties == 3 && i > peak ? 0 : level);
      }
      greatest(t, keys, 20 + ties);
    }
  }
}

TYPED_TEST(ViewTopKKinds, FromAGeneratorToASinkWithAComparator) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = Random(n).items<Affine>(n);
    const auto keys = t.lazy(items);
    const auto indices =
        t.sink(sorted_order(ranks_by(items, ByShift::rank)), (turn % 2 == 0 ? 5 : n / 20) - n);
    t.run([&](auto& s) { tp::top_k(s, keys, indices, ByShift{}); });
  });
}

}  // namespace
}  // namespace view_test
