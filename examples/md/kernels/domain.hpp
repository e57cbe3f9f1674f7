// The periodic box, cut into one equal brick for each rank.
#pragma once

#include <vector>

#include "kernels/box.hpp"

namespace md {

// One rank's need for one periodic image of this rank's atoms.
struct Halo {
  int rank;
  Box source;  // the atoms in here, moved by `shift`, are that rank's ghosts
  Vec3 shift;
};

class Domain {
 public:
  // `reach` is the range of the neighbour lists. Every side of the box is at least twice as long.
  Domain(const Box& box, double reach, int ranks, int rank);

  KOKKOS_FUNCTION const Box& box() const { return box_; }
  KOKKOS_FUNCTION int rank() const { return rank_; }
  double reach() const { return reach_; }
  // The reach, and a margin for the rounding of positions.
  Vec3 width() const;

  Box brick(int rank) const;

  // Of a point inside the box.
  KOKKOS_FUNCTION int owner(const Vec3& point) const {
    int rank = 0;
    for (int axis = 2; axis >= 0; --axis) {
      const auto brick = static_cast<int>((point[axis] - box_.lo[axis]) * bricks_per_length_[axis]);
      rank = rank * bricks_[axis] + (brick < bricks_[axis] ? brick : bricks_[axis] - 1);
    }
    return rank;
  }

  // By rising rank. There are 26, or more where bricks are thinner than the reach.
  std::vector<Halo> halos() const;

 private:
  Box box_;
  double reach_;
  int rank_;
  int bricks_[3] = {1, 1, 1};
  Vec3 bricks_per_length_{};
};

}  // namespace md
