// The view scope's arguments, as values that can be copied into kernels: LongSpans and what is
// here. Their lengths may pass 2^31; window() hands a part of one to the algorithms of a group.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/modes.hpp>
#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

// `count` items of a lazy sequence or a sink, from `start` on.
template <class Lazy>
struct LongLazy {
  using value_type = typename Lazy::value_type;
  Lazy lazy;
  Index64 count;
  Index64 start = 0;

  TEAMPRIM_DETAIL_FN Index64 size() const { return count; }
  TEAMPRIM_DETAIL_FN auto operator[](Index64 i) const { return window(i, 1)[0]; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(Index64 i, const Item& item) const {
    window(i, 1).put(0, item);
  }
  TEAMPRIM_DETAIL_FN LazyWindow<Lazy> window(Index64 first, int length) const {
    return {&lazy, static_cast<typename LazyWindow<Lazy>::Index>(start + first), length};
  }
  TEAMPRIM_DETAIL_FN LongLazy sub(Index64 first, Index64 length) const {
    return {lazy, length, start + first};
  }
};

template <class F>
LongLazy<Generated<Index64, F>> generated(Index64 count, const F& f) {
  return {teamprim::generate(count, f), count};
}

// Whether reading an item again costs no more than a load. The library's generators that only
// convert the items of a sequence name its type Converted.
template <class In, class = void>
inline constexpr bool is_cheap_v = is_span_v<In>;
template <class F>
inline constexpr bool
    is_cheap_v<LongLazy<Generated<Index64, F>>, std::void_t<typename F::Converted>> =
        is_cheap_v<typename F::Converted>;

template <class In>
inline constexpr bool is_iota_v = false;
template <class Index>
inline constexpr bool is_iota_v<LongLazy<Generated<Index, Same>>> = true;
template <class Index, class T>
inline constexpr bool is_iota_v<LongLazy<Generated<Index, CountFrom<T>>>> = true;

template <class F>
LongLazy<Sink<void, Index64, F>> consumed(Index64 count, const F& f) {
  return {teamprim::sink(count, f), count};
}

// Keys with their values.
template <class Keys, class Values>
struct Pairs {
  using Key = ItemOf<Keys>;
  using Value = ItemOf<Values>;
  Keys keys;
  Values values;

  TEAMPRIM_DETAIL_FN Index64 size() const { return keys.size(); }
  TEAMPRIM_DETAIL_FN Pairs sub(Index64 first, Index64 length) const {
    return {keys.sub(first, length), values.sub(first, length)};
  }
  template <class Source>
  TEAMPRIM_DETAIL_FN void copy(Index64 to, const Source& source, Index64 from) const {
    keys.put(to, source.keys[from]);
    values.put(to, source.values[from]);
  }
};

// Pairs with two columns of values, as the radix sort takes them.
template <class Keys, class First, class Second>
struct Pairs<Keys, Pairs<First, Second>> {
  using Key = ItemOf<Keys>;
  Keys keys;
  Pairs<First, Second> values;

  TEAMPRIM_DETAIL_FN Index64 size() const { return keys.size(); }
  TEAMPRIM_DETAIL_FN void copy(Index64 to, const Pairs& source, Index64 from) const {
    keys.put(to, source.keys[from]);
    values.copy(to, source.values, from);
  }
};

template <class Keys, class Values>
Pairs<Keys, Values> pairs_of(const Keys& keys, const Values& values) {
  return {keys, values};
}

// The items of a sequence of `total` from `first` on, but no more than `most`.
TEAMPRIM_DETAIL_FN int count_from(Index64 first, Index64 total, int most) {
  return static_cast<int>(clamped<Index64>(total - first, 0, most));
}

// Kernel bodies for a runner's each().
template <class Out, class In>
struct CopyItem {
  Out out;
  In in;
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const { out.put(i, in[i]); }
};

template <class Out, class In>
struct CopyPair {
  Out out;
  In in;
  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const { out.copy(i, in, i); }
};

template <class T>
struct Always {
  T value;
  TEAMPRIM_DETAIL_FN T operator()(Index64 /*i*/) const { return value; }
};

template <class T>
struct One {
  TEAMPRIM_DETAIL_FN T operator()(Index64 /*i*/) const { return 1; }
};

struct Multiple {
  Index64 step;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const { return i * step; }
};

template <class T>
struct Position {
  TEAMPRIM_DETAIL_FN T operator()(Index64 i) const { return static_cast<T>(i); }
};

template <class Runner, class Out, class In>
void copy_view(Runner& runner, const char* step, const Out& out, const In& in) {
  runner.each(step, in.size(), CopyItem<Out, In>{out, in});
}

// An input of the same type that no output can overwrite: a temporary copy, if it lies in memory.
template <class Runner, class In>
In detached([[maybe_unused]] Runner& runner, const In& in) {
  if constexpr (lies_in_memory_v<In>) {
    const auto copy = runner.template take<ItemOf<In>>(in.size());
    copy_view(runner, "copy_input", copy, in);
    if constexpr (is_span_v<In>) {
      return {copy.data, copy.count};
    } else {
      return {copy.data, {{}, {}, copy.count, /*step=*/1, /*even=*/true}, 0, copy.count};
    }
  } else {
    return in;
  }
}

template <class Runner, class T>
void clear_view(Runner& runner, const LongSpan<T>& out) {
  copy_view(runner, "clear", out, detail::generated(out.size(), Always<T>{T{}}));
}

}  // namespace teamprim::detail
