#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewRunLength, Spaces);
TEAMPRIM_TEST_SUITE(ViewRunLengthKinds, Backends);

template <class Exec>
void encode(Trial<Exec>& t, const vector<float>& items, int turn) {
  auto sizes = run_offsets(items);
  std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
  sizes.erase(sizes.begin());
  const int runs = size_of(sizes);
  const auto in = t.in(items);
  const auto values = t.out(run_keys(items), spare_places(turn / 2, runs));
  const auto lengths = t.out(sizes, spare_places(turn, runs));
  t.run(int64_t{runs}, [&](auto& s, auto... into) {
    return tp::run_length_encode(s, in, values, lengths, into...);
  });
}

TYPED_TEST(ViewRunLength, EncodeWritesWhatFits) {
  Trial<TypeParam> t;
  t.each_length(
      [&](int n, int turn) { encode(t, converted<float>(runs_for(t.random, n, turn + 1)), turn); });
}

TYPED_TEST(ViewRunLength, EncodeComparesWithEqualsAcrossTiles) {
  Trial<TypeParam> t;
  encode(t, {std::numeric_limits<float>::quiet_NaN()}, 0);
  encode(t, {0.0F, -0.0F}, 0);
  for (const int distinct : {1024, 2048, 4096, 8192}) {
    auto items = converted<float>(positions(distinct));
    items.insert(items.end(), 3, -1.0F);
    encode(t, items, 0);
  }
}

TYPED_TEST(ViewRunLength, LargeInputsEncodeInLittleMemory) {
  Trial<TypeParam> t;
  t.within(0.02 * t.large() * sizeof(float));
  encode(t, Random(2).runs<float>(t.large(), 30), 0);
}

template <class T>
vector<T> decoded(const vector<T>& values, const vector<int>& lengths) {
  vector<T> items;
  for (int run = 0; run < size_of(values); ++run)
    items.insert(items.end(), lengths[run], values[run]);
  return items;
}

vector<int> lengths_of(const Segments& segments) {
  vector<int> lengths;
  for (int s = 1; s < size_of(segments.offsets); ++s)
    lengths.push_back(segments.offsets[s] - segments.offsets[s - 1]);
  return lengths;
}

TYPED_TEST(ViewRunLength, DecodeOfEveryMixWritesWhatFits) {
  Trial<TypeParam> t;
  int turn = 0;
  t.each_mix([&](const Segments& segments) {
    const auto sizes = lengths_of(segments);
    const auto names = Random(3).items<int>(size_of(sizes));
    const auto items = decoded(names, sizes);
    const auto values = t.in(names);
    const auto lengths = t.in(sizes);
    const auto out = t.out(items, spare_places(turn++ % 7, size_of(items)));
    t.run(int64_t{size_of(items)}, [&](auto& s, auto... into) {
      return tp::run_length_decode(s, values, lengths, out, into...);
    });
  });
}

TYPED_TEST(ViewRunLength, DecodeCountsPast32Bits) {
  constexpr int most = std::numeric_limits<int>::max();
  Trial<TypeParam> t;
  const auto values = t.in(vector{7, 8, 9});
  const auto lengths = t.in(vector{2, most, most});
  const auto out = t.out(vector{7, 7, 8, 8, 8});
  t.run(int64_t{1} << 32, [&](auto& s, auto... into) {
    return tp::run_length_decode(s, values, lengths, out, into...);
  });
}

TYPED_TEST(ViewRunLengthKinds, DecodeFromGeneratorsToASink) {
  Trial<TypeParam> t;
  const auto sizes = lengths_of(uneven_segments(20000));
  const auto names = Random(5).items<Triple>(size_of(sizes));
  const auto values = t.lazy(names);
  const auto lengths = t.lazy(sizes);
  const auto out = t.sink(decoded(names, sizes), 3);
  t.run(int64_t{20000}, [&](auto& s, auto... into) {
    return tp::run_length_decode(s, values, lengths, out, into...);
  });
}

TYPED_TEST(ViewRunLength, RefusesShortAndOverlappingViews) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  const auto c = t.in(positions(10));
  const auto x = t.in(vector(10, 1.0F));
  t.refuses("run_length_encode", [&](auto& s) { return tp::run_length_encode(s, x, x, a); });
  t.refuses("run_length_decode",
            [&](auto& s) { return tp::run_length_decode(s, a, part(b, 0, 9), c); });
  t.refuses("run_length_decode", [&](auto& s) { return tp::run_length_decode(s, a, b, a); });
  t.refuses("run_length_decode", [&](auto& s) { return tp::run_length_decode(s, a, b, b); });
}

}  // namespace
}  // namespace view_test
