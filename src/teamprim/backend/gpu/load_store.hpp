// The six access methods.
#pragma once

#include <teamprim/backend/gpu/exchange.hpp>
#include <teamprim/core/accessors.hpp>

namespace teamprim::detail::gpu {

// A thread's I items as the widest words that divide them.
template <class T, int I>
struct AsWords {
  using Unit = Word<widest_divisor(I * sizeof(T))>;
  static constexpr int count = I * size_v<T> / size_v<Unit>;
  using Registers = Items<Unit, count>;

  template <class Window>
  static constexpr bool pays = is_array_of_v<Window, T> &&
                               (sizeof(Unit) != sizeof(T) || alignof(T) < sizeof(T));

  template <class Item>
  TEAMPRIM_DETAIL_FN static bool cover(const Span<Item>& items) {
    return Pack<Unit, 1>::is_aligned(items.data) &&
           static_cast<unsigned>(items.count) * sizeof(T) % sizeof(Unit) == 0;
  }
  template <class Item>
  TEAMPRIM_DETAIL_FN static auto of(const Span<Item>& items) {
    using Target = std::conditional_t<std::is_const_v<Item>, const Unit, Unit>;
    return Span<Target>{
        reinterpret_cast<Target*>(items.data),
        static_cast<int>(static_cast<unsigned>(items.count) * size_v<T> / size_v<Unit>)};
  }
};

// move(in, x), on words where the memory allows it.
template <class G, class In, class T, int I, class Move>
TEAMPRIM_DETAIL_FN void load_as_words(const G& g, const In& in, Items<T, I>& x, const Move& move) {
  using Words = AsWords<T, I>;
  if constexpr (Words::template pays<In>) {
    if (!g.together(!Words::cover(in))) {
      typename Words::Registers words;
      move(Words::of(in), words);
      x = detail::bit_cast<Items<T, I>>(words);
      return;
    }
  }
  move(in, x);
}

template <class G, class Out, class T, int I, class Move>
TEAMPRIM_DETAIL_FN void store_as_words(const G& g, const Out& out, const Items<T, I>& x,
                                       const Move& move) {
  using Words = AsWords<T, I>;
  if constexpr (Words::template pays<Out>) {
    if (!g.together(!Words::cover(out))) {
      move(Words::of(out), detail::bit_cast<typename Words::Registers>(x));
      return;
    }
  }
  move(out, x);
}

template <class Arrangement, class G, class In, class T, int I>
TEAMPRIM_DETAIL_FN void load_direct(const G& g, const In& in, Items<T, I>& x) {
  fill_items<Arrangement>(g, x, in.size(), [&](int /*slot*/, int at) -> T { return in[at]; });
}

template <class Arrangement, class G, class Out, class T, int I>
TEAMPRIM_DETAIL_FN void store_direct(const G& g, const Out& out, const Items<T, I>& x) {
  each_item<Arrangement, I>(g, out.size(), [&](int i, int at) { out.put(at, x[i]); });
}

// Each thread loads I items before it stores the first.
template <int I, class G, class To, class From>
TEAMPRIM_DETAIL_FN void copy_row(const G& g, const To& to, const From& from) {
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < from.size(); first += g.size() * I) {
    Items<ItemOf<From>, I> x;
    const int length = lesser(from.size() - first, g.size() * I);
    load_direct<Striped>(g, from.sub(first, length), x);
    store_direct<Striped>(g, to.sub(first, length), x);
  }
}

// Wider words would leave more narrow items to be loaded singly than they save.
template <class T>
inline constexpr int word_items = clamped(widest_access / size_v<T>, 1, 4);

// A full blocked tile that starts between two words. A thread loads the whole words within its
// block, and singly the items around them, which together make one more. Then it rotates all into
// place.
template <class G, class Item, class T, int I>
TEAMPRIM_DETAIL_FN void load_between_words(const G& g, const Span<Item>& in, Items<T, I>& x) {
  using Whole = Pack<T, word_items<T>>;
  constexpr int inner = I - Whole::size;
  const T* const own = in.data + g.rank() * I;
  const auto lead =
      static_cast<int>((0 - reinterpret_cast<std::uintptr_t>(in.data)) % sizeof(Whole) / sizeof(T));
  each_slot<inner / Whole::size>([&](int word) {
    const Whole items = Whole::load(own + lead + word * Whole::size);
    each_slot<Whole::size>([&](int k) { x[word * Whole::size + k] = items[k]; });
  });
  each_slot<Whole::size>([&](int k) {
    x[inner + k] = own[lead + k + (lead + k < Whole::size ? inner : -Whole::size)];
  });
  each_slot<log2_floor(Whole::size)>([&](int bit) {
    const Items<T, I> old = x;
    each_slot<I>(
        [&](int i) { x[i] = (lead >> bit & 1) != 0 ? old[(i + I - (1 << bit)) % I] : old[i]; });
  });
}

template <class G, class In, class T, int I>
TEAMPRIM_DETAIL_FN void load_blocked(const G& g, const In& in, Items<T, I>& x) {
  if constexpr (is_array_of_v<In, T> && is_arithmetic_v<T> && sizeof(T) <= 8 &&
                I % word_items<T> == 0 && I > 2 * word_items<T> && G::fixed_size > 0) {
    if (in.size() == g.size() * I) return load_between_words(g, in, x);
    x = {};
    each_guarded<Blocked, I>(g, in.size(), [&](int i, int at) { x[i] = in[at]; });
  } else {
    load_direct<Blocked>(g, in, x);
  }
}

