// Cells as wide as the reach, over a rank's brick and its ghosts. An atom's neighbours lie in its
// stencil: its own cell and the 26 that touch it.
//
// Cell (x, y, z) has the number x + y * row + z * layer, modulo the number of cells. Where that
// numbering would need many more cells than there are atoms, distant cells share a number. That
// only adds candidates, which fail the test of distance, and keeps empty space free of cost.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "kernels/box.hpp"

namespace md {

class Grid {
 public:
  static constexpr int stencil_size = 27;

  Grid() = default;
  Grid(const Box& brick, const Vec3& width, int atoms)
      : origin_(brick.lo - width), cells_per_length_{1.0 / width.x, 1.0 / width.y, 1.0 / width.z} {
    Vec3 needed{};
    for (int axis = 0; axis < 3; ++axis)
      needed[axis] = std::floor(brick.length()[axis] / width[axis]) + 3.0;
    const double most = std::max(4096, atoms);
    const bool fits = needed.x * needed.y * needed.z <= most;
    // Multiples of these two fractions (the inverse powers of the plastic number) spread most
    // evenly, so the cells of a droplet, a film or a thread seldom share a number.
    cells_ = static_cast<std::int64_t>(fits ? needed.x * needed.y * needed.z : most);
    row_ = static_cast<std::int64_t>(fits ? needed.x : 0.5698402909980532 * most);
    layer_ = static_cast<std::int64_t>(fits ? needed.x * needed.y : 0.7548776662466927 * most);
  }

  int cells() const { return static_cast<int>(cells_); }

  KOKKOS_FUNCTION int cell_of(const Vec3& point) const {
    const auto place = [&](int axis) {
      return reduced(
          static_cast<std::int64_t>((point[axis] - origin_[axis]) * cells_per_length_[axis]));
    };
    return static_cast<int>(reduced(place(0) + place(1) * row_ + place(2) * layer_));
  }

  // Cell k of the stencil around `cell`. Two of them may share a number.
  KOKKOS_FUNCTION int stencil_cell(int cell, int k) const {
    return static_cast<int>(
        reduced(cell + (k % 3 - 1) + (k / 3 % 3 - 1) * row_ + (k / 9 - 1) * layer_));
  }

  // Whether those cells are distinct and in rising order, as they are inside a grid where none
  // share a number.
  KOKKOS_FUNCTION bool stencil_rises(int cell) const {
    return row_ >= 3 && layer_ >= 3 * row_ && cell > row_ + layer_ &&
           cell + row_ + layer_ + 1 < cells_;
  }

 private:
  KOKKOS_FUNCTION std::int64_t reduced(std::int64_t number) const {
    return number >= 0 && number < cells_ ? number : (number % cells_ + cells_) % cells_;
  }

  Vec3 origin_{};
  Vec3 cells_per_length_{};
  std::int64_t cells_ = 1;
  std::int64_t row_ = 0;
  std::int64_t layer_ = 0;
};

}  // namespace md
