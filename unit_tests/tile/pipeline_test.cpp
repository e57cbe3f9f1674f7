// Whole kernels as users write them: Views of several tiles, other sources, their own scratch, and
// repeated calls.

#include "tile/harness.hpp"

#include <utility>

namespace tile_test {
namespace {

template <class Exec>
using Small = tp::TilePolicy<Exec, Shape<48, 3>, tp::Load<int>, tp::Scan<int>, tp::Reduce<int>,
                             tp::Store<int, tp::Access::WarpTranspose>, tp::MinBlocks<2>>;
constexpr int small_tile = 48 * 3;

template <class Exec, class In, class Out>
void running_max(const In& in, const Out& out, int count) {
  using Policy = Small<Exec>;
  launch(
      Policy::over(Exec{}, count), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto tile = tp::load(team, in);
        tp::inclusive_scan(team, tile, tp::Max{});
        tp::store(team, out, tile);
      });
}

vector<int> maxima_by_tile(vector<int> items) {
  for (int i = 0; i < size_of(items); ++i) {
    if (i % small_tile != 0) items[i] = std::max(items[i], items[i - 1]);
  }
  return items;
}

TEAMPRIM_TEST_SUITE(TilePipeline, Spaces);

TYPED_TEST(TilePipeline, EachTeamTakesItsTileOfAView) {
  Random random(1);
  for (const int n : {0, 1, small_tile, small_tile + 1, 5 * small_tile - 7}) {
    const auto items = random.items<int>(n);
    const Buffer<TypeParam, int> in(items, n % 2);
    const Buffer<TypeParam, int> out(n, n % 3);
    running_max<TypeParam>(in.view(), out.view(), n);
    EXPECT_TRUE(same_bits(out.to_host(), maxima_by_tile(items))) << n;
  }
}

TEAMPRIM_TEST_SUITE(TileKernels, Backends);

TYPED_TEST(TileKernels, ColumnsOfOneMatrix) {
  using Column = Kokkos::View<int*, Kokkos::LayoutStride, typename TypeParam::memory_space>;
  constexpr int n = 2 * small_tile + 9;
  auto matrix = Random(2).items<int>(3 * n);
  const Buffer<TypeParam, int> buffer(matrix);
  const Kokkos::LayoutStride layout(n, 3);
  running_max<TypeParam>(Column(buffer.data(), layout), Column(buffer.data() + 1, layout), n);
  for (int i = 0; i < n; ++i) {
    matrix[3 * i + 1] =
        i % small_tile == 0 ? matrix[3 * i] : std::max(matrix[3 * i], matrix[3 * i - 2]);
  }
  EXPECT_TRUE(same_bits(buffer.to_host(), matrix));
}

struct Scrambled {
  KOKKOS_FUNCTION int operator()(int i) const { return i * 37 % 1009; }
};

struct AddTo {
  int* totals;
  KOKKOS_FUNCTION void operator()(int i, int item) const { totals[i] += item; }
};

TYPED_TEST(TileKernels, LazySequencesAndSinks) {
  constexpr int n = 2 * small_tile + 9;
  const Buffer<TypeParam, int> totals(vector<int>(n, 0));
  running_max<TypeParam>(tp::generate(n, Scrambled{}), tp::sink(n, AddTo{totals.data()}), n);
  auto expected = positions(n);
  std::transform(expected.begin(), expected.end(), expected.begin(), Scrambled{});
  EXPECT_TRUE(same_bits(totals.to_host(), maxima_by_tile(expected)));
}

struct Backwards {
  using value_type = int;
  int* last;
  KOKKOS_FUNCTION int& operator[](std::ptrdiff_t i) const { return last[-i]; }
};

// One team walks over all tiles, and each total is the next init.
template <class Exec>
void scan_backwards_in_place(const Buffer<Exec, int>& buffer) {
  using Policy = Small<Exec>;
  const int n = buffer.size();
  const Backwards items{buffer.data() + n - 1};
  launch(
      Policy::teams(Exec{}, 1), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        int total = 100;
        for (int first = 0; first < n; first += small_tile) {
          auto tile = tp::load(team, items, first, n - first < small_tile ? n - first : small_tile);
          total = tp::exclusive_scan(team, tile, total);
          tp::store(team, items, first, tile);
        }
      });
}

TYPED_TEST(TileKernels, IteratorsAndChainedScans) {
  auto items = Random(3).between<int>(4 * small_tile + 5, -99, 99);
  const Buffer<TypeParam, int> buffer(items);
  scan_backwards_in_place(buffer);
  int total = 100;
  for (auto x = items.rbegin(); x != items.rend(); ++x) total += std::exchange(*x, total);
  EXPECT_TRUE(same_bits(buffer.to_host(), items));
}

// No barrier of the user's: a load must see what other threads have just stored, and a store must
// wait for their loads.
template <class Exec>
void slide_down(const Buffer<Exec, int>& buffer, int rounds) {
  using Policy = tp::TilePolicy<Exec, Shape<96, 2>, tp::Load<int, tp::Access::Direct>,
                                tp::Store<int, tp::Access::Direct>>;
  int* const items = buffer.data();
  launch(
      Policy::teams(Exec{}, 2), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        const int first = 300 * member.league_rank();
        for (int round = 0; round < rounds; ++round)
          tp::store(team, items, first, tp::load(team, items, first + 70, 192));
      });
}

