#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewSegmentedSort, Spaces);
TEAMPRIM_TEST_SUITE(ViewSegmentedSortKinds, Backends);

template <class Exec>
void sort_segments(Trial<Exec>& t, const vector<int>& items, const vector<int>& starts) {
  const auto keys = t.in_out(items, permuted(items, sorted_order(rising(items), starts)));
  const auto offsets = t.in(starts);
  t.run([&](auto& s) { tp::segmented_sort(s, keys, offsets); });
}

TYPED_TEST(ViewSegmentedSort, KeysOfEveryMixLeaveTheRestAlone) {
  Trial<TypeParam> t;
  const auto keys = t.in_out(vector{9, 9, 5, 4}, vector{9, 9, 4, 5});
  const auto offsets = t.in(vector{2, 4});
  t.run([&](auto& s) { tp::segmented_sort(s, keys, offsets); });
  t.each_mix([&](const Segments& mix) {
    sort_segments(t, Random(2).with_extremes<int>(mix.items), mix.offsets);
  });
}

template <class Exec>
void sort_pairs(Trial<Exec>& t, const vector<float>& items, const vector<int>& starts) {
  const auto order = sorted_order(reversed(rising(items)), starts);
  const auto keys = t.in_out(items, permuted(items, order));
  const auto values =
      t.in_out(converted<int64_t>(positions(size_of(items))), converted<int64_t>(order), Stride{2});
  const auto offsets = t.in(converted<std::size_t>(starts));
  t.run([&](auto& s) { tp::segmented_sort_by_key(s, keys, values, offsets, tp::Greater{}); });
}

TYPED_TEST(ViewSegmentedSortKinds, FloatPairsDescendingAreStableAndKeepTheirBits) {
  Trial<TypeParam> t;
  t.each_mix([&](const Segments& mix) {
    sort_pairs(t, Random(3).with_extremes<float>(mix.items), mix.offsets);
  });
  const Segments mix = uneven_segments(t.medium());
  sort_pairs(t, vector(mix.items, 7.0F), mix.offsets);
  vector<float> crowds;
  for (const int key : t.random.template scattered_bits<int>(mix.items))
    crowds.push_back((key < 0 ? -1.0F : 1.0F) * (1.0F + static_cast<float>(key & 15) * 0x1p-23F));
  sort_pairs(t, crowds, mix.offsets);
}

TYPED_TEST(ViewSegmentedSortKinds, AComparatorIsStableWithValuesOf400Bytes) {
  Trial<TypeParam> t;
  const Segments mix = uneven_segments(20000);
  const auto items = Random(4).items<Affine>(mix.items);
  const auto payload = Random(5).items<Big>(mix.items);
  const auto order = sorted_order(ranks_by(items, ByShift::rank), mix.offsets);
  const auto keys = t.in_out(items, permuted(items, order), Stride{2});
  const auto values = t.in_out(payload, permuted(payload, order));
  const auto offsets = t.lazy(mix.offsets);
  t.within(1.1 * mix.items * (sizeof(Affine) + sizeof(Big)));
  t.run([&](auto& s) { tp::segmented_sort_by_key(s, keys, values, offsets, ByShift{}); });

  const auto three = t.in(slice(items, 0, 3), Stride{2});
  const auto two = t.in(slice(payload, 0, 2));
  const auto all = t.lazy(vector{0, 3});
  t.refuses("segmented_sort_by_key",
            [&](auto& s) { tp::segmented_sort_by_key(s, three, two, all, ByShift{}); });
}

TYPED_TEST(ViewSegmentedSort, LargeInputsNeedOneMoreCopy) {
  Trial<TypeParam> t;
  const Segments mix = uneven_segments(t.large());
  t.within(1.1 * mix.items * sizeof(int));
  sort_segments(t, Random(6).items<int>(mix.items), mix.offsets);
}

TYPED_TEST(ViewSegmentedSort, RefusesOffsetsAmongTheKeys) {
  Trial<TypeParam> t;
  const auto keys = t.in(vector{0, 4, 2, 1});
  t.refuses("segmented_sort", [&](auto& s) { tp::segmented_sort(s, keys, part(keys, 0, 2)); });
}

}  // namespace
}  // namespace view_test
