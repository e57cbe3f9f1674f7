// The periodic, orthogonal box.
#pragma once

#include <Kokkos_Core.hpp>
#include <cmath>

namespace md {

struct Vec3 {
  double x, y, z;

  KOKKOS_FUNCTION double squared() const { return x * x + y * y + z * z; }
};

struct Box {
  Vec3 lo, length;

  double volume() const { return length.x * length.y * length.z; }

  // To the nearest image, for points inside the box. Swapping them gives the same bits, so neighbours are mutual.
  KOKKOS_FUNCTION double distance_squared(const Vec3& a, const Vec3& b) const {
    return Vec3{gap(a.x, b.x, length.x), gap(a.y, b.y, length.y), gap(a.z, b.z, length.z)}.squared();
  }

 private:
  KOKKOS_FUNCTION static double gap(double a, double b, double period) {
    const double direct = ::fabs(a - b);
    const double around = period - direct;
    return around < direct ? around : direct;
  }
};

}  // namespace md
