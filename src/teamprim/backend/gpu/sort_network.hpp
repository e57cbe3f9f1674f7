// Bitonic sorting network (Batcher, "Sorting Networks and Their Applications", 1968) on 32-bit
// words in registers: min and max within a thread, shuffles within a warp, and scratch only between
// warps.
//
// Invariant: every comparison sends the smaller word to the lower position, because each merge
// starts by comparing mirrored positions. Threads that do not exist therefore act as padding, and
// any number of threads and of words per thread works.
#pragma once

#include <cstddef>
#include <utility>

#include <teamprim/backend/gpu/exchange.hpp>

namespace teamprim::detail::gpu {

// The compare-exchanges within one thread, listed at compile time so that every index is a
// constant.
template <int I>
struct Comparisons {
  static constexpr int room = I * (log2_ceil(I) + 1) * (log2_ceil(I) + 1) / 4 + 1;
  int low[room] = {};
  int high[room] = {};
  int count = 0;

  KOKKOS_INLINE_FUNCTION constexpr void add(int a, int b) {
    low[count] = a;
    high[count++] = b;
  }

  // Batcher's odd-even merge sort, which has fewer comparisons than a bitonic one.
  KOKKOS_INLINE_FUNCTION constexpr void add_sort(int first, int length) {
    for (int sublist = 1; sublist < length; sublist *= 2) {
      for (int distance = sublist; distance > 0; distance /= 2) {
        for (int a = 0; a + distance < length; ++a) {
          const bool same_merge = a / (2 * sublist) == (a + distance) / (2 * sublist);
          if (same_merge && (a / distance % 2 == 0) == (distance == sublist))
            add(first + a, first + a + distance);
        }
      }
    }
  }

  // Sorts a bitonic sequence by halving it for as long as its length is even.
  KOKKOS_INLINE_FUNCTION constexpr void add_bitonic_merge() {
    int length = I;
    for (; length % 2 == 0; length /= 2) {
      for (int a = 0; a < I; ++a) {
        if (a % length < length / 2) add(a, a + length / 2);
      }
    }
    for (int first = 0; first < I; first += length) add_sort(first, length);
  }
};

enum class WordOrder { Unordered, Bitonic };

template <int I, WordOrder Are>
KOKKOS_INLINE_FUNCTION constexpr Comparisons<I> list_comparisons() {
  Comparisons<I> list;
  if (Are == WordOrder::Bitonic) {
    list.add_bitonic_merge();
  } else {
    list.add_sort(0, I);
  }
  return list;
}

template <int I, WordOrder Are>
inline constexpr Comparisons<I> comparisons_v = list_comparisons<I, Are>();

template <int Low, int High, int I>
TEAMPRIM_DETAIL_FN int compare_exchange(Items<unsigned, I>& x) {
  const unsigned smaller = lesser(x[Low], x[High]);
  x[High] = multiply_add(smaller, 0U - one(),
                         multiply_add(x[Low], one(), x[High]));  // the larger: a + b - smaller
  x[Low] = smaller;
  return 0;
}

template <WordOrder Are, int I, std::size_t... K>
TEAMPRIM_DETAIL_FN void apply_comparisons([[maybe_unused]] Items<unsigned, I>& x,
                                          std::index_sequence<K...> /*all*/) {
  [[maybe_unused]] const int in_order[] = {
      0, compare_exchange<comparisons_v<I, Are>.low[K], comparisons_v<I, Are>.high[K]>(x)...};
}

template <WordOrder Are, int I>
TEAMPRIM_DETAIL_FN void sort_in_thread(Items<unsigned, I>& x) {
  apply_comparisons<Are>(x, std::make_index_sequence<comparisons_v<I, Are>.count>{});
}

enum class Partner { AtDistance, Mirrored };
enum class Through { Shuffles, Scratch };

// Compares with the words of the thread `distance` away, or of the mirrored thread of a sublist of
// 2 * distance.
template <Partner With, Through Path, class G, int I>
TEAMPRIM_DETAIL_FN void compare_threads(const G& g, Items<unsigned, I>& x, int distance, int used) {
  constexpr bool mirror = With == Partner::Mirrored;
  constexpr bool in_warp = Path == Through::Shuffles;
  const int pattern = mirror ? 2 * distance - 1 : distance;
  const int partner = g.rank() ^ pattern;
  Items<unsigned, I> other = x;
  if constexpr (in_warp) {
    each_slot<I>([&](int i) { other[i] = shuffle_xor(g.mask(), x[i], pattern); });
  } else {
    route(g, other, used * I, BlockOf{g.rank()}, BlockOf{partner});
  }
  // Within whole warps, the threads past `used` hold padding and can take part.
  const bool paired =
      (in_warp && (G::whole_warps || !G::owns_warp)) || larger(partner, g.rank()) < used;
  const bool upper = partner < g.rank();
  each_slot<I>([&](int i) {
    x[i] = keep_extreme(x[i], other[mirror ? I - 1 - i : i], paired && !upper, paired && upper);
  });
}

// Sorts the words of the first `used` threads into blocked order.
template <class G, int I>
TEAMPRIM_DETAIL_FN void sort_words(const G& g, Items<unsigned, I>& x, int used) {
  // A short row leaves whole warps of a user's team without words.
  const bool busy = G::fixed_size > 0 || G::one_warp || g.warp() * warp_width() < used;
  if (busy) sort_in_thread<WordOrder::Unordered>(x);
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int sublist = 1; g.together(sublist < used); sublist *= 2) {
    int distance = sublist;
    if (G::one_warp || sublist < warp_width()) {
      if (busy) compare_threads<Partner::Mirrored, Through::Shuffles>(g, x, sublist, used);
      distance /= 2;
    } else if constexpr (!G::one_warp) {
      compare_threads<Partner::Mirrored, Through::Scratch>(g, x, sublist, used);
      TEAMPRIM_DETAIL_NO_UNROLL
      for (distance /= 2; distance >= warp_width(); distance /= 2)
        compare_threads<Partner::AtDistance, Through::Scratch>(g, x, distance, used);
    }
    if (!busy) continue;
    if constexpr (G::fixed_size > 0 && I <= 16) {  // more items would run out of registers
      each_slot<log2_floor(widest_warp)>([&](int step) {
        const int fixed = widest_warp / 2 >> step;
        if (fixed < G::fixed_size && fixed <= distance)
          compare_threads<Partner::AtDistance, Through::Shuffles>(g, x, fixed, used);
      });
    } else {
      TEAMPRIM_DETAIL_NO_UNROLL
      for (; distance > 0; distance >>= 1)
        compare_threads<Partner::AtDistance, Through::Shuffles>(g, x, distance, used);
    }
    sort_in_thread<WordOrder::Bitonic>(x);
  }
}

}  // namespace teamprim::detail::gpu
