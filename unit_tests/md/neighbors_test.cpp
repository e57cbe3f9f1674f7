#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "backends.hpp"
#include "system.hpp"

namespace {

using Points = std::vector<md::Vec3>;
using Lists = std::vector<std::vector<int>>;

Lists by_brute_force(const md::Box& box, const Points& points, double reach) {
  Lists lists(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      double squared = 0.0;
      for (int axis = 0; axis < 3; ++axis) {
        const double direct = std::abs(points[i][axis] - points[j][axis]);
        const double gap = std::min(direct, box.hi[axis] - box.lo[axis] - direct);
        squared += gap * gap;
      }
      if (squared >= reach * reach) continue;
      lists[i].push_back(static_cast<int>(j));
      lists[j].push_back(static_cast<int>(i));
    }
  }
  return lists;
}

template <class View>
auto on_host(const View& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
}

// The rows in terms of the points' own numbers, with each ghost as the point that it is an image
// of.
template <class Exec>
Lists by_cells(const md::Box& box, const Points& points, double reach) {
  const md::Ranks alone;
  md::System<Exec> system(alone, md::Domain(box, reach, 1, 0));
  std::vector<md::Atom> atoms;
  for (const md::Vec3& point : points)
    atoms.push_back({static_cast<int>(atoms.size()), point, {}, 1.0, 1, {}});
  system.add(atoms);
  system.bin_owned();
  system.reorder_owned();
  system.renew_ghosts();
  system.find_neighbors();
  Kokkos::fence();
  EXPECT_LE(system.grid.cells(), std::max(4096, system.atoms.owned()));

  const auto ids = on_host(system.atoms.arrays().ids);
  const auto ghosts = on_host(system.ghosts.chosen.items());
  const auto ghost_order = on_host(system.ghost_cells.order.items());
  const auto offsets = on_host(system.neighbors.offsets.items());
  const auto entries = on_host(system.neighbors.entries.items());
  const int owned = system.atoms.owned();
  EXPECT_EQ(offsets(owned), md::size_of(entries));
  Lists lists(points.size());
  for (int i = 0; i < owned; ++i) {
    std::vector<int>& list = lists[ids(i)];
    list.assign(entries.data() + offsets(i), entries.data() + offsets(i + 1));
    EXPECT_EQ(std::adjacent_find(list.begin(), list.end(), std::greater_equal<>()), list.end())
        << "row " << i;
    for (int& j : list)
      j = static_cast<int>(ids(j < owned ? j : ghosts(ghost_order(j - owned)).atom));
    std::sort(list.begin(), list.end());
  }
  return lists;
}

// Returns the length of the longest row, so that a test can show that it met the case it is about.
std::size_t expect_brute_force_rows(const md::Box& box, const Points& points, double reach) {
  const Lists expected = by_brute_force(box, points, reach);
  md::for_each_backend([&](auto backend) {
    using Exec = typename decltype(backend)::execution_space;
    const Lists found = by_cells<Exec>(box, points, reach);
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_EQ(found[i], expected[i]) << Exec::name() << ", row " << i << " of " << points.size();
    }
  });
  std::size_t longest = 0;
  for (const auto& list : expected) longest = std::max(longest, list.size());
  return longest;
}

class Neighbors : public testing::Test {
 protected:
  double uniform(double lo, double hi) {
    return std::uniform_real_distribution<double>(lo, hi)(random_);
  }

  // Spread evenly over a block of this size around the box's corner, so that they lie across all
  // its faces.
  Points around_corner(const md::Box& box, const md::Vec3& size, int count) {
    const auto coordinate = [&](double lo, double period, double width) {
      const double x = uniform(-width / 2, width / 2);
      return lo + (x < 0.0 ? x + period : x);
    };
    Points points(static_cast<std::size_t>(count));
    for (md::Vec3& point : points) {
      for (int axis = 0; axis < 3; ++axis)
        point[axis] = coordinate(box.lo[axis], box.length()[axis], size[axis]);
    }
    return points;
  }

 private:
  std::mt19937_64 random_{20240607};
};

TEST_F(Neighbors, MatchBruteForceInRandomBoxes) {
  for (const int count : {1, 2, 3, 33, 63, 64, 65, 257, 700, 1025}) {
    const double reach = uniform(0.5, 3.0);
    const md::Vec3 lo{uniform(-50, 50), uniform(-50, 50), 0.0};
    const md::Box box{lo, lo + md::Vec3{uniform(2, 4), uniform(2, 8), uniform(2, 30)} * reach};
    expect_brute_force_rows(box, around_corner(box, box.length(), count), reach);
  }
}

TEST_F(Neighbors, CountEachCellOnceInShortBoxes) {
  for (const md::Vec3& length : {md::Vec3{2, 2, 2}, md::Vec3{2, 2.5, 3.5}, md::Vec3{3, 4, 2}}) {
    const md::Box box{{0, 0, 0}, length};
    EXPECT_GT(expect_brute_force_rows(box, around_corner(box, length, 200), 1.0), 10U);
  }
}

TEST_F(Neighbors, StaySortedInRowsOfManyTiles) {
  const md::Box box{{-5, -5, -5}, {15, 15, 15}};
  for (const int count : {128, 129, 288, 289, 577}) {
    EXPECT_GT(expect_brute_force_rows(box, around_corner(box, {2, 2, 2}, count), 2.8), count - 10U);
  }
}

