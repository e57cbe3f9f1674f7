// Slips in the tile scope.

#include "slips/arrays.hpp"

namespace slips_test {
namespace {

enum class TileRole { ranks, positions, lengths, edges, weights, stored, flagged };

/// Makes one call on a tile of 0, 1, 2, ... as long as `data`, which has the given role. Returns
/// the first three results.
template <class Exec>
vector<int> tile_results(TileRole role, const vector<int64_t>& data) {
  using Policy = tp::TilePolicy<Exec, tp::Shape<40, 3>, tp::Load<int64_t>, tp::Store<short>,
                                tp::Exchange<short>, tp::RunLength<short>, tp::Select<int64_t>,
                                tp::Histogram<short, 3>>;
  Arrays<Exec> a;
  const auto given = a.of(data);
  const auto out = a.template zeros<short>(Policy::tile_size);
  const auto three = Kokkos::subview(out, std::make_pair(0, 3));
  launch(
      Policy::teams(Exec(), 1), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        const auto numbers = tp::load(team, given);
        auto tile =
            tp::make_tile(team, numbers.size(), [](int i) { return static_cast<short>(i); });
        if (role == TileRole::ranks) tp::scatter(team, tile, numbers);
        if (role == TileRole::positions) tp::gather(team, tile, numbers);
        if (role == TileRole::lengths) (void)tp::run_length_decode(team, tile, numbers, 0, tile);
        if (role <= TileRole::lengths) tp::store(team, out, tile);
        if (role == TileRole::edges) tp::histogram(team, tile, three, tp::Edges(given));
        if (role == TileRole::weights)
          tp::histogram(team, tile, three, tp::EvenBins(0, 300), numbers);
        if (role == TileRole::stored) tp::store(team, out, numbers);
        if (role == TileRole::flagged) (void)tp::store_flagged(team, out, 0, numbers, tile);
      });
  const auto results = items_of(three);
  return {results.begin(), results.end()};
}

TEAMPRIM_TEST_SUITE(TileSlipsDeathTest, Backends);

TYPED_TEST(TileSlipsDeathTest, GoodDataUpToTheLimitPasses) {
  const auto run = tile_results<TypeParam>;
  EXPECT_EQ(run(TileRole::ranks, {2, 0, 1}), (vector{1, 2, 0}));
  EXPECT_EQ(run(TileRole::positions, {2, 2, 1}), (vector{2, 2, 1}));
  EXPECT_EQ(run(TileRole::lengths, {0, 1, most<int64_t> - 1}), (vector{1, 2, 2}));
  EXPECT_EQ(run(TileRole::edges, {0, 1, 1, 9}), (vector{1, 0, 3}));
  EXPECT_EQ(run(TileRole::weights, {40000, -7233}), (vector{32767, 0, 0}));
  EXPECT_EQ(run(TileRole::stored, {32767, -32768}), (vector{32767, -32768, 0}));
  EXPECT_EQ(run(TileRole::flagged, {70000, 5}), (vector{5, 0, 0}));
}

TYPED_TEST(TileSlipsDeathTest, BadDataStops) {
  const auto run = tile_results<TypeParam>;
  EXPECT_STOPS("scatter: ranks has an entry outside the tile", run(TileRole::ranks, {1, 2, 3}));
  EXPECT_STOPS("scatter: ranks has an entry outside the tile",
               run(TileRole::ranks, {0, (int64_t{1} << 32) + 1}));
  EXPECT_STOPS("scatter: ranks names a position twice", run(TileRole::ranks, {0, 0, 3, 3}));
  const auto order = Random(1).permutation(120);
  vector<int64_t> ranks(order.begin(), order.end());
  ranks[119] = ranks[0];
  EXPECT_STOPS("scatter: ranks names a position twice", run(TileRole::ranks, ranks));
  EXPECT_STOPS("gather: positions has an entry outside the tile",
               run(TileRole::positions, {1, 2, 3}));
  EXPECT_STOPS("run_length_decode: lengths has a negative entry",
               run(TileRole::lengths, {2, -1, 2}));
  EXPECT_STOPS("run_length_decode: .* adds up to 2.63",
               run(TileRole::lengths, vector(120, int64_t{1} << 58)));
  EXPECT_STOPS("histogram: the Edges must rise", run(TileRole::edges, {0, 4, 2, 9}));
}

TYPED_TEST(TileSlipsDeathTest, NumbersThatDoNotFitStop) {
  const auto run = tile_results<TypeParam>;
  EXPECT_STOPS("histogram: the integer 32768 in `counts` does not fit",
               run(TileRole::weights, {32767, 1}));
  EXPECT_STOPS("store: the integer 32768 in `tile` does not fit",
               run(TileRole::stored, {1, 32768}));
  EXPECT_STOPS("store_flagged: the integer 70000 in `tile` does not fit",
               run(TileRole::flagged, {1, 70000}));
}

// An item whose sum reads memory, as a handle to a record would.
struct Handle {
  const int* record;
  int sum;
  KOKKOS_FUNCTION Handle operator+(const Handle& other) const {
    return {other.record, sum + other.sum + *other.record};
  }
};

// Each thread writes the records that the thread at the other end of the team reads, with no
// barrier of its own.
template <class Exec>
vector<int> read_what_others_wrote() {
  using Policy = tp::TilePolicy<Exec, tp::Shape<96, 2>, tp::Scan<Handle>, tp::Store<int>>;
  constexpr int size = Policy::tile_size;
  Arrays<Exec> a;
  const auto records = a.template zeros<int>(size);
  const auto out = a.template zeros<int>(2 * size);
  launch(
      Policy::teams(Exec(), 1), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto handles = tp::make_tile(team, size + 0, [&](int i) {
          return Handle{&records(size - 1 - i), 0};
        });
        handles.for_each([&](int i, const Handle& /*own*/) { records(i) = 5; });
        const auto read =
            tp::transform(team, handles, [](const Handle& handle) { return *handle.record; });
        handles.for_each([&](int i, const Handle& /*own*/) { records(i) = 1; });
        tp::inclusive_scan(team, handles);
        handles.for_each([&](int i, const Handle& own) { out(size + i) = own.sum; });
        tp::store(team, out, read);
      });
  return items_of(out);
}

