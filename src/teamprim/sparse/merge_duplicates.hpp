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
  Strip<bool> flags;
  Strip<Index64> before_block;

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
  Strip<Offset> offsets;
  Heads heads;
  TEAMPRIM_DETAIL_FN void operator()(Index64 row) const {
    offsets.put(row, heads.before(static_cast<Index64>(offsets[row])));
  }
};

// Sorts temporary entries, gives `result` their sums, and shrinks its offsets to match.
template <class Runner, class Offset, class Entries, class A>
void sort_and_merge(Runner& run, const Strip<Offset>& offsets, const Entries& entries,
                    NewCrs<A>& result) {
  const Index64 count = entries.size();
  if (count > 0) {
    run.briefly([&] {
      segmented_sort_view(
          run, entries, LongSegments<Strip<Offset>>{{offsets, count}, run.site("row_map")}, Less{});
    });
  }

  const Heads heads{run.template take<bool>(count),
                    run.template take<Index64>(count / Heads::block + 1)};
  const Strip<Index64> total = run.template take<Index64>(1);
  if (count > 1) {
    copy_view(run, "heads", heads.flags.sub(1, count - 1),
              detail::generated(count - 1, NextDiffers<decltype(entries.keys)>{entries.keys}));
  }
  mark_rows(run, offsets, heads.flags, One<bool>{});
  scan_view<ScanKind::Exclusive>(run,
                                 detail::generated(heads.before_block.size(), HeadsOfBlock{heads}),
                                 heads.before_block, Sum{}, Fold<Index64, Sum>(0), total);
  run.each("offsets", offsets.size(), ShrinkOffset<Offset>{offsets, heads});

  const Entries merged = result.entries(run, run.live() ? run.fetch(total.data) : count);
  sum_flagged_runs(run, entries, heads.flags, merged);
}

}  // namespace detail

namespace sparse {

template <class Scope, class A, detail::ForViews<Scope> = 0>
auto merge_duplicates(const Scope& s, const A& a) {
  using namespace detail;
  const auto call = view_call(s, "sparse::merge_duplicates");
  auto in = checked_crs_of(call, a);
  NewCrs<typename Owning<A>::type> result;
  call.run([&](auto& run) {
    const auto offsets = result.offsets(run, in.rows());
    auto entries = result.spare_entries(run, in.entries.size());
    if (in.rows() == 0) clear_view(run, offsets);
    copy_view(run, "copy_offsets", offsets, in.offsets);
    run.each("copy", entries.size(),
             CopyPair<decltype(entries), decltype(in.entries)>{entries, in.entries});
    sort_and_merge(run, offsets, entries, result);
  });
  return result.finish(columns_of(a));
}

}  // namespace sparse
}  // namespace teamprim
