// Run-length encoding and decoding, and the reduction and scan by key.

#include "tile/harness.hpp"

#include <limits>

#include "tile/fold.hpp"

namespace tile_test {
namespace {

template <class Key>
vector<vector<Key>> key_runs(int tile_size) {
  vector<vector<Key>> sets;
  Random random(1);
  for (const int n : lengths(tile_size)) {
    for (const int longest : {1, 5, 200}) sets.push_back(random.runs<Key>(n, longest));
  }
  sets.emplace_back(tile_size, Key(7));
  if constexpr (std::is_floating_point_v<Key>) {
    const Key nan = std::numeric_limits<Key>::quiet_NaN();
    sets.insert(sets.end(), {{nan}, {nan, nan, 1}, {Key(0), -Key(0)}, {-Key(0), Key(0)}});
    sets.emplace_back(tile_size, Key(0)).front() = -Key(0);
  }
  return sets;
}

template <class Key>
struct Runs {
  explicit Runs(const vector<Key>& keys) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      heads.push_back(i == 0 || !(keys[i - 1] == keys[i]));
      if (heads.back()) firsts.push_back(keys[i]);
    }
  }
  vector<bool> heads;
  vector<Key> firsts;
};

template <class T, class Arrangement = Blocked>
struct Encode : Uses<tp::RunLength<T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto tile = io.tile<T, Arrangement>(team);
    io.put(tp::run_length_encode(team, tile));
    io.put(tile);
  }
};

template <class T>
Cases encoded(int tile_size) {
  Cases cases;
  for (const auto& items : key_runs<T>(tile_size)) {
    const Runs<T> runs(items);
    const auto counts = segment_ends(
        scan_segments(vector<int>(items.size(), 1), runs.heads, std::plus<>{}), runs.heads);
    cases.add().in(items).out("lengths", counts).out("first items", runs.firsts);
  }
  return cases;
}

template <class T, class Arrangement = Blocked, class CountsAt = Blocked>
struct Decode : Uses<tp::RunLength<T>, Arranging<Arrangement, T>, Arranging<CountsAt, int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    const auto values = io.tile<T, Arrangement>(team);
    const auto counts = io.tile<int, CountsAt>(team);
    const auto first = io.value<std::int64_t>();
    auto out = values;
    auto offsets = counts;
    io.put_value(tp::run_length_decode(team, values, counts, first, out, offsets));
    io.put(out);
    io.put(offsets);
    std::remove_const_t<decltype(values)> fresh;
    (void)tp::run_length_decode(team, values, counts, first, fresh);
    io.put(fresh);
  }
};

template <class T>
Cases decoded(int tile_size) {
  Cases cases;
  Random random(2);
  const auto add = [&](const char* name, const vector<int>& counts, std::int64_t first) {
    const auto values = random.items<T>(size_of(counts));
    vector<T> window;
    vector<int> offsets;
    std::int64_t total = 0;
    for (std::size_t run = 0; run < counts.size(); total += counts[run++]) {
      for (auto i = std::max(total, first); i < std::min(total + counts[run], first + tile_size);
           ++i) {
        window.push_back(values[run]);
        offsets.push_back(static_cast<int>(i - total));
      }
    }
    Case& one = cases.add(name).in(values).in(counts).in_value(first).out_value("total", total);
    one.out("items", window).out("offsets in runs", offsets).out("items alone", window);
  };
  for (const int n : lengths(tile_size)) {
    add("mostly empty runs", random.between<int>(n, 0, 1), 0);
    const auto counts = random.between<int>(n, 0, 9);
    add("later window", counts, random.below(5 * n + 1));
  }
  const int most = std::numeric_limits<int>::max();
  add("only empty runs", vector<int>(tile_size), 0);
  add("past the end", {2, 3}, 99);
  add("more than 2^32 items", {most, most, most}, std::int64_t{most} * 2 - 2);
  return cases;
}

