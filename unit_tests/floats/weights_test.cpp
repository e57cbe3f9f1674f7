// A histogram with float weights has the same bits in every run, at every scope.

#include "floats/floats.hpp"

namespace floats_test {
namespace {

TEAMPRIM_TEST_SUITE(FloatWeights, Backends);

// Bin b holds multiples of 2^(60 b - 1074) with up to 53 bits, so a sum in doubles depends on the
// order. The last three bins hold infinities and a NaN.
struct Weighed {
  static constexpr int finite = 30;
  static constexpr int bins = finite + 3;
  vector<int> samples{finite, finite + 1, finite + 1, finite + 2, -1};
  vector<std::uint64_t> weights{Format<double>::infinity | Format<double>::sign,
                                Format<double>::infinity,
                                Format<double>::infinity | Format<double>::sign,
                                Format<double>::nan + 1, Format<double>::nan};
  vector<tp::Exact<double>> sums{finite};

  explicit Weighed(int count) {
    Random random(6);
    while (static_cast<int>(samples.size()) < count) {
      const int bin = 1 + random.below(finite - 1);
      const std::uint64_t field = std::uint64_t{60} * bin + random.below(20);
      samples.push_back(bin);
      weights.push_back(field << 52 | random.bits() >> 12 | (bin % 2) * Format<double>::sign);
      double weight = 0;
      std::memcpy(&weight, &weights.back(), sizeof(weight));
      sums[bin] += weight;
    }
  }

  void check(const vector<std::uint64_t>& totals) const {
    for (int bin = 0; bin < finite; ++bin)
      EXPECT_LE(totals[bin] - bits_of(sums[bin].value()) + 40, 80U) << "in bin " << bin;
    EXPECT_EQ(totals[finite], Format<double>::infinity | Format<double>::sign);
    EXPECT_TRUE(Format<double>::is_nan(totals[finite + 1]) &&
                Format<double>::is_nan(totals[finite + 2]));
  }
};

// With many bins a GPU sorts, and the host has no copies for its threads.
TYPED_TEST(FloatWeights, OfViews) {
  const Weighed given(20000);
  const Buffer<TypeParam, int> samples(given.samples);
  const Floats<TypeParam, double> weights(given.weights);
  for (const int bins : {Weighed::bins, 4096}) {
    const auto totals_with = [&](const auto&... option) {
      const Floats<TypeParam, double> totals(bins);
      tp::histogram(TypeParam(), samples.view(), totals.floats(), tp::EvenBins(0, bins),
                    weights.floats(), option...);
      return totals.to_host();
    };
    const auto first = totals_with();
    given.check(first);
    for (int again = 0; again < 3; ++again) EXPECT_TRUE(same_bits(totals_with(), first));
    given.check(totals_with(tp::AnyOrder{}));
  }
}

// Teams, of which the simulator runs every other backwards.
template <class Exec>
void weigh_in_kernels() {
  using Tag = tp::Histogram<double, Weighed::bins>;
  using Tiles = tp::TilePolicy<Exec, tp::Shape<64, 8>, tp::Load<int>, tp::Load<double>, Tag>;
  constexpr int teams = 4;
  const Weighed given(512);
  const Buffer<Exec, int> memory(given.samples);
  const Floats<Exec, double> bits(given.weights), results(2 * teams * Weighed::bins);
  const auto samples = memory.view();
  const auto weights = bits.floats();
  const auto all = results.floats();
  const tp::EvenBins<int> even(0, Weighed::bins);
  launch(
      Tiles::teams(Exec(), teams), KOKKOS_LAMBDA(const typename Tiles::member_type& member) {
        const typename Tiles::team_type team(member);
        const int first = member.league_rank() * Weighed::bins;
        tp::histogram(team, tp::load(team, samples, 0, 512),
                      Kokkos::subview(all, Kokkos::make_pair(first, first + Weighed::bins)), even,
                      tp::load(team, weights, 0, 512));
      });
  Kokkos::TeamPolicy<Exec> policy(teams, is_device<Exec> ? 40 : std::min(2, Exec().concurrency()));
  const auto plan = tp::reserve<Tag>(policy);
  launch(
      policy, KOKKOS_LAMBDA(const typename Tiles::member_type& member) {
        const int first = (teams + member.league_rank()) * Weighed::bins;
        tp::histogram(plan.team(member), samples,
                      Kokkos::subview(all, Kokkos::make_pair(first, first + Weighed::bins)), even,
                      weights);
      });
  const auto totals = results.to_host();
  const auto of_team = [&](int team) {
    return vector(totals.begin() + team * Weighed::bins,
                  totals.begin() + (team + 1) * Weighed::bins);
  };
  for (const int first : {0, teams}) {
    given.check(of_team(first));
    for (int team = 1; team < teams; ++team)
      EXPECT_TRUE(same_bits(of_team(first + team), of_team(first)));
  }
}

TYPED_TEST(FloatWeights, OfTilesAndRows) { weigh_in_kernels<TypeParam>(); }

}  // namespace
}  // namespace floats_test
