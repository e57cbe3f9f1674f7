// What runs need beyond scans and compaction: decoding, and folds that go strictly from the left.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/runs.hpp>
#include <teamprim/backend/cuda/exchange.hpp>
#include <teamprim/backend/cuda/scan.hpp>

namespace teamprim::detail::cuda {

// Decodes one tile of a blocked tile of runs, from output `first` on, and returns the length of all runs. Each run
// marks its first output, and a running maximum spreads the marks, so a long run costs no more than short ones.
template <bool WithOffsets, class G, class T, class Length, int I>
TEAMPRIM_DETAIL_FN std::int64_t decode_items(const G& g, const Items<T, I>& values, const Items<Length, I>& lengths,
                                             int runs, std::int64_t first, Items<T, I>& out,
                                             [[maybe_unused]] Items<std::int64_t, I>& offsets) {
  const int whole = g.size() * I;
  std::int64_t start = 0;
  each_item<Blocked, I>(g, runs, [&](int i, int /*at*/) { start += run_length(lengths[i]); });
  const std::int64_t total = scan_value<ScanKind::Exclusive>(g, start, Sum{}, Fold<std::int64_t, Sum>{});
  const int count = static_cast<int>(clamped<std::int64_t>(total - first, 0, whole));

  Items<int, I> marks;
  Items<int, I> numbers;
  start -= first;
  each_slot<I>([&](int i) {
    const std::int64_t length = g.rank() * I + i < runs ? run_length(lengths[i]) : 0;
    const bool seen = length > 0 && start < whole && start + length > 0;
    marks[i] = seen ? static_cast<int>(larger<std::int64_t>(start, 0)) : -1;
    numbers[i] = g.rank() * I + i;
    if constexpr (WithOffsets) offsets[i] = start;
    start += length;
  });
  Items<int, I> run_of{};
  each_slice<int, I>(g, count, [&](const auto& slice) {
    slice.write(Items<int, I>{}, BlockOf{g.rank()});
    g.sync();
    slice.write(numbers, [&](int i) { return marks[i]; });
    g.sync();
    slice.read(run_of, BlockOf{g.rank()});
  });
  scan_items<ScanKind::Inclusive, Blocked>(g, run_of, count, Max{}, Fold<int, Max>{});

  const auto from = [&](int i) { return run_of[i]; };
  out = values;
  route(g, out, runs, BlockOf{g.rank()}, from);
  if constexpr (WithOffsets) {
    route(g, offsets, runs, BlockOf{g.rank()}, from);
    each_slot<I>([&](int i) { offsets[i] = g.rank() * I + i - offsets[i]; });
  }
  return total;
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
