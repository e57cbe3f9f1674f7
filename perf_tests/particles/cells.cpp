// Cell tables. Every side tells the host whether a row has overflowed. The outputs are compared as
// each particle's row, in any order within it.

#include <teamprim/view/bin.hpp>

#include "harness/plain.hpp"
#include "particles/cases.hpp"

namespace perf::particles {

template <class Layout>
struct CellTable {
  static constexpr int width = 32;

  CellTable(int count, double drift)
      : cells(cells_after(count, drift)),
        counts("counts", count / per_cell),
        entries("table", count / per_cell, width) {}

  void by_atomics(bool sorted) const {
    const CellTable table = *this;
    Kokkos::deep_copy(Exec(), counts, 0);
    Kokkos::parallel_for(
        "stock::bin", Range(0, cells.extent_int(0)), KOKKOS_LAMBDA(int i) {
          const int cell = table.cells(i);
          const int slot = Kokkos::atomic_fetch_add(&table.counts(cell), 1);
          if (slot < width) table.entries(cell, slot) = i;
          if (slot >= width) table.overflow() = 1;
        });
    if (sorted) {
      Kokkos::parallel_for(
          "stock::sort_rows", Range(0, counts.extent_int(0)),
          KOKKOS_LAMBDA(int cell) { sort_by_insertion(table.entries, cell, table.listed(cell)); });
    }
    int overflowed = 0;
    Kokkos::deep_copy(overflowed, overflow);
  }

  KOKKOS_FUNCTION int listed(int cell) const { return counts(cell) < width ? counts(cell) : width; }

  // Which items of a row that overflows are listed depends on the order.
  void digest(const Job& job) const {
    const CellTable table = *this;
    Kokkos::parallel_for(
        "perf::digest_table", Range(0, counts.extent_int(0)), KOKKOS_LAMBDA(int cell) {
          job.out_ints()[cell] = table.counts(cell);
          if (table.counts(cell) > width) return;
          for (int slot = 0; slot < table.counts(cell); ++slot)
            job.out[table.entries(cell, slot)] = cell;
        });
  }

  Items<int> cells, counts;
  Kokkos::View<int**, Layout, Exec::memory_space> entries;
  Kokkos::View<int, Exec::memory_space> overflow{"overflow"};
};

template <class Layout>
void append_table(std::vector<Case>& cases, const std::string& name, int items, double drift,
                  bool has_targets) {
  const double weight = on_gpu && has_targets ? 1 : 0;
  cases.push_back(particle_case(name, items,
                                {{"teamprim/stable", "Kokkos/atomics", 0.85 * weight},
                                 {"teamprim/any_order", "Kokkos/atomics", 0.97 * weight},
                                 {"teamprim/stable", "Kokkos/sorted_rows"}}));
  using Table = CellTable<Layout>;
  using Workspace = teamprim::Workspace<Exec>;
  const auto side = [&](const char* who, const char* how, auto run) {
    add_prepared(cases.back().name, who, how, [=](const Job& job) {
      const Table table(items, drift);
      return Attempt{[=, s = Workspace()] { run(s, table); }, [=] { table.digest(job); }};
    });
  };
  side("Kokkos", "atomics", [](const Workspace& /*s*/, const Table& t) { t.by_atomics(false); });
  side("Kokkos", "sorted_rows", [](const Workspace& /*s*/, const Table& t) { t.by_atomics(true); });
  side("teamprim", "stable", [](const Workspace& s, const Table& t) {
    (void)teamprim::bin(s, t.cells, t.counts, t.entries);
  });
  side("teamprim", "any_order", [](const Workspace& s, const Table& t) {
    (void)teamprim::bin(s, t.cells, t.counts, t.entries, teamprim::AnyOrder{});
  });
}

}  // namespace perf::particles

void perf::append_particle_cases(std::vector<Case>& cases) {
  using namespace particles;
  constexpr int most = on_gpu ? 10000000 : 2000000;
  for (const int items : {32000, 500000, most}) {
    const std::string size = std::to_string(items / 1000) + "K";
    append_table<Kokkos::LayoutRight>(cases, "table_rows_" + size, items, 0.3, true);
    append_table<Kokkos::LayoutLeft>(cases, "table_columns_" + size, items, 0.3, true);
  }
  append_table<Kokkos::LayoutLeft>(cases, "table_columns_drifted", most, 3, true);
  append_table<Kokkos::LayoutRight>(cases, "table_rows_random", most, 50, false);
  append_table<Kokkos::LayoutLeft>(cases, "table_columns_random", most, 50, false);
  append_moves(cases);
}
