#include "kernels/domain.hpp"

#include <cmath>
#include <limits>

namespace md {
namespace {

bool meet(const Box& a, const Box& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (a.hi[axis] <= b.lo[axis] || b.hi[axis] <= a.lo[axis]) return false;
  }
  return true;
}

}  // namespace

Domain::Domain(const Box& box, double reach, int ranks, int rank)
    : box_(box), reach_(reach), rank_(rank) {
  // Ghosts lie at the surface of a brick, so that is what the cut keeps small.
  double least = std::numeric_limits<double>::infinity();
  for (int x = 1; x <= ranks; ++x) {
    for (int y = 1; x * y <= ranks; ++y) {
      if (ranks % (x * y) != 0) continue;
      const int z = ranks / (x * y);
      const double surface = x / box.length().x + y / box.length().y + z / box.length().z;
      if (surface >= least) continue;
      least = surface;
      bricks_[0] = x;
      bricks_[1] = y;
      bricks_[2] = z;
    }
  }
  for (int axis = 0; axis < 3; ++axis)
    bricks_per_length_[axis] = bricks_[axis] / box.length()[axis];
}

Vec3 Domain::width() const {
  Vec3 width{};
  for (int axis = 0; axis < 3; ++axis)
    width[axis] = reach_ + 0x1p-48 * (std::abs(box_.lo[axis]) + box_.length()[axis]);
  return width;
}

Box Domain::brick(int rank) const {
  Box brick{};
  for (int axis = 0; axis < 3; rank /= bricks_[axis++]) {
    const int place = rank % bricks_[axis];
    brick.lo[axis] = box_.lo[axis] + place / bricks_per_length_[axis];
    brick.hi[axis] = box_.lo[axis] + (place + 1) / bricks_per_length_[axis];
  }
  return brick;
}

std::vector<Halo> Domain::halos() const {
  const Vec3 length = box_.length();
  const Box own = brick(rank_);
  std::vector<Halo> halos;
  for (int rank = 0; rank < bricks_[0] * bricks_[1] * bricks_[2]; ++rank) {
    const Box wanted = brick(rank).widened(width());
    for (int image = 0; image < 27; ++image) {
      const int turns[3] = {image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1};
      const Vec3 shift{turns[0] * length.x, turns[1] * length.y, turns[2] * length.z};
      const Box source{wanted.lo - shift, wanted.hi - shift};
      const bool itself = rank == rank_ && shift.squared() == 0.0;
      if (!itself && meet(source, own)) halos.push_back({rank, source, shift});
    }
  }
  return halos;
}

}  // namespace md
