// top_k itself is tested beside argsort.

#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewTop, Backends);

TYPED_TEST(ViewTop, CopiesTheKeysToo) {
  Trial<TypeParam> t;
  t.few_lengths([&](int n, int turn) {
    const auto keys = keys_for<int>(t.random, n, turn);
    const auto order = sorted_order(rising(keys));
    const int spare = (turn % 3 == 0 ? 600 : 7) - n;
    const auto in = t.in(keys);
    const auto keys_out = t.out(permuted(keys, order), spare);
    const auto indices = t.out(order, spare);
    if (n > 0) {
      t.refuses("top_k_copy",
                [&](auto& s) { tp::top_k_copy(s, in, part(keys_out, 0, 0), indices); });
      t.refuses("top_k_copy", [&](auto& s) { tp::top_k_copy(s, in, indices, indices); });
    }
    t.run([&](auto& s) { tp::top_k_copy(s, in, keys_out, indices); });
  });
}

// The table has a row to spare, and its columns are contiguous.
template <class Exec, class Key>
void top_of_keys(Trial<Exec>& t, const vector<int>& offsets, const vector<Key>& keys, int k) {
  const auto order = sorted_order(rising(keys), offsets);
  const int rows = size_of(offsets);
  const vector<int> before(static_cast<std::size_t>(rows) * k, -1);
  auto after = before;
  for (int row = 0; row + 1 < rows; ++row) {
    for (int place = 0; place < std::min(k, offsets[row + 1] - offsets[row]); ++place)
      after[place * rows + row] = order[offsets[row] + place];
  }
  const auto in = t.in(keys);
  const auto starts = t.in(offsets);
  using Table = Kokkos::View<int**, Kokkos::LayoutLeft, typename Exec::memory_space>;
  const Table table(t.in_out(before, after).data(), rows, k);
  if (rows > 2) {
    t.refuses("segmented_top_k", [&](auto& s) {
      tp::segmented_top_k(s, in, starts, Table(table.data(), rows - 2, k));
    });
  }
  t.run([&](auto& s) { tp::segmented_top_k(s, in, starts, table); });
}

template <class Key = int, class Exec>
void top_of_each(Trial<Exec>& t, const vector<int>& offsets, int items, int k, int turn) {
  top_of_keys(t, offsets, keys_for<Key>(t.random, items, turn), k);
}

// Beside a far key, a tournament's words drop the bits in which these differ.
TYPED_TEST(ViewTop, OfKeysThatShareTheirLeadingBits) {
  Trial<TypeParam> t;
  const int far = std::numeric_limits<int>::max();
  for (const int k : {1, 2, 3})
    top_of_keys(t, {0, 4, 8, 12}, vector{3, 2, 9, far, 2, 3, far, 1, 2, 2, far, 2}, k);
}

TYPED_TEST(ViewTop, OfEachSegmentOnBothSidesOfAPieceAndOfTheLargestSearchedK) {
  Trial<TypeParam> t;
  vector<int> offsets{1500};
  for (const int length : {4095, 0, 4096, 1, 12, 6143, 100, 11, 129, 6144, 0, 4097, 3})
    offsets.push_back(offsets.back() + length);
  int turn = 0;
  for (const int k : {12, 1, 128, 129, 0, 12, 12})
    top_of_each(t, offsets, offsets.back() + 2500, k, turn++);
}

TYPED_TEST(ViewTop, OfShortSegmentsOnBothSidesOfEachTournament) {
  Trial<TypeParam> t;
  vector<int> offsets{1};
  for (const int length : {128, 129, 0, 256, 257, 1, 31, 32, 33, 100})
    offsets.push_back(offsets.back() + length);
  int turn = 0;
  for (const int k : {32, 12, 33, 1, 32, 5, 12, 32, 31, 7, 9, 32}) {
    top_of_each(t, offsets, offsets.back(), k, turn);
    top_of_each<int64_t>(t, offsets, offsets.back(), k, turn++);
  }
}

// The host takes quickselect for this k, with room for 104 keys, and skips it where they rise or
// fall.
TYPED_TEST(ViewTop, OfSegmentsThatRiseFallOrTurn) {
  Trial<TypeParam> t;
  vector<int> offsets{0};
  for (const int length : {104, 0, 105, 39, 168, 169, 41, 1500, 9000})
    offsets.push_back(offsets.back() + length);
  const auto top_of = [&](const auto& key_at) {
    vector<int> keys;
    for (int i = 0; i < offsets.back(); ++i) keys.push_back(key_at(i));
    top_of_keys(t, offsets, keys, 40);
  };
  for (const int step : {1, 0, -1}) {
    top_of([&](int i) { return step * i; });
    top_of([&](int i) { return step * (i / 3); });
    top_of([&](int i) { return step * std::abs(i % 700 - 350); });
  }
  top_of_each(t, offsets, offsets.back(), 40, 0);
}

// The host bounds these by the least keys of 16 groups. Where one group has all small keys, or many
// tie, more pass than it has room for.
TYPED_TEST(ViewTop, OfSegmentsOnBothSidesOfTheGroups) {
  Trial<TypeParam> t;
  vector<int> offsets{0};
  for (const int length : {31, 32, 0, 33, 47, 48, 66, 67, 68, 80, 81, 100, 1200})
    offsets.push_back(offsets.back() + length);
  vector<int> periodic;
  for (int i = 0; i < offsets.back(); ++i) periodic.push_back(i % 16 * 10000 - i);
  for (const int k : {3, 16, 17}) {
    top_of_keys(t, offsets, periodic, k);
    for (int turn = 0; turn < 6; ++turn) {
      top_of_each(t, offsets, offsets.back(), k, turn);
      top_of_each<int64_t>(t, offsets, offsets.back(), k, turn);
    }
  }
}

// So many that a warp takes several, one of which is too long for a tournament.
TYPED_TEST(ViewTop, OfManyShortSegments) {
  Trial<TypeParam> t;
  vector<int> offsets{0};
  for (int i = 0; i < (t.on_gpu() ? 600000 : 34000); ++i)
    offsets.push_back(offsets.back() + (i % 5000 == 1 ? 300 : i % 64 < 4 ? t.random.below(6) : 0));
  top_of_each(t, offsets, offsets.back(), 3, 0);
}

// With many keys, a flag tells whether any segment is long.
TYPED_TEST(ViewTop, OfSegmentsAmongMillionsOfKeys) {
  Trial<TypeParam> t;
  const int items = t.on_gpu() ? 3000000 : 50000;
  top_of_each(t, {5, 90, 300}, items, 12, 1);
  top_of_each(t, {5, 90, items - 7}, items, 12, 0);
}

TYPED_TEST(ViewTop, OfEachSegmentInAnyMixOfLengths) {
  Trial<TypeParam> t;
  int turn = 0;
  for (const Segments& mix : segment_mixes(5000)) top_of_each(t, mix.offsets, mix.items, 3, turn++);
}

}  // namespace
}  // namespace view_test
