#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewByKey, Spaces);
TEAMPRIM_TEST_SUITE(ViewByKeyKinds, Backends);

template <class Exec, class... Op>
void sum_runs(Trial<Exec>& t, const vector<int>& names, const vector<double>& items, int turn,
              const Op&... op) {
  const auto totals = segment_totals(items, run_offsets(names), -0.0, std::plus<>{});
  const int runs = size_of(totals);
  const auto keys = t.in(names);
  const auto values = t.in(items);
  const auto keys_out = t.out(run_keys(names), spare_places(turn, runs));
  const auto values_out = t.out(totals, spare_places(turn / 2, runs));
  t.run(int64_t{runs}, [&](auto& s, auto... into) {
    return tp::reduce_by_key(s, keys, values, keys_out, values_out, op..., into...);
  });
}

TYPED_TEST(ViewByKey, SumsOfRunsWriteWhatFits) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    sum_runs(t, runs_for(t.random, n, turn), Random(n).between<double>(n, -99, 99), turn);
  });
}

TYPED_TEST(ViewByKey, LargeInputsNeedLittleMemory) {
  Trial<TypeParam> t;
  const int n = t.large();
  t.within(0.02 * n * (sizeof(int) + sizeof(double)));
  sum_runs(t, Random(2).runs<int>(n, 20), Random(3).between<double>(n, -99, 99), 0);
}

// A GPU has fewer teams than this has tiles, so teams meet tiles with no, few and many heads in
// every order.
TYPED_TEST(ViewByKey, StretchesOfLongAndShortRunsAlternate) {
  Trial<TypeParam> t;
  const int n = t.on_gpu() ? 6000000 : 150000;
  vector<int> names;
  while (size_of(names) < n) {
    const auto stretch = runs_for(t.random, 1 + t.random.below(9000), t.random.below(5));
    names.insert(names.end(), stretch.begin(), stretch.end());
  }
  sum_runs(t, names, t.random.template between<double>(size_of(names), -99, 99), 0);
}

TYPED_TEST(ViewByKeyKinds, InOrderGivesTheBitsOfAPlainLoop) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    sum_runs(t, runs_for(t.random, n, turn + 1), Random(n).items<double>(n), turn,
             tp::InOrder{tp::Sum{}});
  });
}

TYPED_TEST(ViewByKeyKinds, LargeFloatSumsAreRepeatable) {
  Trial<TypeParam> t;
  const int n = t.repeated_length();
  const auto names = Random(4).runs<int>(n, n / 4);
  const auto keys = t.in(names);
  const auto values = t.in(Random(5).items<double>(n));
  const auto keys_out = t.out(run_keys(names));
  const auto values_out = t.open(vector(keys_out.size(), 0.0));
  t.repeat([&](auto& s) { return tp::reduce_by_key(s, keys, values, keys_out, values_out); });
}

TYPED_TEST(ViewByKeyKinds, OperandsKeepTheirOrderFromGeneratorsToSinks) {
  Trial<TypeParam> t;
  const auto compose = [&](const vector<float>& names, int turn) {
    const auto items = Random(turn).items<Affine>(size_of(names));
    const auto totals = segment_totals(items, run_offsets(names), Affine(1, 0), Compose{});
    const auto keys = t.lazy(names);
    const auto values = t.lazy(items);
    const auto keys_out = t.sink(run_keys(names), spare_places(turn, size_of(totals)));
    const auto values_out = t.sink(totals, spare_places(turn, size_of(totals)));
    t.run(int64_t{size_of(totals)}, [&](auto& s, auto... into) {
      return tp::reduce_by_key(s, keys, values, keys_out, values_out, Compose{}, into...);
    });
  };
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  compose({nan, nan, 0.0F, -0.0F}, 0);
  vector<float> zeros(20000, 0.0F);
  zeros[0] = -0.0F;
  compose(zeros, 1);
  t.few_lengths(
      [&](int n, int turn) { compose(converted<float>(runs_for(t.random, n, turn + 1)), turn); });
}

TYPED_TEST(ViewByKey, ScanByKeyApartAndInPlace) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const auto names = runs_for(t.random, n, turn + 1);
    const auto items = Random(n).items<Affine>(n);
    const auto scans =
        segment_scans(items, items, run_offsets(names), true, Affine(1, 0), Compose{});
    const auto keys = t.in(names, Stride{2});
    const auto in = turn % 2 == 0 ? t.in_out(items, scans) : t.in(items);
    const auto out = turn % 2 == 0 ? in : t.out(scans, turn % 3);
    t.run([&](auto& s) { tp::inclusive_scan_by_key(s, keys, in, out, Compose{}); });
  });
}