TEST_F(Neighbors, CostNothingForEmptySpace) {
  for (const double length : {1e3, 5e6, 1e9}) {
    const md::Box box{{-length / 2, 0, 0}, {length / 2, length, length}};
    Points points = around_corner(box, {12, 12, 12}, 600);
    const Points gas = around_corner(box, box.length(), 600);
    points.insert(points.begin() + 300, gas.begin(), gas.end());
    EXPECT_GT(expect_brute_force_rows(box, points, 2.8), 20U);
  }
}

TEST_F(Neighbors, AreStrictlyCloserThanTheReach) {
  Points lattice;  // of spacing 1, so its points lie on the faces of cells
  for (int i = 0; i < 512; ++i)
    lattice.push_back({1.0 * (i & 7), 1.0 * ((i >> 3) & 7), 1.0 * (i >> 6)});
  const md::Box box{{0, 0, 0}, {8, 8, 8}};
  EXPECT_EQ(expect_brute_force_rows(box, lattice, 1.0), 0U);
  EXPECT_EQ(expect_brute_force_rows(box, lattice, 2.0), 26U);
}

TEST(Backends, StartWithTheDefaultExecutionSpace) {
  std::vector<std::string> names;
  md::for_each_backend(
      [&](auto backend) { names.emplace_back(decltype(backend)::execution_space::name()); });
  EXPECT_EQ(names.at(0), Kokkos::DefaultExecutionSpace::name());
}

// The mean number of occupied cells that have the number of one in the stencil of an occupied cell,
// without being in it.
double false_candidates(int x, int y, int z, int atoms_per_cell) {
  const md::Grid grid({{0, 0, 0}, {1e14, 1e14, 1e14}}, {1, 1, 1}, x * y * z * atoms_per_cell);
  std::vector<int> sharing(static_cast<std::size_t>(grid.cells()));
  std::vector<int> numbers;
  for (int i = 0; i < x * y * z; ++i) {
    const int place[3] = {i % x, i / x % y, i / x / y};
    ++sharing[numbers.emplace_back(
        grid.cell_of({5e13 + place[0], 1e9 + place[1], 7.5 + place[2]}))];
  }
  double candidates = 0.0;
  for (const int cell : numbers) {
    for (int k = 0; k < md::Grid::stencil_size; ++k)
      candidates += sharing[grid.stencil_cell(cell, k)];
  }
  return (candidates - (3.0 * x - 2) * (3.0 * y - 2) * (3.0 * z - 2)) /
         static_cast<double>(numbers.size());
}

TEST(Grid, KeepsTheCellsOfDropletsFilmsAndThreadsApart) {
  for (const auto& [x, y, z] :
       {std::array{30, 30, 30}, {1, 150, 150}, {150, 1, 150}, {150, 150, 1}, {2, 2, 5000}}) {
    const double extra = false_candidates(x, y, z, 18);
    EXPECT_GE(extra, 0.0);
    EXPECT_LT(extra, 6.0) << x << ' ' << y << ' ' << z;
  }
}

// Each rank's brick, widened by the reach, must be covered by what the halos of all ranks send
// there.
TEST_F(Neighbors, GetEveryImageFromExactlyOneHalo) {
  const md::Box box{{-1, 2, 0}, {5, 9, 8}};
  for (const int ranks : {1, 2, 7, 12, 64}) {
    for (const md::Vec3& point : around_corner(box, box.length(), 40)) {
      const int owner = md::Domain(box, 2.8, ranks, 0).owner(point);
      const md::Domain domain(box, 2.8, ranks, owner);
      EXPECT_TRUE(domain.brick(owner).contains(point));
      std::vector<int> wanted(static_cast<std::size_t>(ranks));
      for (int image = 0; image < 27 * ranks; ++image) {
        const int turns[3] = {image % 3 - 1, image / 3 % 3 - 1, image / 9 % 3 - 1};
        const md::Vec3 moved = point + md::Vec3{6.0 * turns[0], 7.0 * turns[1], 8.0 * turns[2]};
        wanted[image / 27] +=
            domain.brick(image / 27).widened({2.8, 2.8, 2.8}).contains(moved) ? 1 : 0;
      }
      --wanted[owner];
      for (const md::Halo& halo : domain.halos())
        wanted[halo.rank] -= halo.source.contains(point) ? 1 : 0;
      EXPECT_EQ(wanted, std::vector<int>(wanted.size())) << ranks << " ranks";
    }
  }
}

TEST(Box, WrapsOntoItsLowerFaceWhatRoundsOntoItsUpperOne) {
  const md::Box box{{0, 0, 0}, {10, 10, 10}};
  md::Vec3 point{-1e-20, 10.0, -2.5};
  md::Image image{{4, 4, 4}};
  box.wrap(point, image);
  EXPECT_EQ((std::array{point.x, point.y, point.z}), (std::array{0.0, 0.0, 7.5}));
  EXPECT_EQ((std::array{image.turns[0], image.turns[1], image.turns[2]}), (std::array{4, 5, 3}));
}

}  // namespace
