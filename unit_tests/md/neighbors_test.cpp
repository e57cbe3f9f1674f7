#include "kernels/neighbors.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "backends.hpp"

namespace {

using Points = std::vector<md::Vec3>;
using Lists = std::vector<std::vector<int>>;

Lists by_brute_force(const md::Box& box, const Points& points, double reach) {
  const auto squared_gap = [](double a, double b, double period) {
    const double gap = std::abs(a - b);
    return gap > period / 2 ? (gap - period) * (gap - period) : gap * gap;
  };
  Lists lists(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < points.size(); ++j) {
      const double squared = squared_gap(points[i].x, points[j].x, box.length.x) +
                             squared_gap(points[i].y, points[j].y, box.length.y) +
                             squared_gap(points[i].z, points[j].z, box.length.z);
      if (i != j && squared < reach * reach) lists[i].push_back(static_cast<int>(j));
    }
  }
  return lists;
}

template <class Exec>
Lists by_cells(const md::Box& box, const Points& points, double reach) {
  const md::Array<Exec, md::Vec3> positions("positions", points.size());
  const auto on_host = Kokkos::create_mirror_view(positions);
  std::copy(points.begin(), points.end(), on_host.data());
  Kokkos::deep_copy(positions, on_host);

  const md::Rows<Exec> rows = md::build_neighbors(Exec{}, box, positions, reach);
  Kokkos::fence();
  const auto offsets = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, rows.offsets);
  const auto entries = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, rows.entries);
  EXPECT_EQ(offsets(points.size()), md::size_of(entries));
  Lists lists;
  for (std::size_t i = 0; i < points.size(); ++i) {
    lists.emplace_back(entries.data() + offsets(i), entries.data() + offsets(i + 1));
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
  double uniform(double lo, double hi) { return std::uniform_real_distribution<double>(lo, hi)(random_); }

  // Spread evenly over a block of this size around the box's corner, so that they lie across all its faces.
  Points around_corner(const md::Box& box, const md::Vec3& size, int count) {
    const auto coordinate = [&](double lo, double period, double width) {
      const double x = uniform(-width / 2, width / 2);
      return lo + (x < 0.0 ? x + period : x);
    };
    Points points(static_cast<std::size_t>(count));
    for (md::Vec3& point : points) {
      point = {coordinate(box.lo.x, box.length.x, size.x), coordinate(box.lo.y, box.length.y, size.y),
               coordinate(box.lo.z, box.length.z, size.z)};
    }
    return points;
  }

 private:
  std::mt19937_64 random_{20240607};
};

TEST_F(Neighbors, MatchBruteForceInRandomBoxes) {
  for (const int count : {1, 2, 3, 33, 100, 257, 511, 700, 1023, 1024, 1025, 2049}) {
    const double reach = uniform(0.5, 3.0);
    const md::Box box{{uniform(-50, 50), uniform(-50, 50), 0.0},
                      {reach * uniform(2, 4), reach * uniform(2, 8), reach * uniform(2, 30)}};
    expect_brute_force_rows(box, around_corner(box, box.length, count), reach);
  }
}

TEST_F(Neighbors, CountEachCellOnceInShortBoxes) {
  for (const md::Vec3& length : {md::Vec3{2, 2, 2}, md::Vec3{2, 2.5, 3.5}, md::Vec3{3, 4, 2}}) {
    const md::Box box{{0, 0, 0}, length};
    EXPECT_GT(expect_brute_force_rows(box, around_corner(box, length, 200), 1.0), 10U);
  }
}

TEST_F(Neighbors, StaySortedInRowsOfManyTiles) {
  const md::Box box{{-5, -5, -5}, {20, 20, 20}};
  for (const int count : {1025, 1536, 2048, 2600}) {
    EXPECT_GT(expect_brute_force_rows(box, around_corner(box, {2, 2, 2}, count), 2.8), 1023U);
  }
  EXPECT_GT(expect_brute_force_rows(box, around_corner(box, {5, 5, 5}, 4700), 2.8), 2048U);
}

TEST_F(Neighbors, CostNothingForEmptySpace) {
  for (const double length : {1e3, 5e6, 1e9, 1e14}) {
    const md::Box box{{-length / 2, 0, 0}, {length, length, length}};
    Points points = around_corner(box, {12, 12, 12}, 600);
    const Points gas = around_corner(box, box.length, 600);
    points.insert(points.begin() + 300, gas.begin(), gas.end());
    EXPECT_GT(expect_brute_force_rows(box, points, 2.8), 20U);
  }
}

TEST_F(Neighbors, AreStrictlyCloserThanTheReach) {
  Points lattice;  // of spacing 1, so its points lie on the faces of cells
  for (int i = 0; i < 512; ++i) lattice.push_back({1.0 * (i & 7), 1.0 * ((i >> 3) & 7), 1.0 * (i >> 6)});
  const md::Box box{{0, 0, 0}, {8, 8, 8}};
  EXPECT_EQ(expect_brute_force_rows(box, lattice, 1.0), 0U);
  EXPECT_EQ(expect_brute_force_rows(box, lattice, 2.0), 26U);
}

TEST(Backends, StartWithTheDefaultExecutionSpace) {
  std::vector<std::string> names;
  md::for_each_backend([&](auto backend) { names.emplace_back(decltype(backend)::execution_space::name()); });
  EXPECT_EQ(names.at(0), Kokkos::DefaultExecutionSpace::name());
}

TEST(Grid, KeepsCellsNarrowInAVastBox) {
  const md::Grid grid({{0, 0, 0}, {1e9, 1e9, 1e9}}, 2.8);
  EXPECT_NE(grid.key_of({1, 1, 1}), grid.key_of({4, 1, 1}));
}

TEST(Arrays, ScanThreeLevelsOfTilesPast32Bits) {
  md::for_each_backend([](auto backend) {
    using Exec = typename decltype(backend)::execution_space;
    constexpr md::Offset size = md::Offset{md::array_tile} * md::array_tile + 5;
    const md::Array<Exec, md::Offset> counts("counts", size);
    Kokkos::deep_copy(counts, 100000);
    md::scan_counts(Exec{}, counts);
    Kokkos::fence();
    const auto offsets = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, counts);
    for (md::Offset i = 0; i < size; ++i) ASSERT_EQ(offsets(i), 100000 * i) << Exec::name();
  });
}

}  // namespace
