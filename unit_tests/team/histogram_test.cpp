#include "team/harness.hpp"

#include <cstdint>
#include <limits>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamHistogram, Spaces);
TEAMPRIM_TEST_SUITE(TeamHistogramKinds, Backends);

struct Even : Uses<tp::Histogram<int, 65536>> {
  TEAMPRIM_TEST_RUN {
    tp::histogram(s, io.view<const int>(0), io.view<int>(1), tp::EvenBins(0, io.value<int>(2)));
  }
};

Case even(const vector<int>& samples, int bins, int hi) {
  vector<int> counts(static_cast<std::size_t>(bins));
  for (const int x : samples) {
    if (x >= 0 && x < hi && bins > 0) ++counts[std::int64_t{x} * bins / hi];
  }
  return Case(std::to_string(bins) + " bins").in(samples).out(counts).value(hi);
}

TYPED_TEST(TeamHistogram, EvenBinsOverwriteTheCounts) {
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        const int bins[] = {256, 1, 7, 1000, 0};
        return even(random.between<int>(n, -100, 1100), bins[turn % 5],
                    turn % 2 == 0 ? 1024 : 1000);
      },
      {Case("uneven").in(vector{2, 4, 7, 9}).out(vector{1, 1, 1, 1}).value(10)});
  check_both<TypeParam, Even>(cases, all_shapes);
  check_both<TypeParam, Even>(cases, {Sweep::few, 0, 0});
}

TYPED_TEST(TeamHistogram, MoreBinsThanLevel0Holds) {
  const auto cases = [](int) {
    return Cases{even({40000}, 65536, 65536),
                 even(Random(1).between<int>(2000, -9, 66000), 65536, 65536)};
  };
  check_both<TypeParam, Even>(cases, {Sweep::one});
}

struct Weighted : Uses<tp::Histogram<double, 8>> {
  TEAMPRIM_TEST_RUN {
    tp::histogram(s, io.lazy<float>(0), io.strided<double>(1), tp::Edges(io.view<float>(2)),
                  io.view<double>(3));
  }
};

TYPED_TEST(TeamHistogramKinds, EdgesAndWeightsLeaveOutNansAndOutsiders) {
  check_both<TypeParam, Weighted>(each_length([](Random& random, int n, int) {
    const vector<float> edges{-5, -1, 0, 0.5F, 3, 8};
    auto samples = random.between<float>(n, -7, 10);
    const auto weights = random.between<double>(n, -9, 99);
    vector<double> counts(5);
    for (int i = 0; i < n; ++i) {
      if (i % 9 == 4) samples[i] = std::numeric_limits<float>::quiet_NaN();
      if (!(samples[i] >= edges.front() && samples[i] < edges.back())) continue;
      counts[std::upper_bound(edges.begin(), edges.end(), samples[i]) - edges.begin() - 1] +=
          weights[i];
    }
    return Case().in(samples).out(counts).stride(2).in(edges).in(weights);
  }));
}

struct ByFunctor : Uses<tp::Histogram<std::uint16_t, 20>> {
  TEAMPRIM_TEST_RUN {
    tp::histogram(s, io.view<Affine>(0), io.sink<std::uint16_t, std::uint16_t>(1),
                  [](const Affine& item) { return static_cast<int>(item.shift % 25) - 2; });
  }
};

TYPED_TEST(TeamHistogramKinds, AFunctorsBinsIntoASink) {
  check_team<TypeParam, ByFunctor>(each_length([](Random& random, int n, int) {
    const auto samples = random.items<Affine>(n);
    vector<std::uint16_t> counts(25);
    for (const Affine& item : samples) ++counts[item.shift % 25];
    return Case().in(samples).sink(slice(counts, 2, 22));
  }));
}

}  // namespace
}  // namespace team_test
