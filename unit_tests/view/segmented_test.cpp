#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewSegmented, Spaces);
TEAMPRIM_TEST_SUITE(ViewSegmentedKinds, Backends);

template <class Exec>
void sum_segments(Trial<Exec>& t, const vector<double>& items, const vector<int>& starts,
                  double init) {
  const auto in = t.in(items);
  const auto out = t.out(segment_totals(items, starts, init, std::plus<>{}), size_of(starts) % 2);
  const auto offsets = t.in(starts);
  t.run([&](auto& s) { tp::segmented_reduce(s, in, out, offsets, init); });
}

TYPED_TEST(ViewSegmented, SumsOfEveryMix) {
  Trial<TypeParam> t;
  sum_segments(t, {4, 5}, {0, 0, 2, 2}, 0);
  t.each_mix([&](const Segments& mix) {
    sum_segments(t, Random(2).between<double>(mix.items, -99, 99), mix.offsets, 100);
  });
}

TYPED_TEST(ViewSegmentedKinds, OperandsKeepTheirOrderFromGeneratorsToASink) {
  Trial<TypeParam> t;
  t.each_mix([&](const Segments& mix) {
    const auto items = Random(3).items<Affine>(mix.items);
    const auto in = t.lazy(items);
    const auto out = t.sink(segment_totals(items, mix.offsets, Affine(3, 4), Compose{}));
    const auto offsets = t.lazy(converted<std::size_t>(mix.offsets));
    t.run([&](auto& s) { tp::segmented_reduce(s, in, out, offsets, Affine(3, 4), Compose{}); });
  });
}

template <class Exec>
void scan_segments(Trial<Exec>& t, const Segments& mix, bool in_place) {
  const auto items = Random(4).between<int>(mix.items, -999, 999);
  const auto before = in_place ? items : vector(items.size(), -1);
  const auto out =
      t.in_out(before, segment_scans(items, before, mix.offsets, false, 100, std::plus<>{}));
  const auto in = in_place ? out : t.in(items);
  const auto offsets = t.in(mix.offsets);
  t.run([&](auto& s) { tp::segmented_exclusive_scan(s, in, out, offsets, 100); });
}

TYPED_TEST(ViewSegmented, ExclusiveSumsOfEveryMixLeaveTheRestAlone) {
  Trial<TypeParam> t;
  int turn = 0;
  t.each_mix([&](const Segments& mix) { scan_segments(t, mix, turn++ % 4 < 2); });
}

TYPED_TEST(ViewSegmentedKinds, InclusiveScansKeepTheOrderOfOperandsOnStridedViews) {
  Trial<TypeParam> t;
  t.each_mix([&](const Segments& mix) {
    const auto items = Random(5).items<Affine>(mix.items);
    const auto before = Random(6).items<Affine>(mix.items);
    const auto in = t.in(items, Stride{2});
    const auto out =
        t.in_out(before, segment_scans(items, before, mix.offsets, true, Affine(1, 0), Compose{}),
                 Stride{3});
    const auto offsets = t.in(converted<int64_t>(mix.offsets), Stride{2});
    t.run([&](auto& s) { tp::segmented_inclusive_scan(s, in, out, offsets, Compose{}); });
  });
}

TYPED_TEST(ViewSegmented, LargeInputsNeedLittleMemory) {
  Trial<TypeParam> t;
  const Segments mix = uneven_segments(t.large());
  t.within(0.02 * mix.items * sizeof(double));
  sum_segments(t, Random(7).between<double>(mix.items, -99, 99), mix.offsets, 0);
  t.within(0.02 * mix.items * sizeof(int));
  scan_segments(t, mix, true);
}

TYPED_TEST(ViewSegmentedKinds, LargeFloatSumsAreRepeatable) {
  Trial<TypeParam> t;
  const Segments mix = uneven_segments(t.repeated_length());
  const auto in = t.in(Random(8).items<double>(mix.items));
  const auto out = t.open(vector(mix.offsets.size(), 0.0));
  const auto offsets = t.in(mix.offsets);
  t.repeat([&](auto& s) { tp::segmented_reduce(s, in, out, offsets, 0.0); });
}

TYPED_TEST(ViewSegmented, RefusesShortAndOverlappingOutputs) {
  Trial<TypeParam> t;
  const auto offsets = t.in(positions(11));
  const auto a = t.in(positions(11));
  const auto x = t.in(vector(10, 1.0));
  const auto y = t.in(vector(9, 2.0));
  const auto in = part(a, 0, 10);
  t.refuses("segmented_reduce", [&](auto& s) { tp::segmented_reduce(s, x, y, offsets, 0.0); });
  t.refuses("segmented_reduce", [&](auto& s) { tp::segmented_reduce(s, x, x, offsets, 0.0); });
  for (const auto& out : {part(a, 0, 9), part(a, 1, 11), offsets}) {
    t.refuses("segmented_exclusive_scan",
              [&](auto& s) { tp::segmented_exclusive_scan(s, in, out, offsets, 0); });
  }
}

struct NoteVisit {
  int* visits;
  int* ranks;
  KOKKOS_FUNCTION void operator()(int64_t at, int64_t segment, int64_t rank) const {
    Kokkos::atomic_fetch_add(visits + at, static_cast<int>(1 + segment));
    ranks[at] = static_cast<int>(rank);
  }
};

TYPED_TEST(ViewSegmentedKinds, EachPositionIsVisitedOnceWithItsSegmentAndRank) {
  Trial<TypeParam> t;
  t.each_mix([&](const Segments& mix) {
    const vector<int> zeros(mix.items, 0);
    auto visits = zeros;
    auto ranks = zeros;
    for (int segment = 0; segment + 1 < size_of(mix.offsets); ++segment) {
      for (int at = mix.offsets[segment]; at < mix.offsets[segment + 1]; ++at) {
        visits[at] = 1 + segment;
        ranks[at] = at - mix.offsets[segment];
      }
    }
    const auto offsets = t.in(mix.offsets);
    const NoteVisit note{t.in_out(zeros, visits).data(), t.in_out(zeros, ranks).data()};
    t.run([&](auto& s) { tp::for_each_in_segments(s, offsets, note); });
  });
}

}  // namespace
}  // namespace view_test
