// The columns that one launch of the kernel in move.hpp moves, and how its groups share them.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/core/pack.hpp>
#include <teamprim/view/strided.hpp>

namespace teamprim::detail {

struct MoveShape {
  int range;     // items of a group
  int ranges;    // groups of a slab
  Index64 slab;  // columns of a group
};

template <int Room>
struct MovePlan {
  static constexpr int most_axes = 3 * Room;
  static constexpr Index64 widest_column = 1 << 20;
  // The bytes of one column that a group moves at least, if there are so many, and at most.
  static constexpr Index64 least_share = 2 << 10;
  static constexpr Index64 most_share = 32 << 10;
  static constexpr Index64 cached_bytes = 16 << 20;

  // The columns of one array: the first, and the axes along which the others follow.
  struct Move {
    Column first;
    Index64 columns;
    short first_axis, end_axis;
  };
  struct Axis {
    Index64 extent, to_stride, from_stride;
  };

  Move moves[Room];
  Axis axes[most_axes];
  int count;
  Index64 columns;

  bool has_room_for(const Strided& array) const {
    return count < Room && axes_used() + array.rank <= most_axes;
  }

  // Both have items of one shape.
  void add(const Strided& to, const Strided& from) {
    if (to.item_bytes() == 0) return;
    // From the finest axis up, each joins the column or the axis before it if it continues that.
    std::array<Axis, Strided::most_axes> sorted{};
    for (int axis = 0; axis < to.rank; ++axis) {
      sorted[axis] = {to.axes[axis].extent, to.axes[axis].stride, from.axes[axis].stride};
      for (int at = axis; at > 0 && sorted[at].to_stride < sorted[at - 1].to_stride; --at)
        std::swap(sorted[at], sorted[at - 1]);
    }
    const short first_axis = axes_used();
    short end_axis = first_axis;
    Index64 bytes = to.element_bytes;
    Index64 aligned =
        address_of(to.data) | address_of(from.data) | to.items.stride | from.items.stride;
    for (int axis = 0; axis < to.rank; ++axis) {
      const Axis next = sorted[axis];
      if (next.extent == 1) continue;
      if (continues({bytes, 1, 1}, next) && bytes * next.extent <= widest_column) {
        bytes *= next.extent;
      } else if (end_axis > first_axis && continues(axes[end_axis - 1], next)) {
        axes[end_axis - 1].extent *= next.extent;
      } else {
        axes[end_axis++] = next;
        aligned |= next.to_stride | next.from_stride;
      }
    }
    const auto word = static_cast<int>(widest_divisor(static_cast<std::size_t>(aligned | bytes)));
    moves[count] = {{to.data, from.data, to.items.stride, from.items.stride, word,
                     static_cast<int>(bytes / word)},
                    to.item_bytes() / bytes,
                    first_axis,
                    end_axis};
    columns += moves[count++].columns;
  }

  // For `items` of each array, and at least `busy` groups if there is work for them.
  MoveShape shape_for(Index64 items, int longest_range, int busy) const {
    Index64 widest = 1;
    bool interleaved = false;  // columns share cache lines, so one group had better move them all
    for (int i = 0; i < count; ++i) {
      const Column& first = moves[i].first;
      const Index64 bytes = Index64{first.word} * first.words;
      widest = larger(widest, bytes);
      interleaved = interleaved || first.to_stride > bytes || first.from_stride > bytes;
    }
    const Index64 all = larger<Index64>(columns, 1);
    const auto range = clamped<Index64>(
        clamped(items * all / busy, least_share / widest, most_share / widest), 1, longest_range);
    const Index64 ranges = ceil_div(items, range);
    const Index64 cached = interleaved ? all : cached_bytes / larger<Index64>(1, items * widest);
    return {static_cast<int>(range), static_cast<int>(ranges),
            larger<Index64>(1, lesser(lesser(cached, all), ranges * all / busy))};
  }

  TEAMPRIM_DETAIL_FN Column column(int move, Index64 number) const {
    Column own = moves[move].first;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int axis = moves[move].first_axis; number > 0; ++axis) {
      const Index64 extent = axes[axis].extent;
      const Index64 outer = number < extent ? 0 : number / extent;
      own.to += (number - outer * extent) * axes[axis].to_stride;
      own.from += (number - outer * extent) * axes[axis].from_stride;
      number = outer;
    }
    return own;
  }

 private:
  short axes_used() const { return count > 0 ? moves[count - 1].end_axis : short{0}; }

  static bool continues(const Axis& inner, const Axis& outer) {
    return outer.to_stride == inner.extent * inner.to_stride &&
           outer.from_stride == inner.extent * inner.from_stride;
  }
};

}  // namespace teamprim::detail
