#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewHistogram, Spaces);
TEAMPRIM_TEST_SUITE(ViewHistogramKinds, Backends);

template <class Exec>
void count_evenly(Trial<Exec>& t, const vector<int>& items, int lo, int hi, int bins) {
  vector<int> expected(static_cast<std::size_t>(bins), 0);
  for (const int item : items) {
    if (item >= lo && item < hi && bins > 0) ++expected[int64_t{item - lo} * bins / (hi - lo)];
  }
  const auto in = t.in(items);
  const auto counts = t.out(expected);
  t.run([&](auto& s) { tp::histogram(s, in, counts, tp::EvenBins(lo, hi)); });
}

TYPED_TEST(ViewHistogram, EvenBinsOfEveryNumber) {
  Trial<TypeParam> t;
  count_evenly(t, {2, 4, 7, 9}, 0, 10, 4);
  count_evenly(t, {40000}, 0, 65536, 65536);
  count_evenly(t, {1, 2}, 0, 10, 0);
  t.each_length([&](int n, int turn) {
    const int bins[] = {256, 7, 1, 4096, 100000, 12001, 33};
    count_evenly(t, Random(n).between<int>(n, -600, 70000), turn % 2 == 0 ? 0 : -500, 65536,
                 bins[turn % 7]);
  });
}

TYPED_TEST(ViewHistogram, LargeInputsSpreadAndInOneBin) {
  Trial<TypeParam> t;
  count_evenly(t, Random(2).between<int>(t.large(), 0, 4095), 0, 4096, 4096);
  count_evenly(t, vector(t.large(), 77), 0, 256, 256);
}

// On a GPU: the most bins that scratch holds, two slices of it, and a cache in which bins collide.
TYPED_TEST(ViewHistogramKinds, LargeInputsOnBothSidesOfASlice) {
  Trial<TypeParam> t;
  auto samples = Random(3).between<int>(64 * 8193, -5, 8200);
  for (const int bins : {8192, 8193}) count_evenly(t, samples, 0, bins, bins);
  samples.resize(20001);
  for (int& sample : samples) sample = sample % 3 != 0 ? sample % 7 * 4096 : sample;
  count_evenly(t, samples, 0, 70000, 70000);
  std::sort(samples.begin(), samples.end());
  count_evenly(t, samples, 0, 70000, 70000);
}

TYPED_TEST(ViewHistogramKinds, EdgesSkipNansAndSamplesOutside) {
  Trial<TypeParam> t;
  const vector<float> limits{-1000, -1, 0, 0, 0.5F, 300, 70000};
  t.few_lengths([&](int n, int) {
    const auto items = Random(n).with_extremes<float>(n);
    vector<int64_t> expected(limits.size() - 1, 0);
    for (const float item : items) {
      if (item >= limits.front() && item < limits.back()) {
        ++expected[std::upper_bound(limits.begin(), limits.end(), item) - limits.begin() - 1];
      }
    }
    const auto in = t.in(items, Stride{2});
    const auto counts = t.out(expected, 0, Stride{3});
    const auto edges = t.in(limits);
    t.run([&](auto& s) { tp::histogram(s, in, counts, tp::Edges(edges)); });
  });

  const auto in = t.in(limits, Stride{2});
  const auto counts = t.in(vector<int64_t>(limits.size()), Stride{3});
  const auto edges = t.in(limits);
  t.refuses("histogram", [&](auto& s) { tp::histogram(s, in, counts, tp::Edges(edges)); });
  const decltype(edges) in_counts(static_cast<float*>(static_cast<void*>(counts.data())),
                                  limits.size() + 1);
  t.refuses("histogram", [&](auto& s) { tp::histogram(s, in, counts, tp::Edges(in_counts)); });
}

struct Third {
  KOKKOS_FUNCTION int operator()(int item) const { return item / 3; }
};

TYPED_TEST(ViewHistogramKinds, WeightsAndAFunctorFromAGeneratorToASink) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const int bins = turn % 2 == 0 ? 50 : 20000;
    const auto items = Random(n).between<int>(n, -30, 4 * bins);
    const auto amounts = Random(n + 1).between<double>(n, -5, 20);
    vector<double> expected(static_cast<std::size_t>(bins), 0);
    for (int i = 0; i < n; ++i) {
      if (items[i] / 3 >= 0 && items[i] / 3 < bins) expected[items[i] / 3] += amounts[i];
    }
    const auto in = t.lazy(items);
    const auto counts = t.sink(expected);
    const auto weights = t.in(amounts);
    t.run([&](auto& s) { tp::histogram(s, in, counts, Third{}, weights); });
  });

  const auto in = t.lazy(positions(3));
  const auto counts = t.sink(vector(2, 0.0));
  const auto weights = t.in(vector(2, 1.0));
  t.refuses("histogram", [&](auto& s) { tp::histogram(s, in, counts, Third{}, weights); });
}

TYPED_TEST(ViewHistogram, RefusesAnEmptyRangeAndOverlappingCounts) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  t.refuses("histogram", [&](auto& s) { tp::histogram(s, a, b, tp::EvenBins(5, 5)); });
  t.refuses("histogram", [&](auto& s) { tp::histogram(s, a, a, tp::EvenBins(0, 5)); });
}

}  // namespace
}  // namespace view_test
