#include "view/trial.hpp"

#include <iterator>

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewSelect, Spaces);
TEAMPRIM_TEST_SUITE(ViewSelectKinds, Backends);

/// Keeps a percentage of the numbers from 0 to 99, and notices any other.
struct Under {
  int percent;
  int* misused;

  KOKKOS_FUNCTION bool operator()(int item) const {
    if (item < 0 || item > 99999) *misused = 1;
    return item % 100 < percent;
  }
};

vector<int> samples(int count) { return Random(count).between<int>(count, 0, 99999); }

int percent_for(int turn) {
  const int choices[] = {50, 100, 1, 97, 30, 0, 99};
  return choices[turn % 7];
}

vector<int> chosen(const vector<int>& items, int percent, bool passing = true) {
  vector<int> kept;
  std::copy_if(items.begin(), items.end(), std::back_inserter(kept),
               [=](int item) { return (item % 100 < percent) == passing; });
  return kept;
}

template <class Exec>
void copy_some(Trial<Exec>& t, int n, int turn, bool in_place) {
  const auto items = samples(n);
  const auto kept = chosen(items, percent_for(turn));
  const auto in = in_place ? t.in_out(items, kept) : t.in(items);
  const auto out = in_place ? in : t.out(kept, spare_places(turn, size_of(kept)));
  const Under pred{percent_for(turn), t.misused()};
  t.run(int64_t{size_of(kept)},
        [&](auto& s, auto... into) { return tp::copy_if(s, in, out, pred, into...); });
}

TYPED_TEST(ViewSelect, CopyIfWritesWhatFits) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) { copy_some(t, n, turn, false); });
}

TYPED_TEST(ViewSelect, CopyIfInPlace) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) { copy_some(t, n, turn, true); });
}

TYPED_TEST(ViewSelect, CopyFlaggedApartAndInPlace) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const auto items = samples(n);
    vector<int> kept;
    const auto marks = Random(turn).between<char>(n + turn % 2, 0, turn % 4);
    for (int i = 0; i < n; ++i) {
      if (marks[i] != 0) kept.push_back(items[i]);
    }
    const bool in_place = turn % 3 != 0;
    const auto in = in_place ? t.in_out(items, kept) : t.in(items);
    const auto out = in_place ? in : t.out(kept, spare_places(turn, size_of(kept)));
    const auto flags = t.in(marks);
    t.run(int64_t{size_of(kept)},
          [&](auto& s, auto... into) { return tp::copy_flagged(s, in, flags, out, into...); });
  });
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  t.refuses("copy_flagged", [&](auto& s) { return tp::copy_flagged(s, a, part(b, 0, 9), a); });
  t.refuses("copy_flagged", [&](auto& s) { return tp::copy_flagged(s, a, b, b); });
  t.refuses("copy_flagged", [&](auto& s) { return tp::copy_flagged(s, a, b, part(a, 0, 9)); });
}

// Without look-back, a bit for each item, and in place a copy of one round.
template <class Exec>
double most_select_bytes(double input_bytes, bool in_place) {
  if (!is_device<Exec> || tp::detail::gpu::has_team_progress) return 0.02 * input_bytes;
  return 0.04 * input_bytes +
         (in_place ? std::min(input_bytes, std::max(4.2e6, input_bytes / 15)) : 0);
}

TYPED_TEST(ViewSelect, LargeInputsNeedLittleMemory) {
  Trial<TypeParam> t;
  for (const bool in_place : {false, true}) {
    t.within(most_select_bytes<TypeParam>(4.0 * t.large(), in_place));
    copy_some(t, t.large(), in_place ? 3 : 0, in_place);
  }
}

