// How many values a launch has is known only inside it, so the kernels look the answers up in a
// table of folds.

#include "team/harness.hpp"

#include <cstdint>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamValues, Spaces);

constexpr int most_values = 1024;

struct ValueSums : Uses<tp::Reduce<int>, tp::Scan<int>> {
  TEAMPRIM_TEST_RUN {
    const std::uint8_t x = io.data<std::uint8_t>(0)[io.rank];
    const int* const upto = io.data<int>(1);
    const auto inclusive = tp::inclusive_scan_value(s, x);
    const auto exclusive = tp::exclusive_scan_value(s, x, 100);
    io.result<int>(2, tp::reduce_value(s, x) - upto[io.size]);
    io.result<int>(3, inclusive.prefix - upto[io.rank + 1]);
    io.result<int>(4, inclusive.total - upto[io.size]);
    io.result<int>(5, exclusive.prefix - upto[io.rank]);
    io.result<int>(6, exclusive.total - upto[io.size]);
  }
};

TYPED_TEST(TeamValues, SumsOverThreadsAndOverLanes) {
  const auto cases = [](int) {
    Cases all;
    for (int seed = 0; seed < 5; ++seed) {
      const auto x = Random(seed).items<std::uint8_t>(most_values);
      all.push_back(Case()
                        .in(x)
                        .in(folds(x, 0, std::plus<>{}))
                        .result(0)
                        .result(0)
                        .result(0)
                        .result(100)
                        .result(100));
    }
    return all;
  };
  check_both<TypeParam, ValueSums>(cases, all_shapes);
  check_both<TypeParam, ValueSums>(cases, level0_full);
}

struct ValueCompositions : Uses<tp::Reduce<Affine>, tp::Scan<Affine>> {
  TEAMPRIM_TEST_RUN {
    const Affine x = io.data<Affine>(0)[io.rank];
    const Affine* const upto = io.data<Affine>(1);
    const Affine* const seeded = io.data<Affine>(2);
    const auto inclusive = tp::inclusive_scan_value(s, x, Compose{});
    const auto exclusive = tp::exclusive_scan_value(s, x, seeded[0], Compose{});
    io.result<bool>(3, tp::reduce_value(s, x, Compose{}) == upto[io.size]);
    io.result<bool>(4, inclusive.prefix == upto[io.rank + 1] && inclusive.total == upto[io.size]);
    io.result<bool>(5, exclusive.prefix == seeded[io.rank] && exclusive.total == seeded[io.size]);
  }
};

TYPED_TEST(TeamValues, OperandsKeepTheirOrder) {
  const auto cases = [](int) {
    const auto x = Random(1).items<Affine>(most_values);
    Case one =
        Case().in(x).in(folds(x, Affine(1, 0), Compose{})).in(folds(x, Affine(3, 7), Compose{}));
    return Cases(4, one.result(true).result(true).result(true));
  };
  check_both<TypeParam, ValueCompositions>(cases, all_shapes);
}

}  // namespace
}  // namespace team_test
