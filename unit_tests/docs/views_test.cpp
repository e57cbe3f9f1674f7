// The manual's samples of calls on whole Views. scripts/snippets.py copies the marked parts there.

#include <cstdint>
#include <teamprim/teamprim.hpp>

#include "docs/arrays.hpp"

namespace tp = teamprim;

// [key traits]
struct Cell {
  std::uint16_t x, y;
};

template <>
struct teamprim::KeyTraits<Cell> {
  static constexpr KeyCategory category = KeyCategory::Other;  // or Signed, Unsigned, Floating
  using bits_type = std::uint32_t;                             // unsigned, and as large as the key
  // Inverse to each other. Keys sort as their encodings do.
  KOKKOS_FUNCTION static bits_type encode(Cell c) { return bits_type{c.y} << 16 | c.x; }
  KOKKOS_FUNCTION static Cell decode(bits_type b) {
    return {std::uint16_t(b), std::uint16_t(b >> 16)};
  }
  KOKKOS_FUNCTION static Cell least() { return decode(0); }
  KOKKOS_FUNCTION static Cell greatest() { return decode(~0U); }
};
// [key traits]

namespace docs {

TEST(Manual, KeyTraits) {
  const auto cells = view_of<Cell>({{1, 2}, {7, 1}, {0, 2}});
  tp::sort(Kokkos::DefaultExecutionSpace(), cells);
  const auto sorted = items_of(cells);
  EXPECT_EQ((std::vector<int>{sorted[0].x, sorted[1].x, sorted[2].x}), (std::vector{7, 0, 1}));
}

// [particles]
struct Particles {
  Kokkos::View<double* [3]> x;
  Kokkos::View<int*> id, cell, cell_offsets, order;
  tp::Workspace<> workspace{};  // keeps its memory from step to step

  void sort_by_cell() const {
    tp::bin(workspace, cell, cell_offsets, order);
    tp::permute(workspace, order, x, id, cell);
  }
};
// [particles]

TEST(Manual, Particles) {
  const Particles particles{Kokkos::View<double* [3]>("x", 4), view_of<int>({10, 11, 12, 13}),
                            view_of<int>({2, 0, 2, 0}), view_of(std::vector(4, 9)),
                            view_of(std::vector(4, 9))};
  particles.sort_by_cell();
  EXPECT_EQ(items_of(particles.id), (std::vector{11, 13, 10, 12}));
  EXPECT_EQ(items_of(particles.cell_offsets), (std::vector{0, 2, 2, 4}));
}

// Lists the positions of the positive items, and leaves their number in `found`, without waiting.
void find_positives(const tp::Workspace<>& s, Kokkos::View<const float*> in,
                    Kokkos::View<int*> positions, Kokkos::View<std::int64_t> found) {
  const auto is_positive = KOKKOS_LAMBDA(int i) { return in(i) > 0; };
  tp::copy_if(s, tp::iota(in.extent_int(0)), positions, is_positive, tp::into(found));
}

TEST(Manual, Into) {
  const auto positions = view_of<int>({9, 9, 9});
  const Kokkos::View<std::int64_t> found("found");
  find_positives(tp::Workspace<>(), view_of<float>({0, 2, -1, 5}), positions, found);
  EXPECT_EQ(items_of(positions), (std::vector{1, 3, 9}));
  EXPECT_EQ(items_of(found).at(0), 2);
}

}  // namespace docs