TYPED_TEST(TileKernels, ALoadSeesTheStoreBeforeIt) {
  auto items = positions(600);
  const Buffer<TypeParam, int> buffer(items);
  slide_down(buffer, 2);
  for (const int first : {0, 0, 300, 300})
    std::copy_n(items.begin() + first + 70, 192, items.begin() + first);
  EXPECT_TRUE(same_bits(buffer.to_host(), items));
}

// Scans ones, then twos. Returns the number of threads that got every total right.
template <class Exec>
long long threads_with_right_totals(int teams) {
  using Policy = tp::TilePolicy<Exec, Shape<64, 1>, tp::Scan<int>>;
  return launch_sum(
      Policy::teams(Exec{}, teams),
      KOKKOS_LAMBDA(const typename Policy::member_type& member, long long& right) {
        const typename Policy::team_type team(member);
        // Only the ranks that share a block on CUDA do the work, which keeps this quick under a
        // race detector.
        const int rank = member.league_rank();
        if (rank % 32768 >= 40) return;
        bool all = true;
        for (int step = 1 + rank; step <= 2 + rank; ++step) {
          auto tile = tp::make_tile(team, 64, [=](int) { return step; });
          all = tp::exclusive_scan(team, tile, 0) == 64 * step && all;
          tile.for_each([&](int i, int item) { all = all && item == i * step; });
        }
        right += all ? 1 : 0;
      });
}

TYPED_TEST(TilePipeline, ScratchIsReusedInsideAReduction) {
  const int threads = is_device<TypeParam> ? 64 : 1;
  EXPECT_EQ(threads_with_right_totals<TypeParam>(32768 + 40), 80 * threads);
}

// The user's scratch is taken on both sides of the team's. Returns how many threads found it
// changed, or a wrong sum.
template <class Exec>
long long clashes_with_own_scratch() {
  using Policy = tp::TilePolicy<Exec, Shape<64, 3>, tp::Exchange<int>, tp::Reduce<int>>;
  using Own = tp::ScratchArray<unsigned char>;
  constexpr int own = 21;
  return launch_sum(
      Policy::teams(Exec{}, 7, 2 * Own::bytes(own)),
      KOKKOS_LAMBDA(const typename Policy::member_type& member, long long& clashes) {
        const Own before(member.team_scratch(0), own);
        const typename Policy::team_type team(member);
        const Own after(team.member().team_scratch(0), own);
        member.team_barrier();
        for (int i = hardware_rank(member); i < own; i += hardware_size(member))
          before[i] = after[i] = 0xEE;
        member.team_barrier();
        const auto tile =
            tp::exchange<Striped>(team, tp::make_tile(team, 99, [](int i) { return i; }));
        bool intact = tp::reduce(team, tile) == 99 * 98 / 2;
        for (int i = 0; i < own; ++i) intact = intact && before[i] == 0xEE && after[i] == 0xEE;
        clashes += intact ? 0 : 1;
      });
}

TYPED_TEST(TilePipeline, OwnScratchBesideTheLibrarys) {
  EXPECT_EQ(clashes_with_own_scratch<TypeParam>(), 0);
}

// Every team works on the same tile. Each writes its scan, then its reduction by key, then its sum.
template <class Exec>
void sum_in_three_ways(const Buffer<Exec, double>& items, const Buffer<Exec, double>& results,
                       int teams) {
  using Policy = tp::TilePolicy<Exec, Shape<160, 3>, tp::Load<double>, tp::Store<double>,
                                tp::Scan<double>, tp::Reduce<double>, tp::ByKey<int, double>>;
  const int n = items.size();
  const double* const in = items.data();
  double* const out = results.data();
  const int stride = results.size() / teams;
  launch(
      Policy::teams(Exec{}, teams), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto tile = tp::load(team, in, 0, n);
        auto scanned = tile;
        auto keys = tp::make_tile(team, n, [](int i) { return i / 100; });
        const double sum = tp::reduce(team, tile);
        tp::inclusive_scan(team, scanned);
        tp::reduce_by_key(team, keys, tile);
        const int first = member.league_rank() * stride;
        tp::store(team, out, first, scanned);
        tp::store(team, out, first + n, tile);
        if (hardware_rank(member) == member.league_rank() % hardware_size(member))
          out[first + stride - 1] = sum;
      });
}

TYPED_TEST(TileKernels, FloatsGiveTheSameBitsEveryTime) {
  constexpr int n = 470;
  constexpr int stride = n + 5 + 1;
  constexpr int teams = 40;
  const auto items = Random(4).items<double>(n);
  const Buffer<TypeParam, double> in(items);
  const Buffer<TypeParam, double> out(teams * stride);
  sum_in_three_ways(in, out, teams);
  const auto results = out.to_host();
  const vector<double> first(results.begin(), results.begin() + stride);
  const double sum = std::accumulate(items.begin(), items.end(), 0.0);
  EXPECT_NEAR(first[n - 1], sum, 1e-4);
  EXPECT_NEAR(std::accumulate(first.begin() + n, first.end() - 1, 0.0), sum, 1e-4);
  EXPECT_NEAR(first.back(), sum, 1e-4);
  for (auto next = results.begin() + stride; next != results.end(); next += stride) {
    ASSERT_TRUE(same_bits(vector<double>(next, next + stride), first));
  }
}

}  // namespace
}  // namespace tile_test