TEAMPRIM_TEST_SUITE(TileUserCode, Backends);

TYPED_TEST(TileUserCode, RunsBetweenBarriersEvenWithoutState) {
  const auto results = read_what_others_wrote<TypeParam>();
  EXPECT_EQ(vector(results.begin(), results.begin() + 192), vector(192, 5));
  EXPECT_EQ(results.back(), 191) << "each of the 191 sums adds a record of 1";
}

struct Mirrored {
  int size;
  KOKKOS_FUNCTION int operator()(int place) const { return size - 1 - place; }
};

// On the host a thread holds the whole tile, and these calls copy it several times.
vector<int> reverse_the_largest_tile(const vector<int>& keys) {
  using Policy =
      tp::TilePolicy<Host, tp::Shape<1024, 512>, tp::Load<int>, tp::Store<int>, tp::Sort<int, int>,
                     tp::Exchange<int>, tp::Scan<int>, tp::RunLength<int>>;
  Arrays<Host> a;
  const auto in = a.of(keys);
  launch(Policy::teams(Host(), 2), [=](const Policy::member_type& member) {
    if (member.league_rank() == 0)
      return;  // the last team runs on another thread's stack, if there is one
    const Policy::team_type team(member);
    auto tile = tp::load(team, in, 0, Policy::tile_size);
    auto copy = tile;
    tp::sort_by_key(team, copy, tile);
    tp::segmented_inclusive_scan(team, tile, tp::run_length_encode(team, copy));
    tp::scatter(team, tile, tp::transform(team, copy, Mirrored{Policy::tile_size}));
    tp::store(team, in, 0, tile);
  });
  return items_of(in);
}

TEST(LargeTile, OfTwoMebibytesRunsOnTheDefaultStack) {
  auto expected = counting(1 << 19);
  std::reverse(expected.begin(), expected.end());
  EXPECT_EQ(reverse_the_largest_tile(Random(2).permutation(1 << 19)), expected);
}

}  // namespace
}  // namespace slips_test
