// Moves items between threads through scratch, in slices if the tile does not fit.
#pragma once

#include <teamprim/backend/gpu/shared_items.hpp>

namespace teamprim::detail::gpu {

// A route's end is a functor from slot to position, or the I positions of one thread's block.
struct BlockOf {
  int thread;
};

template <class Arrangement, int I, class G>
TEAMPRIM_DETAIL_FN auto own_positions(const G& g) {
  if constexpr (std::is_same_v<Arrangement, Blocked>) {
    return BlockOf{g.rank()};
  } else {
    return [&g](int i) { return position<Arrangement, I>(g, i); };
  }
}

// Positions [first, first + length) of a tile, in scratch. Positions outside are skipped.
template <class T, int I, int BlockItems>
struct Slice {
  SharedItems<T, BlockItems> shared;
  int first;
  int length;

  TEAMPRIM_DETAIL_FN bool has(int at) const {
    return static_cast<unsigned>(at) - first < static_cast<unsigned>(length);
  }
  TEAMPRIM_DETAIL_FN T operator[](int at) const { return shared[at - first]; }

  template <class Where>
  TEAMPRIM_DETAIL_FN void write(const Items<T, I>& x, const Where& where) const {
    if constexpr (std::is_same_v<Where, BlockOf> && BlockItems == I) {
      if (has(where.thread * I)) shared.put_block(where.thread - first / I, x);
    } else {
      each(where, [&](int i, int at) { shared.put(at, x[i]); });
    }
  }
  template <class Where>
  TEAMPRIM_DETAIL_FN void read(Items<T, I>& x, const Where& where) const {
    if constexpr (std::is_same_v<Where, BlockOf> && BlockItems == I) {
      if (has(where.thread * I)) x = shared.block(where.thread - first / I);
    } else {
      each(where, [&](int i, int at) { x[i] = shared[at]; });
    }
  }

 private:
  template <class Where, class F>
  TEAMPRIM_DETAIL_FN void each(const Where& where, const F& f) const {
    each_slot<I>([&](int i) {
      int at = 0;
      if constexpr (std::is_same_v<Where, BlockOf>) {
        at = where.thread * I + i;
      } else {
        at = where(i);
      }
      if (has(at)) f(i, at - first);
    });
  }
};

// f(slice) for slices that cover positions [0, count) of `Tiles` tiles in a row, with a barrier
// after each.
template <class T, int I, int Tiles = 1, class G, class F>
TEAMPRIM_DETAIL_FN void each_slice(const G& g, int count, const F& f) {
  if constexpr (G::template holds<T, Tiles * I>) {
    f(Slice<T, I, I>{SharedItems<T, I>(g.scratch()), 0, count});
    g.sync();
  } else {
    constexpr int fit = larger(1, G::capacity / size_v<T>);  // the front end has refused less
    constexpr int block = fit >= I ? I : 1;
    constexpr int step = fit / block * block;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; first < count; first += step) {
      f(Slice<T, I, block>{SharedItems<T, block>(g.scratch()), first, lesser(step, count - first)});
      g.sync();
    }
  }
}

// Every thread writes its items at `to`, then reads new ones at `from`. Only positions in [0,
// count) take part.
template <class G, class T, int I, class To, class From>
TEAMPRIM_DETAIL_FN void route(const G& g, Items<T, I>& x, int count, const To& to,
                              const From& from) {
  const Items<T, I> old = x;
  each_slice<T, I>(g, count, [&](const auto& slice) {
    slice.write(old, to);
    g.sync();
    slice.read(x, from);
  });
}

template <class From, class To, class G, class T, int I>
TEAMPRIM_DETAIL_FN void rearrange([[maybe_unused]] const G& g, [[maybe_unused]] Items<T, I>& x,
                                  [[maybe_unused]] int count) {
  if constexpr (!std::is_same_v<From, To> && I > 1) {
    route(g, x, count, own_positions<From, I>(g), own_positions<To, I>(g));
  }
}

// The item in slot i goes to position target(i).
template <class Arrangement, class G, class T, int I, class Target>
TEAMPRIM_DETAIL_FN void scatter_items(const G& g, Items<T, I>& x, int count, const Target& target) {
  const auto to = [&](int i) { return is_real<Arrangement, I>(g, i, count) ? target(i) : -1; };
  route(g, x, count, to, own_positions<Arrangement, I>(g));
}

// Slot i, at a position below new_count, takes the item at source(i, position), if that is below
// count.
template <class Arrangement, class G, class T, int I, class Source>
TEAMPRIM_DETAIL_FN void gather_items(const G& g, Items<T, I>& x, int count, int new_count,
                                     const Source& source) {
  route(g, x, count, own_positions<Arrangement, I>(g), [&](int i) {
    const int at = position<Arrangement, I>(g, i);
    return at < new_count ? source(i, at) : -1;
  });
}

template <class Arrangement, class G, class T, int I>
TEAMPRIM_DETAIL_FN T broadcast_item(const G& g, const Items<T, I>& x, int wanted) {
  each_slot<I>([&](int i) {
    if (position<Arrangement, I>(g, i) == wanted) *g.template scratch<T>() = x[i];
  });
  g.sync();
  const T item = *g.template scratch<T>();
  g.sync();
  return item;
}

}  // namespace teamprim::detail::gpu
