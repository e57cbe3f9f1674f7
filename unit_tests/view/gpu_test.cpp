// What only a real GPU can do: lengths above 2^31, a comparison with CUB, a crowded device and a
// full one.

#include <Kokkos_Macros.hpp>

#ifdef KOKKOS_ENABLE_CUDA

#include "view/trial.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <iterator>

namespace view_test {
namespace {

using Cuda = Kokkos::Cuda;
using Counters = Kokkos::View<unsigned long long*, Cuda>;

constexpr int64_t two_to_31 = int64_t{1} << 31;
constexpr int64_t huge_lengths[] = {two_to_31 - 1, two_to_31 + 1, 2 * two_to_31};

struct One {
  KOKKOS_FUNCTION int64_t operator()(int64_t) const { return 1; }
};

/// A sink that expects step * position + first. It counts the wrong items, and the calls at a
/// sample of positions that includes `last`.
struct Expect {
  int64_t first, step, last;
  Counters counters{"wrong and sampled", 2};

  KOKKOS_FUNCTION void operator()(int64_t at, int64_t item) const {
    if (at < 0 || at > last || item != first + step * at)
      Kokkos::atomic_fetch_add(&counters(0), 1ULL);
    if ((last - at) % 1021 == 0) Kokkos::atomic_fetch_add(&counters(1), 1ULL);
  }
  void check() const {
    const auto seen = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counters);
    EXPECT_EQ(seen(0), 0U);
    EXPECT_EQ(static_cast<int64_t>(seen(1)), last / 1021 + 1);
  }
};

TEST(ViewHuge, Reduce) {
  for (const int64_t n : huge_lengths) {
    EXPECT_EQ(tp::reduce(Cuda(), tp::generate(n, One{})), n);
    EXPECT_EQ(tp::reduce(Cuda(), tp::iota(n), tp::Max{}), n - 1);
  }
}

TEST(ViewHuge, ScanToASink) {
  for (const int64_t n : huge_lengths) {
    const Expect expect{1, 1, n - 1};
    tp::inclusive_scan(Cuda(), tp::generate(n, One{}), tp::sink(n, expect));
    expect.check();
  }
}

struct AtLeast {
  int64_t least;
  KOKKOS_FUNCTION bool operator()(int64_t item) const { return item >= least; }
};

TEST(ViewHuge, CopyIf) {
  for (const int64_t n : huge_lengths) {
    for (const int64_t least : {int64_t{0}, n - 5000}) {
      const Expect expect{least, 1, n - least - 1};
      EXPECT_EQ(tp::copy_if(Cuda(), tp::iota(n), tp::sink(n, expect), AtLeast{least}), n - least);
      expect.check();
    }
  }
}

TEST(ViewHuge, SegmentsOfOneItem) {
  const int64_t n = (int64_t{1} << 24) + 1;
  const Expect expect{7, 1, n - 1};
  tp::segmented_reduce(Cuda(), tp::iota(n), tp::sink(n, expect), tp::iota(n + 1), int64_t{7});
  expect.check();
}

/// 2^23 of each byte, scattered, and then five more of 255.
void fill_bytes(const Kokkos::View<std::uint8_t*, Cuda>& keys) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Cuda, Kokkos::IndexType<int64_t>>(0, keys.size()),
      KOKKOS_LAMBDA(int64_t i) {
        keys(i) =
            static_cast<std::uint8_t>(i < 5 ? 255 : ((i - 5) * 2654435761LL & 0x7FFFFFFF) >> 23);
      });
}

int64_t misplaced_bytes(const Kokkos::View<std::uint8_t*, Cuda>& keys) {
  int64_t wrong = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Cuda, Kokkos::IndexType<int64_t>>(0, keys.size()),
      KOKKOS_LAMBDA(int64_t i, int64_t & sum) {
        sum += keys(i) != (i >> 23 > 255 ? 255 : i >> 23) ? 1 : 0;
      },
      wrong);
  return wrong;
}

