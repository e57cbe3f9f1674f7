#include "tile/harness.hpp"

#include <cmath>
#include <limits>

namespace tile_test {
namespace {

template <class Exec, class T>
using View = Kokkos::View<T*, typename Exec::memory_space>;

__extension__ using Exact = __int128;

// The counts start as junk, so these also show that they are overwritten.
template <class Exec, class Sample, int MaxBins, class Arrangement = Blocked>
struct Even : Uses<tp::Histogram<int, MaxBins>, Arranging<Arrangement, Sample>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto samples = io.tile<Sample, Arrangement>(team);
    const Sample* const bounds = io.array<Sample>();
    const int bins = io.value<int>();
    const View<Exec, int> counts(io.destination<int>(bins), bins);
    tp::histogram(team, samples, counts, tp::EvenBins(bounds[0], bounds[1]));
    io.put_value(counts(bins - 1));
  }
};

template <class Sample>
void add_even(Cases& cases, const char* name, const vector<Sample>& samples, Sample lo, Sample hi,
              int bins) {
  vector<int> counts(bins);
  for (const Sample x : samples) {
    if (!(x >= lo && x < hi)) continue;
    // The edges of float samples here are multiples of a quarter.
    const auto exact = [](Sample y) {
      return std::is_integral_v<Sample> ? Exact(y) : Exact(4.0 * static_cast<double>(y));
    };
    ++counts[static_cast<int>((exact(x) - exact(lo)) * bins / (exact(hi) - exact(lo)))];
  }
  Case& one = cases.add(name).in(samples).in(vector<Sample>{lo, hi}).in_value(bins);
  one.out("counts", counts).out_value("last count", counts.back());
}

template <class Sample, int MaxBins>
Cases integers(int tile_size) {
  using Limits = std::numeric_limits<Sample>;
  Cases cases;
  Random random(1);
  add_even<Sample>(cases, "uneven bins", {2, 4, 7, 9}, 0, 10, 4);
  add_even<Sample>(cases, "many bins", {40000}, 0, 65536, MaxBins);
  add_even<Sample>(cases, "one bin for all", vector<Sample>(tile_size, 5), 0, 8, 8);
  for (const int n : lengths(tile_size)) {
    const int bins = 1 + random.below(std::min(MaxBins, 300));
    add_even(cases, "narrow", random.between<Sample>(n, -20, 120), Sample(-7), Sample(100), bins);
    add_even(cases, "whole range", random.with_extremes<Sample>(n), Limits::lowest(), Limits::max(),
             bins);
  }
  return cases;
}

Cases floats(int tile_size) {
  using Limits = std::numeric_limits<float>;
  Cases cases;
  Random random(2);
  add_even<float>(cases, "outside",
                  {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), 10, -0.0F}, 0, 10,
                  4);
  for (const int n : lengths(tile_size)) {
    auto samples = random.between<float>(n, -30, 50);
    for (float& x : samples) x /= 4;
    add_even(cases, "on and between the edges", samples, -5.0F, 10.0F, n % 2 == 0 ? 60 : 7);
    for (float& x : samples) x = std::nextafter(x, x + static_cast<float>(random.below(3) - 1));
    add_even(cases, "next to edges that are exact", samples, 0.0F, 7.5F, n % 2 == 0 ? 30 : 15);
  }
  return cases;
}

// Weighted, first by edges and then by a functor.
template <class Exec, class Count, class Arrangement>
struct Weighted : Uses<tp::Histogram<Count, 40>, Arranging<Arrangement, Count>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto samples = io.tile<int>(team);
    const auto weights = io.tile<Count, Arrangement>(team);
    const int bins = io.count() - 1;
    const View<Exec, const int> edges(io.array<int>(), bins + 1);
    tp::histogram(team, samples, View<Exec, Count>(io.destination<Count>(bins), bins),
                  tp::Edges(edges), weights);
    const auto bin_of = [](int x) { return x - 3; };
    tp::histogram(team, samples, View<Exec, Count>(io.destination<Count>(bins), bins), bin_of,
                  weights);
  }
};

template <class Count>
Cases weighted(int tile_size) {
  Cases cases;
  Random random(3);
  for (const int n : lengths(tile_size)) {
    const auto samples = random.between<int>(n, -5, 90);
    const auto weights = random.between<Count>(n, -1000000000, 1000000000);
    const int bins = n == tile_size ? 40 : 1 + random.below(40);
    vector<int> edges{0};
    for (int i = 0; i < bins; ++i) edges.push_back(edges.back() + 1 + random.below(3));
    vector<Count> by_edges(bins);
    vector<Count> by_functor(bins);
    for (int i = 0; i < n; ++i) {
      const auto bin = std::upper_bound(edges.begin(), edges.end(), samples[i]) - edges.begin() - 1;
      if (bin >= 0 && bin < bins) by_edges[bin] += weights[i];
      if (samples[i] >= 3 && samples[i] - 3 < bins) by_functor[samples[i] - 3] += weights[i];
    }
    cases.add()
        .in(samples)
        .in(weights)
        .in(edges)
        .out("by edges", by_edges)
        .out("by a functor", by_functor);
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileHistogram, Spaces);

TYPED_TEST(TileHistogram, EvenBins) {
  check<TypeParam, Shape<96, 4>, Even<TypeParam, int, 256>>(integers<int, 256>);
}

TYPED_TEST(TileHistogram, EdgesFunctorsAndWeights) {
  check<TypeParam, Shape<48, 3>, Weighted<TypeParam, std::int64_t, Striped>>(
      weighted<std::int64_t>);
}

TEAMPRIM_TEST_SUITE(TileHistogramItems, Backends);

TYPED_TEST(TileHistogramItems, FloatSamplesAndWeights) {
  check<TypeParam, Shape<9, 2, 8>, Even<TypeParam, float, 60, WarpStriped>>(floats);
  check<TypeParam, Shape<1, 5>, Weighted<TypeParam, double, Blocked>>(weighted<double>);
}

TYPED_TEST(TileHistogramItems, MoreBinsThanScratchHolds) {
  check<TypeParam, Shape<1024, 1>, Even<TypeParam, std::int64_t, 65536>>(
      integers<std::int64_t, 65536>);
}

}  // namespace
}  // namespace tile_test
