// Correct kernels, in which each macro of CMakeLists.txt makes one mistake. Nothing here runs.

#include <teamprim/teamprim.hpp>

// Without support/spaces.hpp, Simt is an execution space that has no back end.
#include <teamprim/sparse/sort_rows.hpp>
#include "support/simt/space.hpp"

// Stands in for a device in a build without one: its memory is not the host's.
struct Remote {
  struct Memory {
    using memory_space = Memory;
  };
  using memory_space = Memory;
  using scratch_memory_space = void;
};

template <>
struct teamprim::detail::BackendOf<Remote> : BackendOf<Kokkos::DefaultHostExecutionSpace> {};

namespace misuse {

namespace tp = teamprim;
using Host = Kokkos::DefaultHostExecutionSpace;
using Ints = Kokkos::View<int*, Kokkos::HostSpace>;

static_assert(tp::is_supported_v<Host> && tp::is_supported_v<Kokkos::DefaultExecutionSpace>);
static_assert(!tp::is_supported_v<support::Simt>);

#if defined(NO_LOAD_TAG)
using Tiles =
    tp::TilePolicy<Host, tp::Shape<128, 4>, tp::Load<long>, tp::Scan<int>, tp::Store<int>>;
#elif defined(NO_SCAN_TAG)
using Tiles =
    tp::TilePolicy<Host, tp::Shape<128, 4>, tp::Load<int>, tp::Reduce<int>, tp::Store<int>>;
#elif defined(TOO_MUCH_SCRATCH)
using Tiles = tp::TilePolicy<Host, tp::Shape<1024, 8>, tp::Load<int>, tp::Scan<int>, tp::Store<int>,
                             tp::Merge<int>>;
#elif defined(TOO_LARGE_A_TILE)
using Tiles =
    tp::TilePolicy<Host, tp::Shape<1024, 513>, tp::Load<int>, tp::Scan<int>, tp::Store<int>>;
#elif defined(UNSUPPORTED_TILES)
using Tiles =
    tp::TilePolicy<support::Simt, tp::Shape<128, 4>, tp::Load<int>, tp::Scan<int>, tp::Store<int>>;
#else
using Tiles = tp::TilePolicy<Host, tp::Shape<128, 4>, tp::Load<int>, tp::Scan<int>, tp::Store<int>>;
#endif

void scan_tile(const Tiles::member_type& member, const Ints& items) {
  const Tiles::team_type team(member);
  auto tile = tp::load(team, items);
  tp::inclusive_scan(team, tile);
  tp::store(team, items, tile);
}

#if defined(UNSUPPORTED_ROWS)
using Rows = Kokkos::TeamPolicy<support::Simt>;
#else
using Rows = Kokkos::TeamPolicy<Host>;
#endif

#if defined(NO_TAG_IN_PLAN)
using RowTag = tp::Scan<int>;
#else
using RowTag = tp::Sort<int>;
#endif

void sort_row(Rows& policy, const Rows::member_type& member, const Ints& row) {
  tp::sort(tp::reserve<RowTag>(policy, row.size()).team(member), row);
}

#if defined(CONST_OUTPUT)
using Output = Kokkos::View<const int*, Kokkos::HostSpace>;
#elif defined(WRONG_RANK)
using Output = Kokkos::View<int**, Kokkos::HostSpace>;
#else
using Output = Ints;
#endif

void scan_view(const Ints& in, const Output& out) { tp::inclusive_scan(Host(), in, out); }

#if defined(CONST_ROW)
using Row = Kokkos::View<const int*, Kokkos::HostSpace>;
#elif defined(ROW_OF_WRONG_RANK)
using Row = Kokkos::View<int**, Kokkos::HostSpace>;
#else
using Row = Ints;
#endif

#if !defined(HOST_VIEW_ON_DEVICE)
using Worker = Host;
#elif defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
using Worker = Kokkos::DefaultExecutionSpace;
#else
using Worker = Remote;
#endif

int sum_row(const tp::Plan<Worker, tp::Reduce<int>>::team_type& team, const Ints& in) {
  return tp::reduce(team, in);
}

void scan_row(const tp::Plan<Host, tp::Scan<int>>::team_type& team, const Ints& in,
              const Row& out) {
  tp::inclusive_scan(team, in, out);
}

#if defined(STD_PAIR_ON_DEVICE)
using Pairs = Kokkos::View<std::pair<double, int>*, Kokkos::CudaSpace>;
void merge_pairs(const Pairs& in, const Pairs& out) { tp::merge(Kokkos::Cuda(), in, in, out); }
#endif

// With the members of Kokkos Kernels' matrices.
struct Matrix {
  struct {
    Ints row_map, entries;
  } graph;
  Ints values;
#if defined(MATRIX_OF_BLOCKS)
  int blockDim() const { return 3; }
#endif
};

void sort_matrix(const Matrix& matrix) { tp::sparse::sort_rows(Host(), matrix); }

}  // namespace misuse
