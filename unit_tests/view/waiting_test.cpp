// The paths on which a team waits for others. Each test checks the result, and that the simulator
// saw the wait.

#include "support/support.hpp"

#if defined(TEAMPRIM_TEST_SIMULATOR) && !defined(TEAMPRIM_TEST_SYCL)

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>

#include "support/tools.hpp"

namespace waiting_test {
namespace {

using namespace support;
using std::vector;
namespace gpu = tp::detail::gpu;
using tp::detail::Fold;

// A schedule need not make anyone wait, so a test goes on until one has. Most need one or two.
template <class Attempt, class Seen>
void repeat_until(const Seen& seen, const Attempt& attempt) {
  for (int round = 0; round < 100 && !seen() && !testing::Test::HasFailure(); ++round) attempt();
  EXPECT_TRUE(seen() || testing::Test::HasFailure()) << "no schedule took the waiting path";
}

// Calls launch(runner) as a whole-View call does.
template <class Launch>
void with_runner(const Launch& launch) {
  tp::detail::view_call(Simt{}, "test").launch(launch);
}

std::int64_t naps_of_team() { return simt::Block::running().waits().backs_off; }

using Tiles = Interval<int>;

struct LookBackLog {
  int misused = 0;
  int neighbour_waits = 0;
  int group_waits = 0;
  int group_totals = 0;  // that were folded because their group's prefix was not yet there
  vector<Tiles> before;
};

struct JoinTiles {
  LookBackLog* log;

  Tiles operator()(const Tiles& left, const Tiles& right) const {
    if (right.end - right.begin == gpu::widest_warp && gpu::thread_y() == 0) ++log->group_totals;
    return JoinIntervals{&log->misused}(left, right);
  }
};

// A team is one warp and a tile one item, so that many groups of tiles can be resident.
struct LookBackBody : gpu::TeamBody<gpu::widest_warp, 0, gpu::LookBack<Tiles>::kept_bytes> {
  gpu::LookBack<Tiles> look_back;
  LookBackLog* log;

  template <class G>
  void operator()(const G& g, int /*team*/, int /*teams*/) const {
    const int tile = look_back.tile_id(g, kept<char>(g), 0);
    const Fold<Tiles, JoinTiles> seed(Tiles{-1, 0, 0});
    const Tiles before =
        look_back.before(g, kept<char>(g), tile, Tiles{tile, tile + 1, 0}, JoinTiles{log}, seed)
            .value();
    if (g.rank() != 0) return;
    log->before[tile] = before;
    // The first group has no group before it, and a group's first tile has no neighbours.
    if (naps_of_team() > 0 && tile < gpu::widest_warp) ++log->neighbour_waits;
    if (naps_of_team() > 0 && tile % gpu::widest_warp == 0) ++log->group_waits;
  }
};

TEST(Waiting, AChainWaitsForNeighboursAndForEarlierGroups) {
  const int tiles = gpu::widest_warp * (gpu::tuning::look_back_window + 2) + 5;
  const simt::Residency residency(tiles);
  vector<Tiles> expected;
  for (int tile = 0; tile < tiles; ++tile) expected.push_back({-1, tile, tile});
  LookBackLog log;
  repeat_until(
      [&] { return log.neighbour_waits > 0 && log.group_waits > 0 && log.group_totals > 0; },
      [&] {
        log.before.assign(expected.size(), Tiles{});
        with_runner([&](auto& runner) {
          runner.teams("look_back", tiles,
                       LookBackBody{{}, gpu::LookBack<Tiles>(runner, tiles), &log});
        });
        EXPECT_TRUE(same_bits(log.before, expected));
        EXPECT_EQ(log.misused, 0);
      });
}

// Repeats the attempt until a thread has napped in a kernel with this label.
template <class Attempt>
void until_a_nap_in(const char* label, const Attempt& attempt) {
  const Listener for_labels(Listener::For::launches);
  const simt::Journal journal;
  repeat_until([&] { return journal.waits(label).backs_off > 0; }, attempt);
}

TEST(Waiting, AScanOfFloatsHasTheSameBitsUnderEverySchedule) {
  const Buffer<Simt, float> in(Random(1).items<float>(50000)), out(50000);
  {
    const simt::Residency alone(1);
    tp::inclusive_scan(Simt{}, in.view(), out.view());
  }
  const vector<float> expected = out.to_host();
  until_a_nap_in("teamprim::inclusive_scan::scan", [&] {
    const Buffer<Simt, float> again(50000);
    tp::inclusive_scan(Simt{}, in.view(), again.view());
    EXPECT_TRUE(same_bits(again.to_host(), expected));
  });
}

TEST(Waiting, ASelectInPlaceWritesOnlyWhatEarlierTilesHaveRead) {
  const auto items = Random(2).items<int>(50000);
  const auto is_odd = [](int item) { return item % 2 != 0; };
  vector<int> expected;
  std::copy_if(items.begin(), items.end(), std::back_inserter(expected), is_odd);
  until_a_nap_in("teamprim::copy_if::select", [&] {
    const Buffer<Simt, int> data(items);
    const auto count = tp::copy_if(Simt{}, data.view(), data.view(), is_odd);
    vector<int> chosen = data.to_host();
    chosen.resize(static_cast<std::size_t>(count));
    EXPECT_TRUE(same_bits(chosen, expected));
  });
}

TEST(Waiting, ASegmentedScanCarriesASegmentAcrossTiles) {
  const auto items = Random(3).between<int>(25000, 0, 9);
  vector<int> expected(items.size());
  std::partial_sum(items.begin(), items.begin() + 9, expected.begin());
  std::partial_sum(items.begin() + 9, items.end(), expected.begin() + 9);
  const Buffer<Simt, int> in(items), offsets(vector<int>{0, 9, 25000});
  until_a_nap_in("teamprim::segmented_inclusive_scan::segments", [&] {
    const Buffer<Simt, int> out(items.size());
    tp::segmented_inclusive_scan(Simt{}, in.view(), out.view(), offsets.view());
    EXPECT_TRUE(same_bits(out.to_host(), expected));
  });
}

// One digit's count per thread, for a tile that has no keys to move.
template <int Window>
struct DigitChainBody : gpu::TeamBody<32, 0, sizeof(int)> {
  static constexpr int start = 1000;
  gpu::DigitLookBack look_back;
  std::uint64_t* tickets;
  const int* counts;
  int* places;

