// Scans and reductions of segments with gaps. They run on the segments' items as if those followed
// each other, so the gaps cost no memory traffic, and nothing reads them.
#pragma once

#include <teamprim/backend/common/view/gaps.hpp>
#include <teamprim/backend/gpu/view/segmented.hpp>

namespace teamprim::detail::gpu {

// Where an item of the closed segments really lies. The search for its segment starts from that of
// an item shortly before.
template <class Offsets>
struct TruePosition {
  static constexpr int stride = 32;
  Segments<Offsets, Index64> gapped;
  Segments<LongSpan<Index64>, Index64> closed;
  LongSpan<Index64> hints;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 at) const {
    const Index64 segment = closed.holding(at, hints[at / stride]);
    return clamped<Index64>(gapped.begin(segment) + at - closed.begin(segment), 0,
                            gapped.items - 1);
  }
};

struct SegmentOfStride {
  Segments<LongSpan<Index64>, Index64> closed;
  int stride;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const { return closed.holding(i * stride); }
};

template <class Sequence, class Offsets>
struct AtTruePosition {
  Sequence items;
  TruePosition<Offsets> position;

  TEAMPRIM_DETAIL_FN auto operator()(Index64 at) const { return items[position(at)]; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, const Item& item) const {
    items.put(position(at), item);
  }
};

template <ScanKind Kind, class Exec, class In, class Out, class Begins, class Ends, class T,
          class Op>
void segmented_view(Runner<Exec>& runner, const In& in, const Out& out,
                    const LongSegments<Bounds<Begins, Ends>>& segments, const Op& op,
                    const Fold<T, Op>& seed) {
  using Offsets = Bounds<Begins, Ends>;
  using Position = TruePosition<Offsets>;
  const auto closed = without_gaps(runner, segments);
  const auto hints = runner.template take<Index64>(ceil_div(in.size(), Position::stride));
  copy_view(runner, "hints", hints,
            detail::generated(hints.size(), SegmentOfStride{closed, Position::stride}));
  const Position position{segments, closed, hints};
  const auto items = detail::generated(in.size(), AtTruePosition<In, Offsets>{in, position});
  if constexpr (Kind == ScanKind::Total) {
    segmented_view<Kind>(runner, items, out, closed, op, seed);
  } else {
    segmented_view<Kind>(runner, items,
                         detail::consumed(in.size(), AtTruePosition<Out, Offsets>{out, position}),
                         closed, op, seed);
  }
}

}  // namespace teamprim::detail::gpu
