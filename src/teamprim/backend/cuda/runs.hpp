// What runs need beyond scans and compaction: decoding, and folds that go strictly from the left.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/runs.hpp>
#include <teamprim/backend/cuda/exchange.hpp>
#include <teamprim/backend/cuda/scan.hpp>

namespace teamprim::detail::cuda {

// Where a run starts, and its number among the runs that are not empty.
struct RunStart {
  std::int64_t place;
  int number;
};

struct AddStarts {
  TEAMPRIM_DETAIL_FN RunStart operator()(const RunStart& a, const RunStart& b) const {
    return {a.place + b.place, a.number + b.number};
  }
};

// After the scans' scratch come the number of the tile's first run, and a bit per output, in whole words per thread.
TEAMPRIM_DETAIL_FN constexpr int decode_offset(int threads) { return ceil_div(threads, warp_width) * size_v<RunStart>; }
TEAMPRIM_DETAIL_FN constexpr int decode_bytes(int threads, int items) {
  return decode_offset(threads) + (1 + threads * ceil_div(items, 32)) * size_v<int>;
}

// Decodes one tile of a blocked tile of runs, from output `first` on, and returns the length of all runs. Each run
// sets the bit of its first output, and counting bits finds an output's run, so a long run costs no more than short
// ones.
template <bool WithOffsets, class G, class T, class Length, int I>
TEAMPRIM_DETAIL_FN std::int64_t decode_items(const G& g, const Items<T, I>& values, const Items<Length, I>& lengths,
                                             int runs, std::int64_t first, Items<T, I>& out,
                                             [[maybe_unused]] Items<std::int64_t, I>& offsets) {
  constexpr int words = ceil_div(I, 32);
  unsigned* const first_run = g.template scratch<unsigned>(decode_offset(G::fixed_size));
  unsigned* const heads = first_run + 1;
  each_slot<words>([&](int word) { heads[g.rank() * words + word] = 0; });
  if (g.rank() == 0) *first_run = 0;
  const auto each_run = [&](const auto& f) {
    if (g.rank() * I >= runs) return;
    each_guarded<Blocked, I>(g, runs, [&](int i, int /*at*/) {
      if (const std::int64_t length = run_length(lengths[i]); length > 0) f(i, length);
    });
  };

  RunStart start{0, 0};
  each_run([&](int /*slot*/, std::int64_t length) { start = AddStarts{}(start, RunStart{length, 1}); });
  const RunStart end = scan_value<ScanKind::Exclusive>(g, start, AddStarts{}, Fold<RunStart, AddStarts>({-first, 0}));
  if constexpr (G::one_warp) g.sync();
  Items<int, I> numbers;
  each_slot<I>([&](int i) { numbers[i] = -1; });
  each_run([&](int i, std::int64_t length) {
    if (static_cast<std::uint64_t>(start.place - 1) < G::fixed_size * I - 1U) {
      const auto at = static_cast<unsigned>(start.place);
      fetch_or(heads + at / I * words + at % I / 32, 1U << at % I % 32);
    } else if (start.place <= 0 && start.place + length > 0) {
      *first_run = start.number;
    }
    if constexpr (WithOffsets) offsets[i] = start.place;
    numbers[i] = start.number++;
    start.place += length;
  });
  g.sync();

  Items<unsigned, words> own;
  int run = 0;
  each_slot<words>([&](int word) { run += count_ones(own[word] = heads[g.rank() * words + word]); });
  scan_value<ScanKind::Exclusive>(g, run, Sum{}, Fold<int, Sum>(static_cast<int>(*first_run)));
  if constexpr (G::one_warp) g.sync();
  Items<int, I> run_of;
  each_slot<I>([&](int i) { run_of[i] = run += static_cast<int>(own[i / 32] >> i % 32 & 1U); });

  const auto to = [&](int i) { return numbers[i]; };
  const auto from = [&](int i) { return run_of[i]; };
  out = values;
  route(g, out, end.number, to, from);
  if constexpr (WithOffsets) {
    route(g, offsets, end.number, to, from);
    each_slot<I>([&](int i) { offsets[i] = g.rank() * I + i - offsets[i]; });
  }
  return end.place + first;
}

// Folds each run of a blocked tile from the left, on the thread that holds its head, and flags the slots that then
// hold a result.
template <class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN void fold_runs_in_order(const G& g, Items<T, I>& values, const Items<bool, I>& heads, int count,
                                           const Op& op, Items<bool, I>& results) {
  Items<Segment<T>, I> old;
  fill_items<Blocked>(g, old, count, [&](int i, int /*at*/) { return Segment<T>{values[i], heads[i] ? 1 : 0}; });
  results = {};
  bool open = false;
  each_guarded<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const int previous = larger(i - 1, 0);
    if (open && !heads[i]) {
      values[i] = static_cast<T>(op(values[previous], values[i]));
      results[previous] = false;
    }
    open = open || heads[i];
    results[i] = open;
  });
  int next = (g.rank() + 1) * I;
  each_slice<Segment<T>, I>(g, count, [&](const auto& slice) {
    slice.write(old, BlockOf{g.rank()});
    g.sync();
    for (; open && slice.has(next); ++next) {
      const Segment<T> item = slice[next];
      open = item.heads == 0;
      if (open) values[I - 1] = static_cast<T>(op(values[I - 1], item.value));
    }
  });
}

}  // namespace teamprim::detail::cuda