  template <class G>
  void operator()(const G& g, int /*team*/, int /*teams*/) const {
    const int tile = gpu::next_tile_id(g, tickets, kept<int>(g));
    const int own = tile * threads + g.rank();
    look_back.announce(tile, g.rank(), counts[own]);
    places[own] = static_cast<int>(look_back.place<Window>(tile, g.rank(), counts[own], start));
  }
};

template <int Window>
void check_digit_look_back(bool wide) {
  using Body = DigitChainBody<Window>;
  const int tiles = 24;
  const simt::Residency residency(8);
  const Listener for_labels(Listener::For::launches);
  const simt::Journal journal;
  Random random(4);
  vector<std::uint64_t> records(std::size_t{tiles} * gpu::radix_digits);
  // Each sweep finds the records of the one before.
  int sweeps = 0;
  repeat_until([&] { return sweeps > 2 && journal.waits("teamprim::test::digits").spins > 0; },
               [&] {
                 const auto counts = random.between<int>(tiles * Body::threads, 0, 99);
                 vector<int> places(counts.size()), expected(counts.size(), Body::start);
                 for (std::size_t i = 0; i + Body::threads < counts.size(); ++i) {
                   expected[i + Body::threads] = expected[i] + counts[i];
                 }
                 std::uint64_t tickets = 0;
                 const Body body{
                     {}, {records.data(), wide, sweeps++}, &tickets, counts.data(), places.data()};
                 with_runner([&](auto& runner) { runner.teams("digits", tiles, body); });
                 EXPECT_TRUE(same_bits(places, expected));
               });
}

TEST(Waiting, ADigitChainWaitsWithEveryWindowAndWidthOfRecord) {
  for (const bool wide : {false, true}) {
    check_digit_look_back<1>(wide);
    check_digit_look_back<2>(wide);
    check_digit_look_back<3>(wide);
  }
}

TEST(Waiting, ARadixPassWaitsForTheCountsOfEarlierTiles) {
  const auto items = Random(5).items<std::uint8_t>(80000);
  auto expected = items;
  std::sort(expected.begin(), expected.end());
  const Listener for_labels(Listener::For::launches);
  const simt::Journal journal;
  repeat_until([&] { return journal.waits("teamprim::sort::pass").spins > 0; },
               [&] {
                 const Buffer<Simt, std::uint8_t> keys(items);
                 tp::sort(Simt{}, keys.view(), tp::Bits{0, 8});
                 EXPECT_TRUE(same_bits(keys.to_host(), expected));
               });
}

TEST(Waiting, ARadixPassOverWideKeysWaitsForThePassBefore) {
  auto items = Random(5).items<std::uint64_t>(66000);
  for (std::uint64_t& item : items) item &= 0xFF00FF;
  auto expected = items;
  std::sort(expected.begin(), expected.end());
  until_a_nap_in("teamprim::sort::pass", [&] {
    const Buffer<Simt, std::uint64_t> keys(items);
    tp::sort(Simt{}, keys.view(), tp::Bits{0, 24});
    EXPECT_TRUE(same_bits(keys.to_host(), expected));
  });
}

TEST(Waiting, AListedMergePassWaitsForThePassBefore) {
  const auto items = Random(6).items<int>(9000);
  auto expected = items;
  std::sort(expected.begin(), expected.end());
  const Buffer<Simt, int> offsets(vector<int>{0, 9000});
  until_a_nap_in("teamprim::segmented_sort::merge_passes", [&] {
    const Buffer<Simt, int> keys(items);
    tp::segmented_sort(Simt{}, keys.view(), offsets.view());
    EXPECT_TRUE(same_bits(keys.to_host(), expected));
  });
}

TEST(Waiting, TheTeamThatFinishesAReductionNeedNotBeTheLastToStart) {
  const int n = 5 * gpu::tuning::reduce_least_items<Tiles, false>;
  bool overtaken = false;
  repeat_until([&] { return overtaken; },
               [&] {
                 int misused = 0;
                 const simt::Block* reader = nullptr;  // of the last item that was read
                 const auto item = [&](int i) {
                   reader = &simt::Block::running();
                   return Tiles{i, i + 1, 0};
                 };
                 const auto join = [&](const Tiles& left, const Tiles& right) {
                   if (left.begin < 0 && right.end == n && reader != &simt::Block::running())
                     overtaken = true;
                   return JoinIntervals{&misused}(left, right);
                 };
                 EXPECT_EQ(tp::reduce(Simt{}, tp::generate(n, item), Tiles{-1, 0, 0}, join),
                           (Tiles{-1, n, n}));
                 EXPECT_EQ(misused, 0);
               });
}

// Tile t has t + 1 runs, so few that it is set aside: its team writes their keys after it has read
// another tile.
TEST(Waiting, AReduceByKeyWaitsForTheTilesBeforeOneThatItHolds) {
  const int tile = gpu::RunPairs<int, int, tp::detail::LongSpan<int>>::tile;
  const int tiles = 10;
  const Buffer<Simt, int> ones(vector<int>(std::size_t{tiles} * tile, 1));
  vector<int> heads, lengths;
  for (int t = 0; t < tiles; ++t) {
    for (int run = 0; run <= t; ++run) {
      heads.push_back(t * tile + run);
      lengths.push_back(run < t ? 1 : tile - t);
    }
  }
  const int runs = static_cast<int>(heads.size());

  struct Read {
    int tile;
    std::int64_t backs_off;
  };
  std::map<const simt::Block*, Read> last;
  vector<int> keys;
  bool waited = false;
  const auto key = [&](int i) {
    if (i % tile == 1) last[&simt::Block::running()] = {i / tile, naps_of_team()};
    return std::min(i, i / tile * (tile + 1));
  };
  const auto write = [&](int at, int head) {
    const Read read = last[&simt::Block::running()];
    waited = waited || (read.tile > head / tile && naps_of_team() > read.backs_off);
    keys[at] = head;
  };
  repeat_until([&] { return waited; },
               [&] {
                 keys.assign(heads.size(), -1);
                 const Buffer<Simt, int> sums(heads.size());
                 EXPECT_EQ(tp::reduce_by_key(Simt{}, tp::generate(tiles * tile, key), ones.view(),
                                             tp::sink(runs, write), sums.view()),
                           runs);
                 EXPECT_TRUE(same_bits(keys, heads));
                 EXPECT_TRUE(same_bits(sums.to_host(), lengths));
               });
}

}  // namespace
}  // namespace waiting_test

#endif
