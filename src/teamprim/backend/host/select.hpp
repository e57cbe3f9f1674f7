// Stable compaction and partition. A predicate's result moves a counter and decides no branch, since random choices
// would be mispredicted half of the time.
#pragma once

#include <teamprim/backend/host/reduce.hpp>

namespace teamprim::detail::host {

template <int I, class Keep, class... T>
TEAMPRIM_DETAIL_FN int keep_items(const Group& /*g*/, int count, const Keep& keep, Items<T, I>&... tiles) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    const bool chosen = keep(i);
    ((tiles[kept] = tiles[i]), ...);
    kept += chosen ? 1 : 0;
  }
  return kept;
}

template <class T, int I, class Keep>
TEAMPRIM_DETAIL_FN int partition_items(const Group& /*g*/, int count, const Keep& keep, Items<T, I>& x) {
  Items<T, I> rest;
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    const bool chosen = keep(i);
    rest[i - kept] = x[i];
    x[kept] = x[i];
    kept += chosen ? 1 : 0;
  }
  for (int i = kept; i < count; ++i) x[i] = rest[i - kept];
  return kept;
}

template <class Arrangement, class Out, class T, int I, class Keep>
TEAMPRIM_DETAIL_FN int store_chosen(const Group& /*g*/, const Out& out, const Items<T, I>& x, int count,
                                    const Keep& keep) {
  Items<int, I> chosen;
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    chosen[kept] = i;
    kept += keep(i) ? 1 : 0;
  }
  for (int at = 0, end = lesser(kept, out.size()); at < end; ++at) out.put(at, x[chosen[at]]);
  return kept;
}

// Returns `before` plus the number kept.
template <bool EmitRest, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_piece(const In& in, Piece piece, int before, const Keep& keep, const Emit& emit) {
  using T = typename In::value_type;
  constexpr int batch = tuning::select_batch<T>;
  Items<T, batch> items;
  Items<int, batch> chosen;
  [[maybe_unused]] Items<int, batch> rest;
  for (int first = piece.begin; first < piece.end; first += batch) {
    const int count = lesser(batch, piece.end - first);
    int kept = 0;
    // Without the rest, the kept items close up at once, so the next loop reads them in order.
    TEAMPRIM_DETAIL_HOST_UNROLL
    for (int i = 0; i < count; ++i) {
      const T item = in[first + i];
      items[EmitRest ? i : kept] = item;
      chosen[kept] = i;
      if constexpr (EmitRest) rest[i - kept] = i;
      kept += keep(first + i, item) ? 1 : 0;
    }
    for (int k = 0; k < kept; ++k) emit(first + chosen[k], items[EmitRest ? chosen[k] : k], true, before + k);
    if constexpr (EmitRest) {
      for (int k = 0; k < count - kept; ++k) emit(first + rest[k], items[rest[k]], false, before + rest[k] - k);
    }
    before += kept;
  }
  return before;
}

// In place, a later thread would overwrite what an earlier one has not yet read, so the first does it all.
template <bool EmitRest, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN int select_row(const Group& g, const In& in, const Keep& keep, const Emit& emit, bool in_place) {
  const bool alone = in_place || g.size() == 1;
  const Piece own = alone ? Piece{0, g.rank() == 0 ? in.size() : 0} : g.piece(in.size());
  Prefix<int, Sum> prefix;
  if (!alone) {
    const auto flags = reader(in.size(), [&](int i) { return keep(i, in[i]) ? 1 : 0; });
    prefix = across_threads(g, fold_piece<int>(flags, own, Sum{}), g.size(), Sum{}, {});
  }
  const int upto = select_piece<EmitRest>(in, own, prefix.before.value(), keep, emit);
  if (alone) prefix = across_threads(g, Fold<int, Sum>(upto), 1, Sum{}, {});
  return prefix.total.value();
}

}  // namespace teamprim::detail::host
