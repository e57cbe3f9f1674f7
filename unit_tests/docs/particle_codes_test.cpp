// Runs the samples of the guides to LAMMPS and SPARTA.

#include <teamprim/bin_sort.hpp>

#include "docs/arrays.hpp"
#include "docs/lammps.hpp"
#include "docs/sparta.hpp"

namespace docs {

using Rows = Kokkos::View<int**, Kokkos::LayoutRight>;
using Points = Kokkos::View<double**, Kokkos::LayoutRight>;

struct OddOnes {
  KOKKOS_FUNCTION int operator()(int i) const { return i % 2; }
};

TEST(Manual, LammpsBinsAndBorders) {
  const teamprim::Workspace<> s;
  const auto counts = view_of<int>({9, 9, 9});
  const Rows table("table", 3, 2);
  EXPECT_EQ(lammps::fill_bins(s, 5, OddOnes{}, 2, counts, table), 3);
  EXPECT_EQ(items_of(table), (std::vector{0, 2, 1, 3, 0, 0}));
  EXPECT_EQ(items_of(counts), (std::vector{3, 2, 9}));

  const auto coordinates = view_of<double>({1, 9, 1, 3, 2});
  const auto list = view_of<int>({9, 9, 9});
  EXPECT_EQ(lammps::select_slab(s, Points(coordinates.data(), 5, 1), 1, 5, 0, 1.0, 2.0, list), 2);
  EXPECT_EQ(items_of(list), (std::vector{2, 4, 9}));
}

TEST(Manual, LammpsExchangeAndSort) {
  const teamprim::Workspace<> s;
  const auto coordinates = view_of<double>({9, 1, 2, 0, 7});
  const auto leavers = view_of<int>({9, 9});
  const auto fillers = view_of<int>({9, 9});
  const Points x(coordinates.data(), 5, 1);
  EXPECT_EQ(lammps::plan_exchange(s, x, 5, 0, 0.0, 5.0, leavers, fillers), 2);
  EXPECT_EQ(items_of(fillers), (std::vector{3, -1}));
  const auto places = view_of<int>({9, 9, 9, 9});
  EXPECT_EQ(lammps::place_arrivals(s, 4, OddOnes{}, 10, places), 12);
  EXPECT_EQ(items_of(places), (std::vector{-1, 10, -1, 11}));

  using Keys = Kokkos::View<double*>;
  teamprim::BinSort<Keys, Kokkos::BinOp1D<Keys>> sorter(s, coordinates, {2, 0.0, 10.0});
  const auto custom = view_of<int>({0, 1, 2, 3, 4, 10, 11, 12, 13, 14});
  lammps::sort_atoms(s, sorter, x, Rows(custom.data(), 2, 5));
  EXPECT_EQ(items_of(coordinates), (std::vector<double>{1, 2, 0, 9, 7}));
  EXPECT_EQ(items_of(custom), (std::vector{1, 2, 3, 0, 4, 11, 12, 13, 10, 14}));
}

struct Molecule {
  int icell;
};

TEST(Manual, Sparta) {
  const teamprim::Workspace<> s;
  const auto particles = view_of<Molecule>({{1}, {0}, {1}, {0}});
  const auto ids = view_of<int>({10, 11, 12, 13});
  const auto counts = view_of<int>({9, 9});
  const Rows table("table", 2, 2);
  EXPECT_EQ(sparta::list_cells(s, particles, 4, 2, counts, table), 2);
  sparta::reorder(s, 4, 2, counts, table, view_of(std::vector(3, 9)), view_of(std::vector(4, 9)),
                  particles, ids);
  EXPECT_EQ(items_of(ids), (std::vector{11, 13, 10, 12}));
  EXPECT_EQ(items_of(table), (std::vector{0, 1, 2, 3}));

  const auto outbox = view_of<int>({9});
  const Kokkos::View<char*> bytes(reinterpret_cast<char*>(outbox.data()), sizeof(int));
  sparta::send_off(s, view_of<int>({0, 1}), view_of<int>({1}), 4, bytes, ids);
  EXPECT_EQ(items_of(outbox), std::vector{13});
  EXPECT_EQ(items_of(ids), (std::vector{10, 12, 10, 12}));
}

}  // namespace docs
