#include "team/harness.hpp"

#include <cstdint>
#include <limits>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamByKey, Spaces);
TEAMPRIM_TEST_SUITE(TeamByKeyKinds, Backends);

template <class Key, class T>
struct Runs {
  template <class Op>
  Runs(const vector<Key>& keys, const vector<T>& values, const Op& op) {
    for (int i = 0; i < size_of(keys); ++i) {
      if (i > 0 && keys[i - 1] == keys[i]) {
        totals.back() = op(totals.back(), values[i]);
      } else {
        firsts.push_back(keys[i]);
        totals.push_back(values[i]);
      }
      scanned.push_back(totals.back());
    }
  }

  vector<Key> firsts;
  vector<T> totals, scanned;
};

template <class Key>
vector<Key> run_keys(Random& random, int n, int turn) {
  const int longest[] = {4, 1, 300, 30000};
  return random.runs<Key>(n, longest[turn % 4]);
}

struct ReduceRuns : Uses<tp::ByKey<float, Affine>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(5, tp::reduce_by_key(s, io.view<float>(0), io.view<Affine>(1), io.view<float>(2),
                                        io.sink<Affine>(3), Compose{}));
  }
};

Case reduce_runs(const vector<float>& keys, int turn) {
  const auto values = Random(turn).items<Affine>(size_of(keys));
  const Runs runs(keys, values, Compose{});
  const int count = size_of(runs.firsts);
  Case one = Case().in(keys).in(values).out(runs.firsts, spare_places(turn, count));
  return one.sink(runs.totals, spare_places(turn / 2, count)).result(count);
}

TYPED_TEST(TeamByKey, ReduceKeepsFirstKeysAndOperandOrder) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto cases =
      each_length([](Random& random, int n,
                     int turn) { return reduce_runs(run_keys<float>(random, n, turn), turn); },
                  {reduce_runs({nan}, 0), reduce_runs({0.0F, -0.0F, nan, nan}, 0)});
  check_both<TypeParam, ReduceRuns>(cases, all_shapes);
  check_both<TypeParam, ReduceRuns>(cases, level0_full);
}

struct ScanRuns : Uses<tp::ByKey<int, std::int64_t>> {
  TEAMPRIM_TEST_RUN {
    tp::inclusive_scan_by_key(s, io.lazy<int>(0), io.view<std::int64_t>(1),
                              io.view<std::int64_t>(2));
  }
};

TYPED_TEST(TeamByKey, ScanApartAndInPlace) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const auto keys = run_keys<int>(random, n, turn);
    const auto values = converted<std::int64_t>(random.items<int>(n));
    return Case().in(keys).in_to_out(values, Runs(keys, values, std::plus<>{}).scanned,
                                     turn % 3 == 0);
  });
  check_both<TypeParam, ScanRuns>(cases, all_shapes);
}

struct FloatRuns : Uses<tp::ByKey<int, double>> {
  TEAMPRIM_TEST_RUN {
    const auto keys = io.view<int>(0);
    const auto values = io.view<double>(1);
    io.result<int>(5, tp::reduce_by_key(s, keys, values, io.view<int>(2), io.view<double>(3),
                                        tp::InOrder{tp::Sum{}}));
    (void)tp::reduce_by_key(s, keys, values, io.view<int>(2), io.view<double>(4));
  }
};

TYPED_TEST(TeamByKeyKinds, FloatSumsAreRepeatableAndInOrderOnesExact) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const auto keys = run_keys<int>(random, n, turn);
    const auto values = random.items<double>(n);
    const Runs runs(keys, values, std::plus<>{});
    const int count = size_of(runs.firsts);
    return Case()
        .in(keys)
        .in(values)
        .out(runs.firsts)
        .out(runs.totals, spare_places(turn, count))
        .repeatable(runs.totals)
        .result(count);
  });
  check_both<TypeParam, FloatRuns>(cases, {Sweep::few, -1, tp::level1_limit, 3});
}

struct ScanRunsFromInit : Uses<tp::ByKey<int, Affine>> {
  TEAMPRIM_TEST_RUN {
    tp::exclusive_scan_by_key(s, io.lazy<int>(0), io.view<Affine>(1), io.view<Affine>(2),
                              Affine(3, 5), Compose{});
  }
};

TYPED_TEST(TeamByKeyKinds, ExclusiveScanStartsEachRunFromInit) {
  check_both<TypeParam, ScanRunsFromInit>(each_length([](Random& random, int n, int turn) {
    const auto keys = run_keys<int>(random, n, turn);
    const auto values = random.items<Affine>(n);
    vector<Affine> scans;
    for (int i = 0; i < n; ++i) {
      const bool goes_on = i > 0 && keys[i - 1] == keys[i];
      scans.push_back(goes_on ? Compose{}(scans.back(), values[i - 1]) : Affine(3, 5));
    }
    return Case().in(keys).in_to_out(values, scans, turn % 3 == 0);
  }));
}

// The value says which call to make.
struct CompactRuns : Uses<tp::ByKey<int, double>, tp::Select<int>> {
  TEAMPRIM_TEST_RUN {
    const auto keys = io.view<int>(0);
    const auto keys_out = io.view<int>(1);
    const auto values = io.view<double>(2);
    const auto values_out = io.view<double>(3);
    const int call = io.value<int>(4);
    io.result<int>(5, call == 0   ? tp::unique_by_key_copy(s, keys, values, keys_out, values_out)
                      : call == 1 ? tp::reduce_by_key(s, keys, values, keys_out, values_out)
                                  : tp::reduce_by_key(s, keys, values, keys_out, values_out,
                                                      tp::InOrder{tp::Sum{}}));
  }
};

TYPED_TEST(TeamByKeyKinds, KeysOrValuesOrBothAreCompactedInPlace) {
  for (int call = 0; call < 3; ++call) {
    check_both<TypeParam, CompactRuns>(each_length([=](Random& random, int n, int turn) {
      const auto keys = run_keys<int>(random, n, turn / 3);
      const auto values = call == 2 ? random.items<double>(n) : random.between<double>(n, 1, 99);
      const Runs runs(keys, values, [=](double a, double b) { return call == 0 ? a : a + b; });
      const int count = size_of(runs.firsts);
      const int ways = (turn + call) % 4;
      const auto spare = [&](bool in_place) {
        return in_place ? n - count : spare_places(turn / 4, count);
      };
      return Case()
          .in_to_out(keys, runs.firsts, ways % 2 == 1, spare(ways % 2 == 1))
          .in_to_out(values, runs.totals, ways >= 2, spare(ways >= 2))
          .value(call)
          .result(count);
    }));
  }
}

}  // namespace
}  // namespace team_test
