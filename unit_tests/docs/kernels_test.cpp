// The manual's samples of kernels. scripts/snippets.py copies the marked parts there.

#include "docs/arrays.hpp"

// [sort rows]
#include <teamprim/teamprim.hpp>
namespace tp = teamprim;
using Member = Kokkos::TeamPolicy<>::member_type;

// Sorts each row of a sparse graph, with any team size.
void sort_rows(Kokkos::View<const int*> offsets, Kokkos::View<int*> columns, int longest_row) {
  Kokkos::TeamPolicy<> policy(offsets.extent_int(0) - 1, Kokkos::AUTO);
  const auto plan = tp::reserve<tp::Sort<int>>(policy, longest_row);
  const auto kernel = KOKKOS_LAMBDA(const Member& member) {
    const int row = member.league_rank();
    tp::sort(plan.team(member),
             Kokkos::subview(columns, Kokkos::make_pair(offsets(row), offsets(row + 1))));
  };
  Kokkos::parallel_for("sort rows", policy, kernel);
}
// [sort rows]

namespace docs {

TEST(Manual, SortRows) {
  const auto columns = view_of<int>({5, 3, 9, 8, 1, 4});
  sort_rows(view_of<int>({0, 2, 2, 6}), columns, 4);
  EXPECT_EQ(items_of(columns), (std::vector{3, 5, 1, 4, 8, 9}));
}

// [running max]
using Exec = Kokkos::DefaultExecutionSpace;
using Policy =
    tp::TilePolicy<Exec, tp::Shape<128, 16>, tp::Load<int>, tp::Scan<int>, tp::Store<int>>;

// The running maximum within each 2048 items.
void running_max(Kokkos::View<const int*> in, Kokkos::View<int*> out) {
  const auto kernel = KOKKOS_LAMBDA(const Policy::member_type& member) {
    const Policy::team_type team(member);  // once per kernel body
    auto tile = tp::load(team, in);
    tp::inclusive_scan(team, tile, tp::Max{});
    tp::store(team, out, tile);
  };
  Kokkos::parallel_for("running max", Policy::over(Exec(), in.size()), kernel);
}
// [running max]

TEST(Manual, RunningMax) {
  std::vector<int> items(2050, 1);
  items[1] = 9;
  const auto view = view_of(items);
  running_max(view, view);
  std::fill(items.begin() + 1, items.begin() + 2048, 9);
  EXPECT_EQ(items_of(view), items);
}

// [own items]
using Block = tp::TilePolicy<Exec, tp::Shape<64, 4>, tp::Load<int, tp::Access::WarpTranspose>,
                             tp::Scan<int>, tp::Store<int>>;

// The body of a CUB kernel that squares its thread's items and takes BlockScan::ExclusiveSum.
KOKKOS_FUNCTION void sum_squares(const Block::team_type& team, const int* in, int* out) {
  int items[Block::items_per_thread];  // 4 on a GPU; on the host, all 256
  tp::load(team, in, 0, Block::tile_size).copy_to(items);
  for (int& item : items) item *= item;
  auto tile = tp::make_tile(team, items);
  tp::exclusive_scan(team, tile, 0);
  tp::store(team, out, 0, tile);
}
// [own items]

void run_sum_squares(int* items) {
  Kokkos::parallel_for(
      Block::teams(Exec(), 1), KOKKOS_LAMBDA(const Block::member_type& member) {
        sum_squares(Block::team_type(member), items, items);
      });
}

TEST(Manual, OwnItems) {
  const auto view = view_of(std::vector(256, 3));
  run_sum_squares(view.data());
  EXPECT_EQ(items_of(view).back(), 255 * 9);
}

// [sort positives]
// Moves each row's positive entries to its front, and sorts them.
void sort_positives(Kokkos::View<float**, Kokkos::LayoutRight> table, Kokkos::View<int*> counts) {
  const int rows = table.extent_int(0);
  Kokkos::TeamPolicy<> policy(tp::ceil_div(rows, 16), Kokkos::AUTO, 8);
  const auto plan = tp::reserve_lanes<tp::Select<float>, tp::Sort<float>>(policy, table.extent(1));
  const auto kernel = KOKKOS_LAMBDA(const Member& member) {
    const auto lanes = plan.lanes(member);  // in every thread, once per kernel body
    const int first = 16 * member.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(member, first, first + 16), [&](int i) {
      if (i >= rows) return;
      const auto row = Kokkos::subview(table, i, Kokkos::ALL);
      const int count = tp::copy_if(lanes, row, row, [](float x) { return x > 0; });
      tp::sort(lanes, Kokkos::subview(row, Kokkos::make_pair(0, count)));
      Kokkos::single(Kokkos::PerThread(member), [&] { counts(i) = count; });
    });
  };
  Kokkos::parallel_for("sort positives", policy, kernel);
}
// [sort positives]

TEST(Manual, SortPositives) {
  const auto items = view_of<float>({3, -1, 2, -5, -6, -7});
  const auto counts = view_of<int>({9, 9});
  sort_positives(Kokkos::View<float**, Kokkos::LayoutRight>(items.data(), 2, 3), counts);
  EXPECT_EQ(items_of(counts), (std::vector{2, 0}));
  EXPECT_EQ(items_of(Kokkos::subview(items, Kokkos::make_pair(0, 2))), (std::vector<float>{2, 3}));
}

// The least entry of a row and its position. The scope's plan lists Reduce<Indexed<double>>.
template <class Scope, class Row>
KOKKOS_FUNCTION tp::Indexed<double> least_entry(const Scope& s, const Row& row) {
  const auto entries = tp::generate(row.extent_int(0), [&](int i) {
    return tp::Indexed<double>{row(i), i};
  });
  return tp::reduce(s, entries, tp::ArgMin{});
}

void find_least(Kokkos::View<double*> row, Kokkos::View<int*> place) {
  Kokkos::TeamPolicy<> policy(1, Kokkos::AUTO);
  const auto plan = tp::reserve<tp::Reduce<tp::Indexed<double>>>(policy);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Member& member) {
        const int index = least_entry(plan.team(member), row).index;
        Kokkos::single(Kokkos::PerTeam(member), [&] { place(0) = index; });
      });
}

TEST(Manual, LeastEntry) {
  const auto place = view_of<int>({9});
  find_least(view_of<double>({4, 2, 1, 1}), place);
  EXPECT_EQ(items_of(place).at(0), 2);
}

}  // namespace docs
