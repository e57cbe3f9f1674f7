// The back ends' view of their arguments. Views, flat ones, lazy sequences, sinks and iterators
// all become a window with size(), operator[] to read, put() to write and sub() to narrow it. A
// window must not outlive its call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <teamprim/core/flat.hpp>
#include <teamprim/core/key_traits.hpp>
#include <teamprim/core/lazy.hpp>
#include <teamprim/core/range.hpp>

namespace teamprim::detail {

// Items in memory. Contiguous ones may be moved in packs.
template <class T, bool Contiguous = true, class Index = int>
struct Span {
  using value_type = std::remove_const_t<T>;
  T* data;
  Index count;
  std::ptrdiff_t step = 1;

  TEAMPRIM_DETAIL_FN Index size() const { return count; }
  TEAMPRIM_DETAIL_FN std::ptrdiff_t stride() const { return Contiguous ? 1 : step; }
  TEAMPRIM_DETAIL_FN T& operator[](Index i) const { return data[i * stride()]; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(Index i, const Item& item) const {
    require_no_narrowing<Item, value_type>();
    (*this)[i] = static_cast<value_type>(item);
  }
  TEAMPRIM_DETAIL_FN Span sub(Index first, Index length) const {
    return {data + first * stride(), length, step};
  }
  // A part that the algorithms of a group can take.
  TEAMPRIM_DETAIL_FN Span<T, Contiguous> window(Index first, int length) const {
    return {data + first * stride(), length, step};
  }
};

template <class T, bool Contiguous = true>
using LongSpan = Span<T, Contiguous, Index64>;

template <class T>
inline constexpr bool is_span_v = false;
template <class T, bool Contiguous, class Index>
inline constexpr bool is_span_v<Span<T, Contiguous, Index>> = true;

// Whether a window's items have addresses, so that it can overlap another.
template <class T>
inline constexpr bool lies_in_memory_v = is_span_v<T>;
template <class T, int Rank, class Index>
inline constexpr bool lies_in_memory_v<FlatSpan<T, Rank, Index>> = true;

// Whether a window is contiguous memory of exactly the type T.
template <class Window, class T>
inline constexpr bool is_array_of_v =
    std::is_same_v<Window, Span<T>> || std::is_same_v<Window, Span<const T>>;

// The values of a sort that has none, or a result that nobody wants.
struct NoValues {
  using value_type = NoValue;
  TEAMPRIM_DETAIL_FN NoValue operator[](Index64 /*i*/) const { return {}; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(Index64 /*i*/, const Item& /*item*/) const {}
  TEAMPRIM_DETAIL_FN NoValues sub(Index64 /*first*/, Index64 /*length*/) const { return {}; }
  TEAMPRIM_DETAIL_FN NoValues window(Index64 /*first*/, int /*length*/) const { return {}; }
};

template <class Lazy>
struct LazyWindow {
  using value_type = typename Lazy::value_type;
  using Index = decltype(std::declval<const Lazy&>().size());
  const Lazy* lazy;
  Index start;
  int count;

  TEAMPRIM_DETAIL_FN int size() const { return count; }
  TEAMPRIM_DETAIL_FN auto operator[](int i) const { return (*lazy)(at(i)); }
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(int i, const Item& item) const {
    if constexpr (std::is_void_v<value_type>) {
      (*lazy)(at(i), item);
    } else {
      require_no_narrowing<Item, value_type>();
      (*lazy)(at(i), static_cast<value_type>(item));
    }
  }
  TEAMPRIM_DETAIL_FN LazyWindow sub(int first, int length) const {
    return {lazy, at(first), length};
  }
  TEAMPRIM_DETAIL_FN Index at(int i) const {
    return static_cast<Index>(start + static_cast<Index>(i));
  }
};

template <class T>
inline constexpr bool is_lazy_window_v = false;
template <class Lazy>
inline constexpr bool is_lazy_window_v<LazyWindow<Lazy>> = true;

template <class Iterator, class = void>
struct IteratorItem {
  using type = std::decay_t<decltype(std::declval<const Iterator&>()[0])>;
};
template <class Iterator>
struct IteratorItem<Iterator, std::void_t<typename Iterator::value_type>> {
  using type = std::remove_cv_t<typename Iterator::value_type>;
};

template <class Iterator>
struct IteratorWindow {
  using value_type = typename IteratorItem<Iterator>::type;
  Iterator iterator;
  std::ptrdiff_t start;
  int count;

