// Scans. Several threads first reduce their ranges, then scan them.
#pragma once

#include <teamprim/backend/host/reduce.hpp>

namespace teamprim::detail::host {

template <ScanKind Kind, bool OnTile = false, class In, class Out, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_range(const In in, const Out out, Range range, const Op& op,
                                          Fold<T, Op> fold) {
  int i = range.begin;
#ifndef TEAMPRIM_DETAIL_ON_DEVICE
  if constexpr (std::is_same_v<Op, Sum> && is_one_of_v<T, int, unsigned> && is_array_of_v<In, T> &&
                is_array_of_v<Out, T>) {
#if defined(__x86_64__) && !defined(TEAMPRIM_DETAIL_GPU_COMPILER)
    if (const int count = (range.end - i) / 8 * 8; OnTile && count >= 16 && has_wide_vectors()) {
      const auto seed = static_cast<std::uint32_t>(fold.value());
      fold = Fold<T, Op>(static_cast<T>(
          scan_by_eights<Kind == ScanKind::Exclusive>(in.data + i, out.data + i, count, seed)));
      i += count;
    }
#endif
    if (const int count = (range.end - i) / 4 * 4; count >= 16) {
      const auto seed = static_cast<std::uint32_t>(fold.value());
      fold = Fold<T, Op>(static_cast<T>(scan_by_fours<Kind == ScanKind::Exclusive, OnTile>(
          in.data + i, out.data + i, count, seed)));
      i += count;
    }
  }
#endif
  if constexpr (has_neutral_v<Op, T> &&
                (std::is_floating_point_v<T> || std::is_same_v<Op, Product>)) {
    // These operations take several cycles. The chain from one group of four to the next is a
    // single operation.
    for (; i + 4 <= range.end; i += 4) {
      const T before = fold.value();
      const auto one = static_cast<T>(in[i]);
      const T two = op(one, static_cast<T>(in[i + 1]));
      const T three = op(two, static_cast<T>(in[i + 2]));
      fold.add(op, op(three, static_cast<T>(in[i + 3])));
      const T results[] = {before, op(before, one), op(before, two), op(before, three),
                           fold.value()};
      for (int k = 0; k < 4; ++k) out.put(i + k, results[Kind == ScanKind::Exclusive ? k : k + 1]);
    }
  }
  if (i >= range.end) return fold;

  // From the second item on, a plain T does, and stays in registers.
  out.put(i, scan_step<Kind>(fold, op, static_cast<T>(in[i])));
  T upto = fold.value();
  const auto step = [&](int at) {
    const auto item = static_cast<T>(in[at]);
    if constexpr (Kind == ScanKind::Exclusive) out.put(at, upto);
    if constexpr (std::is_same_v<Op, CountSum>) {
      // A branch that is never taken keeps the checks out of the chain of additions.
      const T before = upto;
      upto = Sum{}(before, item);
      if (__builtin_expect((before | item | upto) < 0, 0)) upto = op(before, item);
    } else {
      upto = static_cast<T>(op(upto, item));
    }
    if constexpr (Kind != ScanKind::Exclusive) out.put(at, upto);
  };
  ++i;
  if constexpr (is_span_v<In> && sizeof(T) <= tuning::unrolled_bytes) {
    for (; range.end - i >= 4; i += 4) {
      TEAMPRIM_DETAIL_HOST_UNROLL
      for (int k = 0; k < 4; ++k) step(i + k);
    }
  }
  for (; i < range.end; ++i) step(i);
  return Fold<T, Op>(upto);
}

template <ScanKind Kind, class Arrangement, class T, int I, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_items(const Group& /*g*/, Items<T, I>& x, int count,
                                          const Op& op, const Fold<T, Op>& seed) {
  const Span<T> items{x.data(), count};
  return scan_range<Kind, true>(items, items, Range{0, lesser(count, I)}, op, seed);
}

template <ScanKind Kind, class T, class Op>
TEAMPRIM_DETAIL_FN T scan_value(const Group& g, T& x, const Op& op, const Fold<T, Op>& seed,
                                int /*step*/ = 1) {
  Prefix<T, Op> prefix = across_threads(g, Fold<T, Op>(x), g.size(), op, seed);
  if constexpr (Kind != ScanKind::Total) x = scan_step<Kind>(prefix.before, op, x);
  return prefix.total.value();
}

template <ScanKind Kind, class In, class Out, class T, class Op>
TEAMPRIM_DETAIL_FN Fold<T, Op> scan_row(const Group& g, const In& in, const Out& out, const Op& op,
                                        const Fold<T, Op>& seed) {
  const Range own = g.own_range(in.size());
  Prefix<T, Op> prefix{seed, seed};
  if (g.size() > 1)
    prefix = across_threads(g, fold_range<T>(in, own, op), g.ranges(in.size()), op, seed);
  const Fold<T, Op> upto = scan_range<Kind>(in, out, own, op, prefix.before);
  return g.size() > 1 ? prefix.total : upto;
}

}  // namespace teamprim::detail::host
