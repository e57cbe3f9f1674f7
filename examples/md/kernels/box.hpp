// Points, and orthogonal boxes.
#pragma once

#include <Kokkos_Core.hpp>

namespace md {

struct Vec3 {
  double x, y, z;

  KOKKOS_FUNCTION Vec3 operator+(const Vec3& other) const {
    return {x + other.x, y + other.y, z + other.z};
  }
  KOKKOS_FUNCTION Vec3 operator-(const Vec3& other) const {
    return {x - other.x, y - other.y, z - other.z};
  }
  KOKKOS_FUNCTION Vec3 operator*(double factor) const {
    return {x * factor, y * factor, z * factor};
  }
  KOKKOS_FORCEINLINE_FUNCTION double squared() const { return x * x + y * y + z * z; }

  KOKKOS_FUNCTION double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  KOKKOS_FUNCTION double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

// How often an atom has crossed the periodic box along each axis.
struct Image {
  int turns[3];
};

// From lo up to, but without, hi.
struct Box {
  Vec3 lo, hi;

  KOKKOS_FUNCTION Vec3 length() const { return hi - lo; }
  double volume() const { return length().x * length().y * length().z; }

  KOKKOS_FUNCTION Box widened(const Vec3& by) const { return {lo - by, hi + by}; }

  // False for a point that is not finite.
  KOKKOS_FUNCTION bool contains(const Vec3& point) const {
    return point.x >= lo.x && point.x < hi.x && point.y >= lo.y && point.y < hi.y &&
           point.z >= lo.z && point.z < hi.z;
  }

  // Between two rebuilds, no sound run takes an atom through the whole box.
  KOKKOS_FUNCTION bool has_lost(const Vec3& point) const {
    return !widened(length()).contains(point);
  }

  // Brings a point that is not lost back inside.
  KOKKOS_FUNCTION void wrap(Vec3& point, Image& image) const {
    for (int axis = 0; axis < 3; ++axis) {
      const int turn = point[axis] < lo[axis] ? -1 : point[axis] >= hi[axis] ? 1 : 0;
      point[axis] -= turn * length()[axis];
      image.turns[axis] += turn;
      // Rounding can leave it on the upper face, or just below the lower one.
      if (point[axis] >= hi[axis]) ++image.turns[axis];
      if (point[axis] >= hi[axis] || point[axis] < lo[axis]) point[axis] = lo[axis];
    }
  }
};

}  // namespace md
