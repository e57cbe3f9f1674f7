#include "team/harness.hpp"

#include <cstdint>
#include <limits>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamReduce, Spaces);
TEAMPRIM_TEST_SUITE(TeamReduceKinds, Backends);

struct IntSum : Uses<tp::Reduce<int>> {
  TEAMPRIM_TEST_RUN { io.result<int>(1, tp::reduce(s, io.view<const int>(0))); }
};

TYPED_TEST(TeamReduce, EveryThreadGetsTheSum) {
  const auto cases = each_length([](Random& random, int n, int) {
    const auto in = random.between<int>(n, -999, 999);
    return Case().in(in).result(std::accumulate(in.begin(), in.end(), 0));
  });
  check_both<TypeParam, IntSum>(cases, all_shapes);
  check_both<TypeParam, IntSum>(cases, level0_full);
}

struct Composition : Uses<tp::Reduce<Affine>> {
  TEAMPRIM_TEST_RUN {
    io.result<Affine>(2, tp::reduce(s, io.lazy<Affine>(0), io.value<Affine>(1), Compose{}));
  }
};

TYPED_TEST(TeamReduceKinds, OperandsKeepTheirOrder) {
  const auto cases = each_length(
      [](Random& random, int n, int) {
        const auto in = random.items<Affine>(n);
        const auto init = random.item<Affine>();
        return Case().in(in).value(init).result(
            std::accumulate(in.begin(), in.end(), init, Compose{}));
      },
      {Case("6x + 8").in(vector<Affine>{{3, 0}, {1, 5}}).value(Affine(2, 1)).result(Affine(6, 8))});
  check_both<TypeParam, Composition>(cases, all_shapes);
}

struct FloatExtremes : Uses<tp::Reduce<float>> {
  TEAMPRIM_TEST_RUN {
    io.result<float>(1, tp::reduce(s, io.view<float>(0), tp::Min{}));
    io.result<float>(2, tp::reduce(s, io.view<float>(0), tp::Max{}));
  }
};

TYPED_TEST(TeamReduceKinds, MinAndMaxGiveTheFirstNanAndTheLeftOfATie) {
  static constexpr float inf = std::numeric_limits<float>::infinity();
  static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  check_team<TypeParam, FloatExtremes>(each_length(
      [](Random& random, int n, int turn) {
        if (n == 0) return Case("empty").in(vector<float>{}).result(inf).result(-inf);
        auto in = random.items<float>(n);
        if (turn % 3 == 0) {
          for (float& x : in) x = x < 0 ? -0.0F : 0.0F;
          return Case("zeros").in(in).result(in[0]).result(in[0]);
        }
        if (turn % 3 == 1) {
          for (int i = n / 3; i < n; i += 1 + random.below(9)) in[i] = i == n / 3 ? -nan : nan;
          return Case("NaNs").in(in).result(-nan).result(-nan);
        }
        const auto extremes = std::minmax_element(in.begin(), in.end());
        return Case().in(in).result(*extremes.first).result(*extremes.second);
      },
      {Case("infinities").in(vector{inf, inf}).result(inf).result(inf),
       Case("NaN").in(vector{1.0F, nan, 2.0F}).result(nan).result(nan)}));
}

struct SmallItems : Uses<tp::Reduce<int>, tp::Reduce<std::uint8_t>, tp::Reduce<std::int64_t>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(2, tp::reduce(s, io.view<std::uint8_t>(0)));
    io.result<std::uint8_t>(3, tp::reduce(s, io.view<std::uint8_t>(0), tp::Min{}));
    io.result<int>(4, tp::reduce(s, io.strided<bool>(1)));
    io.result<std::int64_t>(5, tp::reduce(s, tp::iota(io.count(0)), std::int64_t{1} << 33));
  }
};

Case small_items(const vector<std::uint8_t>& bytes, const vector<bool>& flags) {
  const std::int64_t n = size_of(bytes);
  return Case()
      .in(bytes)
      .in(flags)
      .stride(3)
      .result(std::accumulate(bytes.begin(), bytes.end(), 0))
      .result(n == 0 ? std::uint8_t{255} : *std::min_element(bytes.begin(), bytes.end()))
      .result(std::accumulate(flags.begin(), flags.end(), 0))
      .result((std::int64_t{1} << 33) + n * (n - 1) / 2);
}

TYPED_TEST(TeamReduceKinds, NothingIsNarrowed) {
  check_team<TypeParam, SmallItems>(each_length(
      [](Random& random, int n, int) {
        return small_items(random.items<std::uint8_t>(n), random.items<bool>(n));
      },
      {small_items({200, 100}, {true, true}), small_items({255}, {false})}));
}

struct Identities : Uses<tp::Reduce<unsigned>, tp::Reduce<double>> {
  TEAMPRIM_TEST_RUN {
    io.result<unsigned>(2, tp::reduce(s, io.view<unsigned>(0), tp::Min{}));
    io.result<double>(3, tp::reduce(s, io.view<double>(1), tp::Product{}));
  }
};

TYPED_TEST(TeamReduceKinds, IdentitiesAreTheTrueOnes) {
  check_lanes<TypeParam, Identities>([](int) {
    return Cases{
        Case().in(vector{4000000000U}).in(vector{0.5, 3.0, -4.0}).result(4000000000U).result(-6.0),
        Case("empty").in(vector<unsigned>{}).in(vector<double>{}).result(~0U).result(1.0)};
  });
}

}  // namespace
}  // namespace team_test
