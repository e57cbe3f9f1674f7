// The geometry of the cells. They are at least `reach` wide, so an atom's neighbours are in its stencil: its own cell
// and those that touch it. A cell is only a 64-bit key here; nothing is stored for it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "kernels/box.hpp"

namespace md {

class GridAxis {
 public:
  GridAxis(double lo, double length, double reach) : lo_(lo) {
    // The margin covers the rounding of positions, which could else put neighbours two cells apart.
    const double width = reach + 0x1p-48 * (std::abs(lo) + length);
    slices_ = std::max<std::int64_t>(1, static_cast<std::int64_t>(length / width));
    // In a vast box, far-apart slices share a cell. Wider cells instead would put a whole droplet into one.
    cells_ = std::min(slices_, std::int64_t{1} << 21);
    slices_ -= slices_ % cells_;
    slices_per_length_ = static_cast<double>(slices_) / length;
  }

  KOKKOS_FUNCTION std::uint64_t cells() const { return static_cast<std::uint64_t>(cells_); }

  KOKKOS_FUNCTION std::uint64_t cell_of(double x) const {
    const auto slice = static_cast<std::int64_t>((x - lo_) * slices_per_length_);
    return static_cast<std::uint64_t>((slice < slices_ ? slice : slices_ - 1) % cells_);
  }

  // With fewer than three cells, the one before and the one after are the same, and must count once.
  KOKKOS_FUNCTION int stencil_size() const { return cells_ < 3 ? static_cast<int>(cells_) : 3; }

  KOKKOS_FUNCTION std::uint64_t stencil_cell(std::uint64_t cell, int k) const {
    return (cell + cells() - 1 + static_cast<std::uint64_t>(k)) % cells();
  }

 private:
  double lo_;
  double slices_per_length_;
  std::int64_t slices_;
  std::int64_t cells_;
};

class Grid {
 public:
  Grid(const Box& box, double reach)
      : x_(box.lo.x, box.length.x, reach), y_(box.lo.y, box.length.y, reach), z_(box.lo.z, box.length.z, reach) {}

  std::uint64_t largest_key() const { return x_.cells() * y_.cells() * z_.cells() - 1; }

  KOKKOS_FUNCTION std::uint64_t key_of(const Vec3& point) const {
    return key(x_.cell_of(point.x), y_.cell_of(point.y), z_.cell_of(point.z));
  }

  KOKKOS_FUNCTION int stencil_size() const { return x_.stencil_size() * y_.stencil_size() * z_.stencil_size(); }

  // Cell number `k` of the stencil around `centre`.
  KOKKOS_FUNCTION std::uint64_t stencil_key(std::uint64_t centre, int k) const {
    const std::uint64_t row = centre / x_.cells();
    const int stencil_row = k / x_.stencil_size();
    return key(x_.stencil_cell(centre % x_.cells(), k % x_.stencil_size()),
               y_.stencil_cell(row % y_.cells(), stencil_row % y_.stencil_size()),
               z_.stencil_cell(row / y_.cells(), stencil_row / y_.stencil_size()));
  }

 private:
  KOKKOS_FUNCTION std::uint64_t key(std::uint64_t x, std::uint64_t y, std::uint64_t z) const {
    return (z * y_.cells() + y) * x_.cells() + x;
  }

  GridAxis x_, y_, z_;
};

}  // namespace md
