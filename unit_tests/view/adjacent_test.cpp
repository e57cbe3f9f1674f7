#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewAdjacent, Spaces);
TEAMPRIM_TEST_SUITE(ViewAdjacentKinds, Backends);

TYPED_TEST(ViewAdjacent, Differences) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const auto items = Random(n).between<int>(n, -999, 999);
    auto differences = items;
    std::adjacent_difference(items.begin(), items.end(), differences.begin());
    const auto in = t.in(items);
    const auto out = t.out(differences, turn % 2);
    t.run([&](auto& s) { tp::adjacent_difference(s, in, out); });
  });
}

TYPED_TEST(ViewAdjacentKinds, OperandsKeepTheirOrderFromAGeneratorToASink) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto items = Random(n).items<Affine>(n);
    auto results = items;
    std::adjacent_difference(items.begin(), items.end(), results.begin(), Compose{});
    const auto in = t.lazy(items);
    const auto out = t.sink(results, turn % 2);
    t.run([&](auto& s) { tp::adjacent_difference(s, in, out, Compose{}); });
  });
}

// Enough for a GPU's threads to take several items each.
TYPED_TEST(ViewAdjacentKinds, ALongInput) {
  Trial<TypeParam> t;
  const auto items = Random(1).items<Affine>(280003);
  auto results = items;
  std::adjacent_difference(items.begin(), items.end(), results.begin(), Compose{});
  tp::adjacent_difference(t.workspace, t.in(items), t.out(results, 1), Compose{});
  t.check();
}

TYPED_TEST(ViewAdjacent, RefusesShortAndOverlappingOutputs) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(9));
  t.refuses("adjacent_difference", [&](auto& s) { tp::adjacent_difference(s, a, b); });
  t.refuses("adjacent_difference", [&](auto& s) { tp::adjacent_difference(s, a, a); });
}

}  // namespace
}  // namespace view_test
