#include "team/harness.hpp"

#include <cstdint>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamScan, Spaces);
TEAMPRIM_TEST_SUITE(TeamScanKinds, Backends);

struct ExclusiveSum : Uses<tp::Scan<int>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(2, tp::exclusive_scan(s, io.view<const int>(0), io.view<int>(1), 100));
  }
};

TYPED_TEST(TeamScan, ExclusiveSumApartAndInPlace) {
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        const auto in = random.between<int>(n, -999, 999);
        const auto all = folds(in, 100, std::plus<>{});
        return Case().in_to_out(in, slice(all, 0, n), turn % 2 == 0, turn % 3).result(all[n]);
      },
      {Case("total").in(vector{4, 5}).out(vector{100, 104}).result(109)});
  check_both<TypeParam, ExclusiveSum>(cases, all_shapes);
  check_both<TypeParam, ExclusiveSum>(cases, level0_full);
}

struct RunningComposition : Uses<tp::Scan<Affine>> {
  TEAMPRIM_TEST_RUN {
    tp::inclusive_scan(s, io.strided<Affine>(0), io.strided<Affine>(1), Compose{});
  }
};

TYPED_TEST(TeamScanKinds, OperandsKeepTheirOrderOnStridedViews) {
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        const auto in = random.items<Affine>(n);
        const auto out = slice(folds(in, Affine(1, 0), Compose{}), 1, n + 1);
        return turn % 2 == 0 ? Case().in(in).stride(3).out(out).stride(2)
                             : Case().in_out(in, out).stride(3).again(n);
      },
      {Case("6x + 8")
           .in(vector<Affine>{{2, 1}, {3, 0}, {1, 5}})
           .out(vector<Affine>{{2, 1}, {6, 3}, {6, 8}})});
  check_both<TypeParam, RunningComposition>(cases, all_shapes);
}

struct LazyTable : Uses<tp::Scan<int>> {
  TEAMPRIM_TEST_RUN {
    const ModuloThree op{io.misused()};
    io.result<int>(4,
                   tp::inclusive_scan(s, io.lazy<int>(0), io.sink<int>(1), op, io.value<int>(3)));
  }
};

TYPED_TEST(TeamScanKinds, OperatorGeneratorAndSinkSeeRealItemsOnly) {
  check_both<TypeParam, LazyTable>(each_length(
      [](Random& random, int n, int turn) {
        const auto in = random.between<int>(n, 0, 2);
        const auto all = folds(in, turn % 3, [](int a, int b) { return (a + b) % 3; });
        return Case().in(in).sink(slice(all, 1, n + 1), turn % 2).value(turn % 3).result(all[n]);
      },
      {Case("table").in(vector{1, 2, 2}).sink(vector{1, 0, 2}).value(0).result(2)}));
}

struct Widening : Uses<tp::Scan<std::int64_t>> {
  TEAMPRIM_TEST_RUN {
    tp::inclusive_scan(s, io.view<std::uint8_t>(0), io.view<std::int64_t>(1));
    tp::exclusive_scan(s, io.column<std::int64_t>(2, 0), io.column<std::int64_t>(2, 1), 0);
  }
};

Case widening(const vector<std::uint8_t>& bytes, const vector<std::int64_t>& wide) {
  const int n = size_of(bytes);
  const auto sums = [](const auto& items) { return folds(items, std::int64_t{0}, std::plus<>{}); };
  return Case()
      .in(bytes)
      .out(slice(sums(bytes), 1, n + 1))
      .in_out(interleaved(wide, wide), interleaved(wide, sums(wide)));
}

TYPED_TEST(TeamScanKinds, AccumulatesInTheOutputTypeAndBetweenColumns) {
  check_team<TypeParam, Widening>(each_length(
      [](Random& random, int n, int) {
        return widening(random.items<std::uint8_t>(n),
                        converted<std::int64_t>(random.items<std::uint32_t>(n)));
      },
      {widening({200, 100}, {std::int64_t{1} << 33, 1})}));
}

struct Offsets : Uses<tp::Scan<int>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(2, tp::counts_to_offsets(s, io.view<int>(0), io.view<int>(1)));
  }
};

TYPED_TEST(TeamScanKinds, CountsToOffsets) {
  check_both<TypeParam, Offsets>(each_length([](Random& random, int n, int turn) {
    const auto counts = random.between<int>(n, 0, 50);
    const auto offsets = folds(counts, 0, std::plus<>{});
    return Case().in_to_out(counts, offsets, turn % 2 == 0, turn % 3).result(offsets[n]);
  }));
}

struct BigItems : Uses<tp::Scan<Big>> {
  TEAMPRIM_TEST_RUN { tp::inclusive_scan(s, io.view<Big>(0), io.view<Big>(1), AddWords{}); }
};

TYPED_TEST(TeamScanKinds, ItemsOf400Bytes) {
  check_team<TypeParam, BigItems>([](int width) {
    Random random(2);
    const auto in = random.items<Big>(2 * width + 3);
    auto out = in;
    std::partial_sum(in.begin(), in.end(), out.begin(), AddWords{});
    return Cases{Case().in_to_out(in, out, width % 2 == 0)};
  });
}

struct FloatSums : Uses<tp::Scan<double>, tp::Reduce<double>> {
  TEAMPRIM_TEST_RUN {
    tp::inclusive_scan(s, io.view<double>(0), io.view<double>(1));
    const double total = tp::reduce(s, io.view<double>(0));
    if (io.leads) *io.data<double>(2) = total;
  }
};

TYPED_TEST(TeamScanKinds, FloatSumsAreRepeatable) {
  const auto cases = [](int width) {
    const auto in = Random(3).items<double>(50 * width + 1);
    const vector<double> zeros(width + 2, -0.0);
    return Cases{
        Case().in(in).repeatable(in).repeatable(vector{0.0}),
        Case("negative zeros").in(zeros).out(zeros).out(vector{-0.0}),
        Case("halves").in(vector{0.5, 1.0, -4.0}).out(vector{0.5, 1.5, -2.5}).out(vector{-2.5})};
  };
  check_team<TypeParam, FloatSums>(cases, {Sweep::one, -1, tp::level1_limit, 10});
}

}  // namespace
}  // namespace team_test