TEST(ViewHuge, SortOfBytes) {
  const Kokkos::View<std::uint8_t*, Cuda> keys("keys", two_to_31 + 5);
  fill_bytes(keys);
  ASSERT_GT(misplaced_bytes(keys), two_to_31 / 2);
  const tp::Workspace<Cuda> workspace;
  tp::sort(workspace, keys);
  EXPECT_EQ(misplaced_bytes(keys), 0);
  // Under this order they are moved, not counted.
  fill_bytes(keys);
  tp::sort(workspace, keys, tp::Bits{0, 8});
  EXPECT_EQ(misplaced_bytes(keys), 0);
  EXPECT_LE(static_cast<double>(workspace.bytes()), 1.1 * static_cast<double>(keys.size()));
}

TEST(ViewSortBesideCub, LargePairsAgree) {
  Trial<Cuda> t;
  const int n = t.large();
  auto items = Random(1).items<unsigned>(n);
  for (unsigned& item : items) item &= 0xF10F33C7U;
  const Buffer<Cuda, unsigned> cub_keys(items), sorted_keys(items.size());
  const Buffer<Cuda, int> cub_values(positions(n)), sorted_values(items.size());
  std::size_t bytes = 0;
  const auto cub_sort = [&](void* memory) {
    return cub::DeviceRadixSort::SortPairs(memory, bytes, cub_keys.data(), sorted_keys.data(),
                                           cub_values.data(), sorted_values.data(), n);
  };
  ASSERT_EQ(cub_sort(nullptr), cudaSuccess);
  const Buffer<Cuda, char> memory(bytes);
  ASSERT_EQ(cub_sort(memory.data()), cudaSuccess);

  const auto keys = t.in_out(items, sorted_keys.to_host());
  const auto values = t.in_out(positions(n), sorted_values.to_host());
  t.run([&](auto& s) { tp::sort_by_key(s, keys, values); });
}

TEST(ViewCrowded, LargeChainsOfTilesFinishWhileAnotherStreamFillsTheDevice) {
  Trial<Cuda> t;
  const Crowd<Cuda> crowd;
  for (int turn = 0; turn < 6; ++turn) {
    const int n = t.large() / (1 + turn);
    const auto items = t.random.between<int>(n, 0, 699);
    vector<int> sorted = items, odd;
    std::sort(sorted.begin(), sorted.end());
    std::copy_if(items.begin(), items.end(), std::back_inserter(odd), IsOdd{});
    const auto in = t.in(items);
    const auto keys = t.in_out(items, sorted);
    const auto sums = t.out(slice(folds(items, 0), 1, n + 1));
    const auto chosen = t.out(odd);
    const auto count = t.result(int64_t{size_of(odd)});
    for (int round = 0; round < 20; ++round) {
      crowd.gather(t.random);
      tp::sort(t.workspace, keys);
      tp::inclusive_scan(t.workspace, in, sums);
      tp::copy_if(t.workspace, in, chosen, IsOdd{}, tp::into(count));
    }
    t.check();
  }
}

TEST(ViewHuge, ASortOnAFullDeviceThrowsAndWorksOnceThereIsRoom) {
  Trial<Cuda> t;
  if (Cuda().cuda_device_prop().integrated != 0) GTEST_SKIP() << "this GPU's memory is the host's";
  const int n = 1 << 24;
  const auto order = t.random.permutation(n);
  const auto keys = t.in(order);
  vector<std::shared_ptr<void>> ballast;
  for (std::size_t bytes = std::size_t{1} << 36; bytes >= n * sizeof(int) / 4; bytes /= 2) {
    for (void* block = nullptr; cudaMalloc(&block, bytes) == cudaSuccess;)
      ballast.emplace_back(block, cudaFree);
  }
  ASSERT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
  t.fails_to_allocate([&](auto& s) { tp::sort(s, keys); });

  ballast.clear();
  const auto again = t.in_out(order, positions(n));
  t.run([&](auto& s) { tp::sort(s, again); });
}

}  // namespace
}  // namespace view_test

#endif