TYPED_TEST(ViewByKey, RefusesShortAndOverlappingViews) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  const auto x = t.in(vector(10, 1.0));
  const auto y = t.in(vector(10, 2.0));
  t.refuses("reduce_by_key", [&](auto& s) { return tp::reduce_by_key(s, a, part(x, 0, 9), b, y); });
  t.refuses("reduce_by_key", [&](auto& s) { return tp::reduce_by_key(s, a, x, part(a, 0, 9), y); });
  t.refuses("reduce_by_key",
            [&](auto& s) { return tp::reduce_by_key(s, a, x, b, part(x, 1, 10)); });
  t.refuses("unique_by_key_copy",
            [&](auto& s) { return tp::unique_by_key_copy(s, a, x, a, part(x, 0, 9)); });

  const auto keys = t.in(positions(10), Stride{2});
  const auto maps = t.in(Random(6).items<Affine>(11));
  t.refuses("inclusive_scan_by_key", [&](auto& s) {
    tp::inclusive_scan_by_key(s, keys, maps, part(maps, 0, 9), Compose{});
  });
  t.refuses("inclusive_scan_by_key", [&](auto& s) {
    tp::inclusive_scan_by_key(s, keys, maps, part(maps, 1, 11), Compose{});
  });
}

TYPED_TEST(ViewByKeyKinds, ExclusiveScanStartsEachRunFromInit) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const auto names = runs_for(t.random, n, turn + 1);
    const auto items = Random(n).items<Affine>(n);
    const auto scans =
        segment_scans(items, items, run_offsets(names), false, Affine(3, 5), Compose{});
    const auto keys = t.in(names);
    const auto in = turn % 2 == 0 ? t.in_out(items, scans) : t.in(items);
    const auto out = turn % 2 == 0 ? in : t.out(scans, turn % 3);
    t.run([&](auto& s) { tp::exclusive_scan_by_key(s, keys, in, out, Affine(3, 5), Compose{}); });
  });
}

// call(s, keys, values, keys_out, values_out, into...) folds each run as `op` does. By turns the
// keys, the values, both or neither are compacted in place.
template <class Exec, class Op, class Call>
void compact_runs(const Op& op, const Call& call) {
  Trial<Exec> t;
  t.each_length([&](int n, int turn) {
    const auto names = runs_for(t.random, n, turn);
    const auto items = Random(n).between<double>(n, 1, 99);
    const auto totals = segment_totals(items, run_offsets(names), 0.0, op);
    const int runs = size_of(totals);
    const int ways = turn / 2 % 4;
    const auto keys = ways % 2 == 1 ? t.in_out(names, run_keys(names)) : t.in(names);
    const auto values = ways >= 2 ? t.in_out(items, totals) : t.in(items);
    const auto keys_out = ways % 2 == 1 ? keys : t.out(run_keys(names), spare_places(turn, runs));
    const auto values_out = ways >= 2 ? values : t.out(totals, spare_places(turn / 3, runs));
    t.run(int64_t{runs}, [&](auto& s, auto... into) {
      return call(s, keys, values, keys_out, values_out, into...);
    });
  });
}

TYPED_TEST(ViewByKeyKinds, UniqueKeepsTheFirstValueApartAndInPlace) {
  compact_runs<TypeParam>([](double a, double b) { return a == 0 ? b : a; },
                          [](auto&... all) { return tp::unique_by_key_copy(all...); });
}

TYPED_TEST(ViewByKeyKinds, UniqueTakesWideValuesFromGeneratorsToSinks) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto names = runs_for(t.random, n, turn);
    const auto items = Random(n).items<Big>(n);
    auto heads = run_offsets(names);
    heads.pop_back();
    vector<Big> firsts;
    for (const auto head : heads) firsts.push_back(items[head]);
    const int runs = size_of(firsts);
    const auto keys = t.lazy(names);
    const auto values = t.lazy(items);
    const auto keys_out = t.sink(run_keys(names), spare_places(turn, runs));
    const auto values_out = t.sink(firsts, spare_places(turn + 1, runs));
    t.run(int64_t{runs}, [&](auto& s, auto... into) {
      return tp::unique_by_key_copy(s, keys, values, keys_out, values_out, into...);
    });
  });
}

TYPED_TEST(ViewByKeyKinds, RunsAreReducedInPlace) {
  compact_runs<TypeParam>(std::plus<>{}, [](auto&... all) { return tp::reduce_by_key(all...); });
  compact_runs<TypeParam>(
      std::plus<>{}, [](auto& s, auto& a, auto& b, auto& c, auto& d, auto... into) {
        return tp::reduce_by_key(s, a, b, c, d, tp::InOrder{tp::Sum{}}, into...);
      });
}

}  // namespace
}  // namespace view_test
