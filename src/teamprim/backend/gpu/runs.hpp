// What runs need beyond scans and compaction: decoding, and folds that go strictly from the left.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/runs.hpp>
#include <teamprim/backend/gpu/exchange.hpp>
#include <teamprim/backend/gpu/scan.hpp>

namespace teamprim::detail::gpu {

// Slot i gets the item at position_of(i). Blocked items are where they are wanted already.
template <class Arrangement, class G, class T, int I, class PositionOf>
TEAMPRIM_DETAIL_FN Items<T, I> redistributed(const G& g, const Items<T, I>& x, int count,
                                             const PositionOf& position_of) {
  if constexpr (std::is_same_v<Arrangement, Blocked> || I == 1) {
    return x;
  } else {
    Items<T, I> own{};
    each_slice<T, I>(g, count, [&](const auto& slice) {
      slice.write(x, own_positions<Arrangement, I>(g));
      g.sync();
      slice.read(own, position_of);
    });
    return own;
  }
}

// Decodes a tile of runs into a blocked tile, from output `first` on, and returns the length of all
// runs. Each run marks its first output with its number, and a running maximum spreads the marks,
// so a long run costs no more than short ones. Lengths that are not blocked pass through scratch
// anyway, and all threads take an equal share of them.
template <bool WithOffsets, class ValuesAt, class LengthsAt, class G, class T, class Length, int I>
TEAMPRIM_DETAIL_FN std::int64_t decode_items(const G& g, const Items<T, I>& values,
                                             const Items<Length, I>& all_lengths, int runs,
                                             std::int64_t first, Items<T, I>& out,
                                             [[maybe_unused]] Items<std::int64_t, I>& offsets) {
  constexpr int tile = G::fixed_size * I;
  const int each = std::is_same_v<LengthsAt, Blocked> ? I : ceil_div(runs, G::fixed_size);
  const auto each_run = [&](const auto& f) {
    each_slot<I>([&](int i) {
      if (i < each) f(i);
    });
  };
  const auto own_run = [&](int i) { return i < each ? g.rank() * each + i : -1; };
  const Items<Length, I> lengths = redistributed<LengthsAt>(g, all_lengths, runs, own_run);
  const int own_runs = runs - g.rank() * each;
  const auto length = [&](int i) {
    return i < own_runs ? static_cast<std::int64_t>(lengths[i]) : 0;
  };

  using Add = LengthSum<Length>;
  std::int64_t start = 0;
  std::int64_t signs = 0;
  if (own_runs > 0) {
    each_run([&](int i) {
      start = Add{}(start, length(i));
      signs |= length(i);
    });
  }
  require_sound_lengths(signs >= 0);
  const std::int64_t total =
      scan_value<ScanKind::Exclusive>(g, start, Add{}, Fold<std::int64_t, Add>{});
  if constexpr (std::is_same_v<Add, CountSum>) require_sound_lengths(total >= 0);
  start -= first;

  using Mark = std::conditional_t<(tile > 0xffff), int, std::uint16_t>;
  Items<Mark, I> marks{};
  each_slice<Mark, I>(g, tile, [&](const auto& slice) {
    slice.write(Items<Mark, I>{}, BlockOf{g.rank()});
    g.sync();
    if (own_runs > 0) {
      // Runs that end before the tile only use up `lead`. Within the tile, an int counts far
      // enough.
      std::int64_t lead = larger<std::int64_t>(-start, 0);
      int at = static_cast<int>(clamped<std::int64_t>(start, 0, tile));
      const auto mark = [&](int i, std::int64_t outputs) {
        if (outputs <= 0) return;
        if (slice.has(at))
          slice.shared.put(at - slice.first, static_cast<Mark>(g.rank() * each + i));
        at += static_cast<int>(lesser<std::int64_t>(outputs, tile));
      };
      if (lead == 0 && own_runs >= each) {
        each_run([&](int i) { mark(i, static_cast<std::int64_t>(lengths[i])); });
      } else {
        each_run([&](int i) {
          mark(i, length(i) - lead);
          lead = larger<std::int64_t>(lead - length(i), 0);
        });
      }
    }
    g.sync();
    slice.read(marks, BlockOf{g.rank()});
  });

  int before = 0;
  each_slot<I>([&](int i) { before = larger<int>(before, marks[i]); });
  scan_value<ScanKind::Exclusive>(g, before, Max{}, Fold<int, Max>(0));
  Items<int, I> run_of;
  each_slot<I>([&](int i) { run_of[i] = before = larger<int>(before, marks[i]); });
  const auto from = [&](int i) { return run_of[i]; };
  out = values;
  route(g, out, runs, own_positions<ValuesAt, I>(g), from);
  if constexpr (WithOffsets) {
    each_run([&](int i) { offsets[i] = (start += length(i)) - length(i); });
    route(g, offsets, runs, own_run, from);
    each_slot<I>([&](int i) { offsets[i] = g.rank() * I + i - offsets[i]; });
  }
  return total;
}

// Folds each run of a blocked tile from the left, on the thread that holds its head, and flags the
// slots that then hold a result.
template <class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN void fold_runs_in_order(const G& g, Items<T, I>& values,
                                           const Items<bool, I>& heads, int count, const Op& op,
                                           Items<bool, I>& results) {
  Items<Segment<T>, I> old;
  fill_items<Blocked>(g, old, count, [&](int i, int /*at*/) {
    return Segment<T>{values[i], heads[i] ? 1 : 0};
  });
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

}  // namespace teamprim::detail::gpu