TYPED_TEST(ViewSelect, PartitionCopyFromAGeneratorToASinkAndAStridedView) {
  Trial<TypeParam> t;
  t.each_length([&](int n, int turn) {
    const auto items = samples(n);
    const auto passing = chosen(items, percent_for(turn));
    const auto failing = chosen(items, percent_for(turn), false);
    const auto in = t.lazy(items);
    const auto yes = t.sink(passing, spare_places(turn, size_of(passing)));
    const auto no = t.out(failing, spare_places(turn / 2, size_of(failing)), Stride{2});
    const Under pred{percent_for(turn), t.misused()};
    t.run(int64_t{size_of(passing)},
          [&](auto& s, auto... into) { return tp::partition_copy(s, in, yes, no, pred, into...); });
  });
}

template <class Exec>
void unique(Trial<Exec>& t, const vector<float>& items, int turn) {
  const auto kept = run_keys(items);
  const bool in_place = turn % 3 != 2;
  const auto in = in_place ? t.in_out(items, kept) : t.in(items);
  const auto out = in_place ? in : t.out(kept, spare_places(turn, size_of(kept)));
  t.run(int64_t{size_of(kept)},
        [&](auto& s, auto... into) { return tp::unique_copy(s, in, out, into...); });
}

TYPED_TEST(ViewSelect, UniqueCopyApartAndInPlace) {
  Trial<TypeParam> t;
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  for (const auto& items : {vector{nan}, vector{0.0F, -0.0F}, vector{-0.0F, 0.0F, nan, nan}})
    unique(t, items, 0);
  t.each_length(
      [&](int n, int turn) { unique(t, converted<float>(runs_for(t.random, n, turn)), turn); });
}

// In place, a tile's left neighbour may be overwritten before the tile reads it.
TYPED_TEST(ViewSelect, LargeUniqueCopyInPlaceWithFewDuplicates) {
  Trial<TypeParam> t;
  auto items = converted<float>(positions(t.large()));
  items[1] = items[0];
  for (int edge = 8192; edge + 2 < t.large(); edge *= 2)
    items[edge + 2] = items[edge + 1] = items[edge];
  t.within(most_select_bytes<TypeParam>(4.0 * t.large(), true));
  unique(t, items, 0);
}

struct SameFirstBit {
  KOKKOS_FUNCTION bool operator()(const Big& a, const Big& b) const {
    return a.word[0] % 2 == b.word[0] % 2;
  }
};

TYPED_TEST(ViewSelectKinds, UniqueCopyOf400ByteItemsKeepsTheFirstOfARun) {
  Trial<TypeParam> t;
  const auto items = Random(3).items<Big>(1300);
  vector<Big> kept;
  std::unique_copy(items.begin(), items.end(), std::back_inserter(kept), SameFirstBit{});
  const auto view = t.in_out(items, kept, Stride{2});
  t.run(int64_t{size_of(kept)}, [&](auto& s, auto... into) {
    return tp::unique_copy(s, view, view, SameFirstBit{}, into...);
  });
}

TYPED_TEST(ViewSelect, RefusesOverlappingOutputsAndShortOnesInPlace) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto x = t.in(vector(10, 1.0F));
  const Under pred{50, t.misused()};
  t.refuses("copy_if",
            [&](auto& s) { return tp::copy_if(s, part(a, 0, 9), part(a, 1, 10), pred); });
  t.refuses("copy_if", [&](auto& s) { return tp::copy_if(s, a, part(a, 0, 2), pred); });
  t.refuses("unique_copy", [&](auto& s) { return tp::unique_copy(s, x, part(x, 0, 9)); });
  t.refuses("unique_copy", [&](auto& s) { return tp::unique_copy(s, part(x, 2, 10), x); });
}

TYPED_TEST(ViewSelectKinds, PartitionCopyHasNoInPlaceForm) {
  Trial<TypeParam> t;
  const auto a = t.in(positions(10));
  const auto b = t.in(positions(10));
  const Under pred{50, t.misused()};
  t.refuses("partition_copy", [&](auto& s) { return tp::partition_copy(s, a, a, b, pred); });
  t.refuses("partition_copy", [&](auto& s) { return tp::partition_copy(s, a, b, a, pred); });
  t.refuses("partition_copy", [&](auto& s) { return tp::partition_copy(s, a, b, b, pred); });
}

}  // namespace
}  // namespace view_test
