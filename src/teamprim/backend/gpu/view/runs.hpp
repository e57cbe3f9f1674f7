// What runs and segments share: a scan of a blocked tile that starts anew at its heads.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/gpu/adjacent.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>

namespace teamprim::detail::gpu {

template <class T, class G, class In, int I>
TEAMPRIM_DETAIL_FN void load_converted(const G& g, const In& in, Items<T, I>& x) {
  Items<ItemOf<In>, I> items;
  if constexpr (is_span_v<In>) {
    load_items<Access::Vectorize>(g, in, items);
  } else {
    load_direct<Blocked>(g, in, items);
  }
  fill_items<Blocked>(g, x, in.size(), [&](int i, int /*at*/) { return static_cast<T>(items[i]); });
}

template <class T>
struct ScannedRuns {
  int heads_before;
  Segment<T> all;
};

// Calls f(slot, is head, fold before the item, fold with it), where bit i of `heads` marks slot i;
// f may overwrite the slot. Unlinked, the folds start at the tile's first item, and the one before
// that is junk. The tile is not empty. Returns the number of heads in the threads before, and the
// tile's last fold with the number of all its heads.
template <class G, class T, int I, class Op, class Link, class F>
TEAMPRIM_DETAIL_FN ScannedRuns<T> scan_runs_of_tile(const G& g, const Items<T, I>& x,
                                                    unsigned heads, int count, const Op& op,
                                                    const Link& link, const F& f) {
  const unsigned restarts = heads | (std::is_same_v<Link, Unlinked> && g.rank() == 0 ? 1U : 0U);
  const auto step = [&](int i, const T& before) {
    return (restarts >> i & 1U) != 0 ? x[i] : static_cast<T>(op(before, x[i]));
  };
  Items<Segment<T>, 1> own;
  own[0] = {x[0], count_ones(heads)};
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    if (i > 0) own[0].value = step(i, own[0].value);
  });
  const auto all = scan_chunks<ScanKind::Exclusive, 1, Slots::Guarded>(
      g, own, 1, ceil_div(count, I), Segmented<Op>{op}, Fold<Segment<T>, Segmented<Op>>{}, 1, link);

  T fold = own[0].value;
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    const T before = fold;
    fold = step(i, before);
    f(i, (heads >> i & 1U) != 0, before, fold);
  });
  return {own[0].heads, all.value()};
}

// The same as one tile of a whole scan, which leaves its results in x.
template <ScanKind Kind, class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN void scan_linked_runs(const G& g, Items<T, I>& x, unsigned heads, int count,
                                         const Op& op, const Fold<T, Op>& seed,
                                         const Prefixes<Segment<T, bool>>& prefixes, char* kept,
                                         int number) {
  scan_runs_of_tile(
      g, x, heads, count, op,
      [&](const Segment<T>& all) {
        const auto before =
            prefixes.before(g, kept, number, {all.value, all.heads > 0}, Segmented<Op>{op}, {});
        // The first tile starts with a head, so whatever stands before it is not looked at.
        return Fold<Segment<T>, Segmented<Op>>(
            Segment<T>{before.started() ? before.value().value : all.value, 0});
      },
      [&](int i, bool head, const T& before, const T& upto) {
        x[i] = Kind == ScanKind::Inclusive ? upto : head ? seed.value() : before;
      });
}

// Lets each run start from the seed.
template <class T, int I, class Op>
TEAMPRIM_DETAIL_FN void seed_heads(Items<T, I>& x, unsigned heads, const Op& op,
                                   const Fold<T, Op>& seed) {
  each_slot<I>([&](int i) {
    if (seed.started() && (heads >> i & 1U) != 0) x[i] = static_cast<T>(op(seed.value(), x[i]));
  });
}

// As scan_runs_of_tile, without the folds on the way.
template <class G, class T, int I, class Op>
TEAMPRIM_DETAIL_FN Segment<T> last_run_of_tile(const G& g, const Items<T, I>& x, unsigned heads,
                                               int count, const Op& op) {
  return scan_runs_of_tile(g, x, heads, count, op, Unlinked{}, [](const auto&... /*folds*/) {}).all;
}

}  // namespace teamprim::detail::gpu