  TEAMPRIM_DETAIL_FN int size() const { return count; }
  TEAMPRIM_DETAIL_FN value_type operator[](int i) const { return iterator[start + i]; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(int i, const Item& item) const {
    require_no_narrowing<Item, value_type>();
    iterator[start + i] = item;
  }
  TEAMPRIM_DETAIL_FN IteratorWindow sub(int first, int length) const {
    return {iterator, start + first, length};
  }
};

// Windows that compositions make of their own lambdas.
template <class F>
struct Reader {
  using value_type = std::decay_t<std::invoke_result_t<const F&, int>>;
  int count;
  F f;
  TEAMPRIM_DETAIL_FN int size() const { return count; }
  TEAMPRIM_DETAIL_FN value_type operator[](int i) const { return f(i); }
};

template <class T>
inline constexpr bool is_reader_v = false;
template <class F>
inline constexpr bool is_reader_v<Reader<F>> = true;

template <class F>
struct Writer {
  using value_type = void;
  F f;
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(int i, const Item& item) const {
    f(i, item);
  }
};

template <class F>
TEAMPRIM_DETAIL_FN Reader<F> reader(int count, const F& f) {
  return {count, f};
}

template <class F>
TEAMPRIM_DETAIL_FN Writer<F> writer(const F& f) {
  return {f};
}

template <class T>
inline constexpr bool is_generated_v = false;
template <class Index, class F>
inline constexpr bool is_generated_v<Generated<Index, F>> = true;

template <class T>
inline constexpr bool is_sink_v = false;
template <class T, class Index, class F>
inline constexpr bool is_sink_v<Sink<T, Index, F>> = true;

// Whether an argument knows its length, which pointers and iterators do not.
template <class T>
inline constexpr bool is_sequence_v =
    is_view_v<T> || is_flat_v<T> || is_generated_v<T> || is_sink_v<T>;

template <class T>
TEAMPRIM_DETAIL_FN constexpr auto require_sequence() {
  refuse_look_alikes<T>();
  static_assert(is_sequence_v<T>,
                "teamprim: this argument must be a View, a lazy sequence or a sink; wrap a pointer "
                "or a container in an unmanaged View.");
}

template <class View>
TEAMPRIM_DETAIL_FN constexpr auto require_in_out() {
  refuse_look_alikes<View>();
  static_assert(is_view_v<View>, "teamprim: what is sorted in place must be a View of rank 1.");
  require_item<std::remove_const_t<typename View::value_type>>();
}

// A DynRankView without memory has rank 0, and stands for an empty one of any rank.
template <class View>
TEAMPRIM_DETAIL_FN bool has_rank(const View& view, int rank) {
  return detail::rank_of(view) == rank || (has_dynamic_rank_v<View> && view.data() == nullptr);
}

template <class Sequence>
TEAMPRIM_DETAIL_FN std::int64_t length_of(const Sequence& sequence) {
  if constexpr (is_view_v<Sequence>) {
    return static_cast<std::int64_t>(sequence.extent(0));
  } else {
    // A sink with the greatest size_t for a capacity has no limit.
    const auto length = static_cast<std::int64_t>(sequence.size());
    return is_sink_v<Sequence> && std::is_unsigned_v<decltype(sequence.size())> && length == -1
               ? KeyTraits<std::int64_t>::greatest()
               : length;
  }
}

// Items [first, first + count) of any argument.
template <class Exec, class Source>
TEAMPRIM_DETAIL_FN auto window(const Source& source, std::int64_t first, int count) {
  if constexpr (is_view_v<Source>) {
    static_assert(
        may_have_rank_v<Source, 1>,
        "teamprim: this call takes Views of rank 1; pass tp::flat(view) for all the items "
        "of another.");
    require_reach<Exec, Source>();
    if constexpr (has_dynamic_rank_v<Source>) {
      require(
          detail::has_rank(source, 1),
          "teamprim: a DynRankView must have rank 1 here; pass tp::flat(view) for all the items "
          "of another.");
    }
    using T = std::remove_pointer_t<decltype(source.data())>;
    if constexpr (std::is_same_v<typename Source::array_layout, Kokkos::LayoutLeft> ||
                  std::is_same_v<typename Source::array_layout, Kokkos::LayoutRight>) {
      return Span<T>{source.data() + first, count};
    } else {
      const auto stride = static_cast<std::ptrdiff_t>(detail::stride_of(source, 0));
      return Span<T, false>{source.data() + first * stride, count, stride};
    }
  } else if constexpr (is_flat_v<Source>) {
    using View = decltype(source.view);
    require_reach<Exec, View>();
    return FlatSpan<typename View::value_type, larger(rank_v<View>, 1)>{
        source.view.data(), detail::axes_of(source.view), first, count};
  } else if constexpr (is_sequence_v<Source>) {
    return LazyWindow<Source>{&source, static_cast<typename LazyWindow<Source>::Index>(first),
                              count};
  } else if constexpr (std::is_pointer_v<Source>) {
    return Span<std::remove_pointer_t<Source>>{source + first, count};
  } else {
    refuse_look_alikes<Source>();
    return IteratorWindow<Source>{source, static_cast<std::ptrdiff_t>(first), count};
  }
}

template <class Exec, class Source>
TEAMPRIM_DETAIL_FN auto input_window(const Source& source, std::int64_t first, int count) {
  static_assert(!is_sink_v<Source>, "teamprim: a sink cannot be an input.");
  const auto items = detail::window<Exec>(source, first, count);
  using Window = std::remove_const_t<decltype(items)>;
  require_item<typename Window::value_type>();
  return items;
}

// Changes nothing in a program that compiles. In one with a const output, it keeps the first error
// the only one.
template <class T, bool Contiguous>
TEAMPRIM_DETAIL_FN Span<std::remove_const_t<T>, Contiguous> writable(
    const Span<T, Contiguous>& span) {
  return {const_cast<std::remove_const_t<T>*>(span.data), span.count, span.step};
}

template <class T, int Rank>
TEAMPRIM_DETAIL_FN FlatSpan<std::remove_const_t<T>, Rank> writable(const FlatSpan<T, Rank>& span) {
  return {const_cast<std::remove_const_t<T>*>(span.data), span.axes, span.start, span.count};
}

template <class Exec, class Target>
TEAMPRIM_DETAIL_FN auto output_window(const Target& target, std::int64_t first, int count) {
  static_assert(!is_generated_v<Target>,
                "teamprim: a lazy sequence cannot be an output; use a View or a sink.");
  const auto items = detail::window<Exec>(target, first, count);
  if constexpr (lies_in_memory_v<std::remove_const_t<decltype(items)>>) {
    static_assert(!std::is_const_v<std::remove_pointer_t<decltype(items.data)>>,
                  "teamprim: an output cannot be const.");
    return writable(items);
  } else {
    return items;
  }
}

template <class Window>
using ItemOf = typename Window::value_type;

// The item type of an output, or Otherwise for a sink that takes what comes.
template <class Window, class Otherwise>
using ItemOr = std::conditional_t<std::is_void_v<typename Window::value_type>, Otherwise,
                                  typename Window::value_type>;

}  // namespace teamprim::detail
