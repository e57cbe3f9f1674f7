// Where a thread's items lie in the tile, and loops over them.
//
// Slots past the tile's length are padding. They hold junk that is safe to copy, and user code
// never sees them.
#pragma once

#include <teamprim/backend/gpu/group.hpp>
#include <teamprim/core/tags.hpp>

namespace teamprim::detail::gpu {

// How far a slot lies behind the thread's first.
template <class Arrangement, class G>
TEAMPRIM_DETAIL_FN int slot_offset(const G& g, int slot) {
  return slot * (std::is_same_v<Arrangement, Blocked>   ? 1
                 : std::is_same_v<Arrangement, Striped> ? g.size()
                                                        : g.lanes());
}

template <class Arrangement, int I, class G>
TEAMPRIM_DETAIL_FN int position(const G& g, int slot) {
  const int first = std::is_same_v<Arrangement, Blocked>   ? g.rank() * I
                    : std::is_same_v<Arrangement, Striped> ? g.rank()
                                                           : g.warp() * warp_width() * I + g.lane();
  return first + slot_offset<Arrangement>(g, slot);
}

// In this form each slot costs one comparison with a constant.
template <class Arrangement, int I, class G>
TEAMPRIM_DETAIL_FN bool is_real(const G& g, int slot, int count) {
  return slot_offset<Arrangement>(g, slot) < count - position<Arrangement, I>(g, 0);
}

template <int I, class F>
TEAMPRIM_DETAIL_FN void each_slot(const F& f) {
  TEAMPRIM_DETAIL_UNROLL
  for (int i = 0; i < I; ++i) f(i);
}

template <class Arrangement, int I, class G, class F>
TEAMPRIM_DETAIL_FN void each_guarded(const G& g, int count, const F& f) {
  each_slot<I>([&](int i) {
    if (!is_real<Arrangement, I>(g, i, count)) return;
    keep_branch();
    f(i, position<Arrangement, I>(g, i));
  });
}

// f(slot, position) for this thread's real items. Full tiles of a fixed shape get a copy of the
// loop without guards.
template <class Arrangement, int I, class G, class F>
TEAMPRIM_DETAIL_FN void each_item(const G& g, int count, const F& f) {
  if (G::fixed_size > 0 && count == g.size() * I) {
    each_slot<I>([&](int i) { f(i, position<Arrangement, I>(g, i)); });
  } else {
    each_guarded<Arrangement, I>(g, count, f);
  }
}

// x[slot] = f(slot, position), with zeros for padding.
template <class Arrangement, class G, class T, int I, class F>
TEAMPRIM_DETAIL_FN void fill_items(const G& g, Items<T, I>& x, int count, const F& f) {
  x = {};
  each_item<Arrangement, I>(g, count, [&](int i, int at) { x[i] = f(i, at); });
}

template <class Arrangement, class G, class T, int I>
TEAMPRIM_DETAIL_FN void pad_items(const G& g, Items<T, I>& x, int count, const T& padding) {
  if (count == g.size() * I) return;
  each_slot<I>([&](int i) {
    if (!is_real<Arrangement, I>(g, i, count)) x[i] = padding;
  });
}

}  // namespace teamprim::detail::gpu
