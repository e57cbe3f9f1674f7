// Where the items of a View of any rank and layout lie, without its type. That lets one kernel move
// the items of many Views.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

inline Index64 address_of(const void* data) {
  return static_cast<Index64>(reinterpret_cast<std::uintptr_t>(data));
}

// An item is what one index along the item axis selects, and consists of elements.
struct Strided {
  struct Axis {
    Index64 extent;
    Index64 stride;  // in bytes
  };
  static constexpr int most_axes = 7;

  char* data = nullptr;
  Axis items{};
  int element_bytes = 0;
  int rank = 0;  // of an item
  std::array<Axis, most_axes> axes{};

  Index64 item_bytes() const {
    Index64 bytes = element_bytes;
    for (int axis = 0; axis < rank; ++axis) bytes *= axes[axis].extent;
    return bytes;
  }

  // The same items as records in a buffer, `stride` bytes apart, with the last index fastest.
  Strided packed_at(char* start, Index64 stride) const {
    Strided packed = *this;
    packed.data = start;
    packed.items.stride = stride;
    Index64 step = element_bytes;
    for (int axis = rank; axis-- > 0; step *= axes[axis].extent) packed.axes[axis].stride = step;
    return packed;
  }

  // `count` such items without gaps. The axes keep their order in memory.
  Strided compact_at(char* start, Index64 count) const {
    Strided compact = *this;
    compact.data = start;
    compact.items.extent = count;
    std::array<Axis*, most_axes + 1> by_stride{};
    for (int axis = 0; axis < rank; ++axis) by_stride[axis] = &compact.axes[axis];
    by_stride[rank] = &compact.items;
    Index64 step = element_bytes;
    for (int done = 0; done <= rank; ++done) {
      for (int other = done + 1; other <= rank; ++other) {
        if (by_stride[other]->stride < by_stride[done]->stride)
          std::swap(by_stride[other], by_stride[done]);
      }
      by_stride[done]->stride = step;
      step *= by_stride[done]->extent;
    }
    return compact;
  }

  // Calls f with parts of every item that together cover it, and have at most `most` bytes each, or
  // one element.
  template <class F>
  void each_piece(Index64 most, const F& f, int axis = 0) const {
    if (item_bytes() <= most || axis == rank) return f(*this);
    const Axis whole = axes[axis];
    const Index64 step = larger<Index64>(1, most / (item_bytes() / whole.extent));
    for (Index64 first = 0; first < whole.extent; first += step) {
      Strided piece = *this;
      piece.data += first * whole.stride;
      piece.axes[axis].extent = lesser(step, whole.extent - first);
      piece.each_piece(most, f, axis + 1);
    }
  }
};

// The View has that axis, or is a DynRankView without memory.
template <class View>
Strided strided_of(const View& view, int item_axis = 0) {
  using T = std::remove_const_t<typename View::value_type>;
  Strided strided{reinterpret_cast<char*>(const_cast<T*>(view.data())), {}, size_v<T>};
  for (int axis = 0; axis < detail::rank_of(view); ++axis) {
    const Strided::Axis own{static_cast<Index64>(view.extent(axis)),
                            detail::stride_of(view, axis) * size_v<T>};
    (axis == item_axis ? strided.items : strided.axes[strided.rank++]) = own;
  }
  return strided;
}

}  // namespace teamprim::detail
