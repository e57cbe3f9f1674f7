// A View of any rank as one sequence.
#pragma once

#include <cstdint>

#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/calls.hpp>
#include <teamprim/core/key_traits.hpp>
#include <teamprim/core/range.hpp>
#include <teamprim/core/views.hpp>

namespace teamprim {
namespace detail {

// Where the positions of a sequence lie in a View, with the last index fastest.
template <int Rank>
struct Axes {
  Index64 extents[Rank];
  Index64 strides[Rank];
  Index64 size;
  Index64 step;  // divides every offset
  bool even;     // whether position p lies at p * step

  TEAMPRIM_DETAIL_FN Index64 offset(Index64 position) const {
    if (even) return position * step;
    // A GPU divides 32 bits several times as fast as 64.
    return size >> 32 == 0 ? unravel(static_cast<std::uint32_t>(position)) : unravel(position);
  }

  template <class Position>
  TEAMPRIM_DETAIL_FN Index64 unravel(Position position) const {
    Index64 at = 0;
    TEAMPRIM_DETAIL_UNROLL
    for (int axis = Rank - 1; axis > 0; --axis) {
      const auto extent = static_cast<Position>(extents[axis]);
      at += static_cast<Index64>(position % extent) * strides[axis];
      position /= extent;
    }
    return at + static_cast<Index64>(position) * strides[0];
  }
};

template <class View, int Rank = larger(rank_v<View>, 1)>
TEAMPRIM_DETAIL_FN Axes<Rank> axes_of(const View& view) {
  // A View of rank 0 has one item, unless it has no memory.
  Axes<Rank> axes{{}, {}, view.data() != nullptr ? 1 : 0, 0, true};
  for (int axis = Rank - 1; axis >= 0; --axis) {
    axes.extents[axis] = 1;
    if constexpr (rank_v < View >> 0) {
      if (axis >= detail::rank_of(view) || view.extent(axis) == 1) continue;
      axes.extents[axis] = static_cast<Index64>(view.extent(axis));
      axes.strides[axis] = detail::stride_of(view, axis);
    }
    axes.even = axes.even && (axes.size == 1 || axes.strides[axis] == axes.size * axes.step);
    axes.size *= axes.extents[axis];
    for (Index64 rest = axes.strides[axis]; rest != 0; detail::swap_items(axes.step, rest))
      axes.step %= rest;
  }
  return axes;
}

// The window of a flat View; see accessors.hpp.
template <class T, int Rank, class Index = int>
struct FlatSpan {
  using value_type = std::remove_const_t<T>;
  T* data;
  Axes<Rank> axes;
  Index64 start;
  Index count;

  TEAMPRIM_DETAIL_FN Index size() const { return count; }
  TEAMPRIM_DETAIL_FN T& operator[](Index i) const { return data[axes.offset(start + i)]; }
  template <class Item>
  TEAMPRIM_DETAIL_FN void put(Index i, const Item& item) const {
    require_no_narrowing<Item, value_type>();
    (*this)[i] = static_cast<value_type>(item);
  }
  TEAMPRIM_DETAIL_FN FlatSpan sub(Index first, Index length) const {
    return {data, axes, start + first, length};
  }
  TEAMPRIM_DETAIL_FN FlatSpan<T, Rank> window(Index first, int length) const {
    return {data, axes, start + first, length};
  }
};

namespace inert {

template <class View>
struct Flat {
  using value_type = std::remove_const_t<typename View::value_type>;
  View view;

  TEAMPRIM_DETAIL_FN std::int64_t size() const { return detail::axes_of(view).size; }
};

}  // namespace inert
using inert::Flat;

template <class T>
inline constexpr bool is_flat_v = false;
template <class View>
inline constexpr bool is_flat_v<Flat<View>> = true;

}  // namespace detail

namespace calls {

/// A View of any rank as one input or output, with the last index fastest in any layout.
template <class View>
TEAMPRIM_DETAIL_FN auto flat(const View& view) {
  detail::refuse_look_alikes<View>();
  static_assert(detail::is_view_v<View>, "teamprim: flat takes a View.");
  return detail::Flat<View>{view};
}

}  // namespace calls

}  // namespace teamprim
