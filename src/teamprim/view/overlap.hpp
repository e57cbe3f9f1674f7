// Whether the arguments of a whole-View call share memory.

#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/core/footprint.hpp>
#include <teamprim/view/strided.hpp>

namespace teamprim::detail {

inline bool overlap(const Footprint& a, const Footprint& b) {
  return a.crosses(b) && ((a.stride == a.item && b.stride == b.item) || share_a_byte(a, b));
}

// The bytes of a View, as lines along its longest axis.
class Block {
 public:
  Block() = default;
  explicit Block(const Footprint& line) : line_(line), lines_(1) {}

  // Items [first, first + count) of an array.
  Block(const Strided& array, Index64 first, Index64 count) : lines_(1) {
    Strided::Axis along{count, array.items.stride};
    for (int axis = 0; axis < array.rank; ++axis) {
      Strided::Axis other = array.axes[axis];
      if (other.extent > along.extent) std::swap(other, along);
      if (other.extent != 1) across_[rank_++] = other;
      lines_ *= other.extent;
    }
    line_ = {address_of(array.data) + first * array.items.stride, along.stride, along.extent,
             array.element_bytes};
  }

  bool operator==(const Block& other) const {
    return line_.coincides(other.line_) && line_.count == other.line_.count &&
           lines_ == other.lines_;
  }

  bool overlaps(const Block& other) const {
    if (!bounds().crosses(other.bounds())) return false;
    for (Index64 i = 0; i < lines_; ++i) {
      const Footprint own = line(i);
      for (Index64 j = 0; j < other.lines_; ++j) {
        if (detail::overlap(own, other.line(j))) return true;
      }
    }
    return false;
  }

  // Whether two of its elements do, which a LayoutStride can bring about.
  bool overlaps_itself() const {
    if (lines_ == 0 || line_.count == 0 || is_nested()) return false;
    if (line_.count > 1 && line_.stride < line_.item) return true;
    for (Index64 i = 1; i < lines_; ++i) {
      // Lines that are evenly spaced meet the first if they meet any.
      for (Index64 j = 0; j < (rank_ == 1 ? 1 : i); ++j) {
        if (detail::overlap(line(j), line(i))) return true;
      }
    }
    return false;
  }

 private:
  Footprint line(Index64 number) const {
    Footprint moved = line_;
    for (int axis = 0; axis < rank_; number /= across_[axis++].extent)
      moved.start += number % across_[axis].extent * across_[axis].stride;
    return moved;
  }

  Footprint bounds() const {
    if (lines_ == 0 || line_.count == 0) return {0, 0, 0, 0};
    return {line_.start, 0, 1, line(lines_ - 1).end() - line_.start};
  }

  // Whether each axis steps over all that those with smaller strides span, as in any subview.
  bool is_nested() const {
    const auto axis_at = [&](int i) {
      return i < rank_ ? across_[i] : Strided::Axis{line_.count, line_.stride};
    };
    for (int outer = 0; outer <= rank_; ++outer) {
      Index64 span = line_.item;
      for (int inner = 0; inner <= rank_; ++inner) {
        if (inner != outer && axis_at(inner).stride <= axis_at(outer).stride)
          span += (axis_at(inner).extent - 1) * axis_at(inner).stride;
      }
      if (axis_at(outer).extent > 1 && axis_at(outer).stride < span) return false;
    }
    return true;
  }

  Footprint line_{0, 0, 0, 0};
  Index64 lines_ = 0;
  int rank_ = 0;
  std::array<Strided::Axis, Strided::most_axes> across_{};
};

// Lazy sequences and sinks have no memory that could be told.
template <class Sequence>
Block block_of([[maybe_unused]] const Sequence& sequence) {
  if constexpr (std::is_same_v<Sequence, Block>) {
    return sequence;
  } else if constexpr (lies_in_memory_v<Sequence>) {
    return Block(footprint(sequence));
  } else {
    return {};
  }
}

}  // namespace teamprim::detail