template <class Key, class T, class Op, class Arrangement = Blocked>
struct ByKey : Uses<tp::ByKey<Key, T>, Arranging<Arrangement, T>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto keys = io.tile<Key>(team);
    auto values = io.tile<T, Arrangement>(team);
    auto scanned = values;
    if constexpr (std::is_same_v<Op, tp::Sum>) {
      tp::inclusive_scan_by_key(team, keys, scanned);
      io.put_value(tp::reduce_by_key(team, keys, values));
    } else {
      tp::inclusive_scan_by_key(team, keys, scanned, Op{});
      io.put_value(tp::reduce_by_key(team, keys, values, Op{}));
    }
    io.put(keys);
    io.put(values);
    io.put(scanned);
  }
};

// Float sums round, so only a fold from the left gives these bits.
template <class Arrangement>
struct InOrder : Uses<tp::ByKey<int, float>, Arranging<Arrangement, int>> {
  template <class Team>
  KOKKOS_FUNCTION static void run(const Team& team, Io& io) {
    auto keys = io.tile<int, Arrangement>(team);
    auto values = io.tile<float>(team);
    io.put_value(tp::reduce_by_key(team, keys, values, tp::InOrder{tp::Sum{}}));
    io.put(keys);
    io.put(values);
  }
};

template <class Key, class T, class Op, bool WithScan = true>
Cases folded(int tile_size) {
  Cases cases;
  Random random(3);
  for (const auto& keys : key_runs<Key>(tile_size)) {
    const Runs<Key> runs(keys);
    const auto values =
        WithScan ? summable<T>(random, size_of(keys)) : random.items<T>(size_of(keys));
    const auto scanned = scan_segments(values, runs.heads, Op{});
    Case& one = cases.add()
                    .in(keys)
                    .in(values)
                    .out_value("runs", size_of(runs.firsts))
                    .out("keys", runs.firsts);
    one.out("totals", segment_ends(scanned, runs.heads));
    if (WithScan) one.out("scan", scanned);
  }
  return cases;
}

TEAMPRIM_TEST_SUITE(TileRuns, Spaces);

TYPED_TEST(TileRuns, Encode) { check<TypeParam, Shape<96, 4>, Encode<float>>(encoded<float>); }

TYPED_TEST(TileRuns, Decode) {
  check<TypeParam, Shape<96, 4>, Decode<int>>(decoded<int>);
  check<TypeParam, Shape<40, 7>, Decode<int, WarpStriped, Striped>>(decoded<int>);
}

TYPED_TEST(TileRuns, ReduceAndScanByKey) {
  check<TypeParam, Shape<80, 3>, ByKey<float, Affine, Compose>>(folded<float, Affine, Compose>);
}

TEAMPRIM_TEST_SUITE(TileRunsItems, Backends);

TYPED_TEST(TileRunsItems, InOrderFoldsFromTheLeft) {
  check<TypeParam, Shape<160, 3>, InOrder<Striped>>(folded<int, float, tp::Sum, false>);
}

TYPED_TEST(TileRunsItems, OddItemsAndMixedArrangements) {
  check<TypeParam, Shape<130, 1>, Encode<Big>>(encoded<Big>);
  check<TypeParam, Shape<48, 3>, Decode<Tiny, Striped>>(decoded<Tiny>);
  check<TypeParam, Shape<9, 2, 8>, ByKey<Tiny, double, tp::Sum, WarpStriped>>(
      folded<Tiny, double, tp::Sum>);
}

TEST(TileRunsShapes, OnTheDevice) {
  check<Device, Shape<1, 5>, Encode<int, Striped>>(encoded<int>);
  check<Device, Shape<1, 5>, InOrder<Blocked>>(folded<int, float, tp::Sum, false>);
  check<Device, Shape<1024, 1>, Decode<int, Blocked, Striped>>(decoded<int>);
  check<Device, Shape<128, 16>, Decode<Tiny, Striped, WarpStriped>>(decoded<Tiny>);
  check<Device, Shape<1024, 1>, ByKey<int, int, tp::Sum>>(folded<int, int, tp::Sum>);
}

}  // namespace
}  // namespace tile_test