// Each thread whose block is whole stores it as words.
template <class G, class Out, class T, int I>
TEAMPRIM_DETAIL_FN void store_blocked(const G& g, const Out& out, const Items<T, I>& x) {
  using Words = AsWords<T, I>;
  if constexpr (Words::template pays<Out>) {
    if (Pack<typename Words::Unit, 1>::is_aligned(out.data) && (g.rank() + 1) * I <= out.size()) {
      const auto words = detail::bit_cast<typename Words::Registers>(x);
      const auto to = Words::of(out);
      each_slot<Words::count>([&](int i) { to.put(g.rank() * Words::count + i, words[i]); });
    } else {
      each_guarded<Blocked, I>(g, out.size(), [&](int i, int at) { out.put(at, x[i]); });
    }
  } else {
    store_direct<Blocked>(g, out, x);
  }
}

// Rearranges within each warp. As many warps work at a time as the scratch holds, or only one.
template <class From, class To, bool OneAtATime, class G, class T, int I>
TEAMPRIM_DETAIL_FN void rearrange_by_warp(const G& g, Items<T, I>& x) {
  if constexpr (I > 1) {
    constexpr int thread_bytes = I * size_v<T>;
    constexpr int most_bytes =
        lesser(lesser(G::fixed_size, widest_warp) * thread_bytes, G::capacity);
    const int warps = g.warps();
    const int bytes = lesser(warp_width() * thread_bytes, most_bytes);
    const int at_once = OneAtATime ? 1 : G::template holds<T, I> ? warps : G::capacity / bytes;
    const auto warp = g.template own_warp<most_bytes>(g.warp() % at_once * bytes);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int turn = 0; turn * at_once < warps; ++turn) {
      if (turn > 0) g.sync();
      if (at_once >= warps || g.warp() / at_once == turn) {
        rearrange<From, To>(warp, x, warp.size() * I);
      }
    }
  }
}

// Loads in the arrangement LoadedAs<Method>. The caller's barrier must follow.
template <Access Method, class G, class In, class T, int I>
TEAMPRIM_DETAIL_FN void load_items(const G& g, const In& in, Items<T, I>& x) {
  if constexpr (Method == Access::Auto) {
    load_items<tuning::load_method<I * size_v<T>>>(g, in, x);
  } else if constexpr (Method == Access::Direct) {
    load_direct<Blocked>(g, in, x);
  } else if constexpr (Method == Access::Striped || Method == Access::WarpStriped) {
    load_direct<LoadedAs<Method>>(g, in, x);
  } else {
    load_as_words(g, in, x, [&](const auto& from, auto& to) {
      if constexpr (Method == Access::Vectorize) {
        load_blocked(g, from, to);
      } else if constexpr (Method == Access::Transpose) {
        load_direct<Striped>(g, from, to);
        rearrange<Striped, Blocked>(g, to, from.size());
      } else {
        load_direct<WarpStriped>(g, from, to);
        rearrange_by_warp<Striped, Blocked, Method == Access::WarpTransposeTimesliced>(g, to);
      }
    });
  }
}

// A striped or warp-striped tile is already in the order that memory likes. The caller's barrier
// must follow.
template <Access Method, class Arrangement, class G, class Out, class T, int I>
TEAMPRIM_DETAIL_FN void store_items(const G& g, const Out& out, const Items<T, I>& x) {
  if constexpr (!std::is_same_v<Arrangement, Blocked> || Method == Access::Direct ||
                Method == Access::Striped || Method == Access::WarpStriped) {
    store_direct<Arrangement>(g, out, x);
  } else if constexpr (Method == Access::Auto) {
    store_items<tuning::store_method<I * size_v<T>>, Blocked>(g, out, x);
  } else if constexpr (Method == Access::Vectorize) {
    store_blocked(g, out, x);
  } else {
    store_as_words(g, out, x, [&](const auto& to, auto from) {
      if constexpr (Method == Access::Transpose) {
        rearrange<Blocked, Striped>(g, from, to.size());
        store_direct<Striped>(g, to, from);
      } else {
        rearrange_by_warp<Blocked, Striped, Method == Access::WarpTransposeTimesliced>(g, from);
        store_direct<WarpStriped>(g, to, from);
      }
    });
  }
}

// Values wider than one access move a word at a time, so that they need neither many registers nor
// much scratch.
template <class Value>
using ValueUnit = std::conditional_t<sizeof(Value) <= widest_access, Value,
                                     typename WordTraits<Value>::load_word>;

// Calls f with both rows, or for such values with each column of their words.
template <class Values, class F>
TEAMPRIM_DETAIL_FN void each_word_of(const Values& from, const Values& to, const F& f) {
  using Value = typename Values::value_type;
  using Unit = ValueUnit<Value>;
  if constexpr (std::is_same_v<Unit, Value>) {
    f(from, to);
  } else {
    constexpr int words = WordTraits<Value>::load_words;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int word = 0; word < words; ++word) {
      const auto column = [&](const Values& values) {
        return Span<Unit, false>{reinterpret_cast<Unit*>(values.data) + word, values.size(),
                                 values.stride() * words};
      };
      f(column(from), column(to));
    }
  }
}

}  // namespace teamprim::detail::gpu
