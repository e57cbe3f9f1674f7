// A new matrix with sorted rows and one entry per place. Duplicates are summed strictly in input
// order, so every back end gives the same bits. An entry whose sum is zero stays.
#pragma once

#include <teamprim/sparse/checks.hpp>

namespace teamprim {
namespace detail {

// Which sorted entries are the first of their row and column, and how many of those lie before a
// position. Counts are stored for blocks only, since one per entry could be larger than a graph.
struct Heads {
  static constexpr int block = 16;
  LongSpan<bool> flags;
  LongSpan<Index64> before_block;

  TEAMPRIM_DETAIL_FN Index64 count(Index64 first, Index64 end) const {
    int heads = 0;
    if (end - first == block) {
      // With a constant length, the loop takes a few vector instructions.
      std::uint8_t bytes[block];
      memcpy(bytes, flags.data + first, block);
      for (const std::uint8_t byte : bytes) heads += byte;
      return heads;
    }
    for (Index64 i = first; i < end; ++i) heads += flags[i] ? 1 : 0;
    return heads;
  }
  TEAMPRIM_DETAIL_FN Index64 before(Index64 at) const {
    return before_block[at / block] + count(at / block * block, at);
  }
};

template <class Keys>
struct NextDiffers {
  Keys keys;
  TEAMPRIM_DETAIL_FN bool operator()(Index64 i) const { return keys[i] != keys[i + 1]; }
};

struct HeadsOfBlock {
  Heads heads;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    return heads.count(i * Heads::block, lesser(heads.flags.size(), (i + 1) * Heads::block));
  }
};

template <class Offset>
struct ShrinkOffset {
  LongSpan<Offset> offsets;
  Heads heads;
  TEAMPRIM_DETAIL_FN void operator()(Index64 row) const {
    offsets.put(row, heads.before(static_cast<Index64>(offsets[row])));
  }
};

// Sorts temporary entries, gives `result` their sums, and shrinks its offsets to match.
template <class Runner, class Offset, class Entries, class A>
void sort_and_merge(Runner& runner, const LongSpan<Offset>& offsets, const Entries& entries,
                    NewCrs<A>& result) {
  const Index64 count = entries.size();
  if (count > 0) {
    runner.briefly([&] {
      segmented_sort_view(runner, entries,
                          LongSegments<LongSpan<Offset>>{{offsets, count}, runner.site("row_map")},
                          Less{});
    });
  }

  const Heads heads{runner.template take<bool>(count),
                    runner.template take<Index64>(count / Heads::block + 1)};
  const LongSpan<Index64> total = runner.template take<Index64>(1);
  if (count > 1) {
    copy_view(runner, "heads", heads.flags.sub(1, count - 1),
              detail::generated(count - 1, NextDiffers<decltype(entries.keys)>{entries.keys}));
  }
  mark_rows(runner, offsets, heads.flags, One<bool>{});
  scan_view<ScanKind::Exclusive>(runner,
                                 detail::generated(heads.before_block.size(), HeadsOfBlock{heads}),
                                 heads.before_block, Sum{}, Fold<Index64, Sum>(0), total);
  runner.each("offsets", offsets.size(), ShrinkOffset<Offset>{offsets, heads});

  const Entries merged = result.entries(runner, runner.live() ? runner.fetch(total.data) : count);
  sum_flagged_runs(runner, entries, heads.flags, merged);
}

}  // namespace detail

namespace sparse {

template <class Scope, class A, detail::ForViews<Scope> = 0>
auto merge_duplicates(const Scope& s, const A& a) {
  using namespace detail;
  const auto call = view_call(s, "sparse::merge_duplicates");
  auto in = checked_crs_of(call, a);
  NewCrs<typename Owning<A>::type> result;
  call.launch([&](auto& runner) {
    const auto offsets = result.offsets(runner, in.rows());
    auto entries = result.spare_entries(runner, in.entries.size());
    if (in.rows() == 0) clear_view(runner, offsets);
    copy_view(runner, "copy_offsets", offsets, in.offsets);
    runner.each("copy", entries.size(),
                CopyPair<decltype(entries), decltype(in.entries)>{entries, in.entries});
    sort_and_merge(runner, offsets, entries, result);
  });
  return result.finish(columns_of(a));
}

}  // namespace sparse
}  // namespace teamprim
