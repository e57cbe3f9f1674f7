// Segmented scans and reductions. The public calls choose between their kernels by the length.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

namespace tuning = tp::detail::gpu::tuning;

vector<int> offsets_of(int first, const vector<int>& lengths) {
  vector<int> offsets{first};
  for (const int length : lengths) offsets.push_back(offsets.back() + length);
  return offsets;
}

// All calls share the workspace, so each finds the counters as the last one left them.
template <class T, class Op>
void check_segments(const tp::Workspace<Device>& s, const vector<int>& offsets, const Op& op,
                    const char* first_step_of_scan = "segments") {
  using namespace tp::detail;
  TRACE_ITEM(T);
  const auto items = Random(3).items<T>(offsets.back() + 2);
  const T init(5);
  vector<T> scanned = items, totals;
  for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
    const auto first = items.begin() + offsets[i];
    const auto end = items.begin() + offsets[i + 1];
    std::partial_sum(first, end, scanned.begin() + offsets[i], op);
    totals.push_back(std::accumulate(first, end, init, op));
  }
  const Array<T> in(items), out(items), by_warps(totals.size()), by_tiles(totals.size());
  const Array<int> cuts(offsets);
  expect_steps({first_step_of_scan},
               [&] { tp::segmented_inclusive_scan(s, in.view(), out.view(), cuts.view(), op); });
  expect_steps({"segments_by_warps"},
               [&] { tp::segmented_reduce(s, in.view(), by_warps.view(), cuts.view(), init, op); });
  expect_steps({"find_segments", "segments"}, [&] {
    view_call(s, "segmented_reduce").launch([&](auto& runner) {
      const LongSegments<LongSpan<int>> segments{{span_of(cuts), in.size()}, runner.site("cuts")};
      gpu::reduce_by_tiles(runner, span_of(in), span_of(by_tiles), segments, op, Fold<T, Op>(init));
    });
  });
  EXPECT_TRUE(same_bits(out.to_host(), scanned));
  EXPECT_TRUE(same_bits(by_warps.to_host(), totals));
  EXPECT_TRUE(same_bits(by_tiles.to_host(), totals));
}

template <class T>
void check_item(const tp::Workspace<Device>& s) {
  const int n = few_tiles<T>;
  check_segments<T>(s, {0, 1, 1, 70, n - 9, n}, Add<T>{});
}

TEST(Kernels, SegmentedScanAndReduce) {
  const tp::Workspace<Device> s;
  check_item<Byte>(s);
  check_item<Int>(s);
  check_item<Long>(s);
  check_item<Wide32>(s);
}

// A look-back ends at a head in its own group of tiles, or else at an earlier group's prefix.
TEST(Kernels, SegmentsStartWithinAndBeforeAGroupOfTiles) {
  constexpr int tile = tp::detail::gpu::SegmentShape<Wide32>::tile;
  const vector<int> lengths{2 * tile + 1, 7, 28 * tile, 37 * tile, tile - 8, 3 * tile};
  check_segments<Wide32>(tp::Workspace<Device>(), offsets_of(0, lengths), AddWords{});
}

TEST(Kernels, SegmentsKeepTheirOrderAcrossLanesWarpsPiecesAndTiles) {
  constexpr int piece = tuning::segment_piece<Affine>;
  const tp::Workspace<Device> s;
  const vector<int> long_ones{2 * piece - 1, 2 * piece, 0, 3 * piece - 1, 1, 9 * piece, 2 * piece};
  for (const int first : {0, 1, piece - 1})
    check_segments<Affine>(s, offsets_of(first, long_ones), Compose{});

  // So many that lanes take them, and that a kernel has to list them for the scan.
  vector<int> lengths = Random(4).between<int>(2 * tuning::segment_warps + 1, 0, 1);
  for (const int length : {32, 33, 2 * piece - 1, 2 * piece}) lengths[length] = length;
  check_segments<Affine>(s, offsets_of(3, lengths), Compose{}, "find_segments");
  lengths.assign(9000, 0);
  lengths[4321] = 5000;
  check_segments<Affine>(s, offsets_of(0, lengths), Compose{}, "find_segments");
}

}  // namespace
}  // namespace kernel_test
