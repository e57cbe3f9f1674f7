// Whether the arguments of a whole-View call share memory.

#pragma once

#include <cstdint>
#include <utility>

#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/core/footprint.hpp>

namespace teamprim::detail {

inline Index64 address_of(const void* data) {
  return static_cast<Index64>(reinterpret_cast<std::uintptr_t>(data));
}

inline bool overlap(const Footprint& a, const Footprint& b) {
  return a.crosses(b) && ((a.stride == a.item && b.stride == b.item) || share_a_byte(a, b));
}

// The bytes of a View of rank 1 or 2, as evenly spaced lines. They run along its longer side, so
// there are no more pairs of lines than items.
class Block {
 public:
  Block() = default;
  explicit Block(const Footprint& line) : line_(line), lines_(1) {}

  // The first `rows` of a View.
  template <class View>
  Block(const View& view, Index64 rows) {
    constexpr int item = size_v<typename View::value_type>;
    line_ = {address_of(view.data()), detail::stride_of(view, 0) * item, rows, item};
    lines_ = 1;
    if constexpr (may_have_rank_v<View, 2>) {
      lines_ = static_cast<Index64>(view.extent(1));
      pitch_ = detail::stride_of(view, 1) * item;
      if (lines_ <= rows) return;
      std::swap(lines_, line_.count);
      std::swap(pitch_, line_.stride);
    }
  }

  bool operator==(const Block& other) const {
    return line_.coincides(other.line_) && line_.count == other.line_.count &&
           lines_ == other.lines_;
  }

  bool overlaps(const Block& other) const {
    if (!bounds().crosses(other.bounds())) return false;
    for (Index64 i = 0; i < lines_; ++i) {
      for (Index64 j = 0; j < other.lines_; ++j) {
        if (detail::overlap(line(i), other.line(j))) return true;
      }
    }
    return false;
  }

  // Whether two of its lines do, which a LayoutStride can bring about.
  bool overlaps_itself() const {
    for (Index64 i = 1; i < lines_; ++i) {
      if (detail::overlap(line(0), line(i))) return true;
    }
    return false;
  }

 private:
  Footprint line(Index64 i) const {
    return {line_.start + i * pitch_, line_.stride, line_.count, line_.item};
  }

  Footprint bounds() const {
    if (lines_ == 0 || line_.count == 0) return {0, 0, 0, 0};
    return {line_.start, 0, 1, line(lines_ - 1).end() - line_.start};
  }

  Footprint line_{0, 0, 0, 0};
  Index64 lines_ = 0;
  Index64 pitch_ = 0;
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
