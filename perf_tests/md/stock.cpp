// The same work in the patterns of stock Kokkos: atomic appends that grow and retry, padded tables,
// and BinSort with one permute per array. Tables keep their memory, so after the first call nothing
// is retried. The order of leavers, ghosts, a cell's atoms and a row's neighbours is whatever the
// atomics give. The repeatable form makes its lists by parallel_scan, and sorts each cell's atoms.

#include <Kokkos_Sort.hpp>

#include "harness/plain.hpp"
#include "md/bookkeeper.hpp"
#include "md/scanned.hpp"

namespace perf {

using Range = md::Range<Exec>;
using Ints = md::Array<Exec, int>;
using Points = md::Array<Exec, md::Vec3>;

// Rows that kernels append to. A row counts on when it is full.
template <class Layout>
struct PaddedTable {
  Kokkos::View<int**, Layout, Exec::memory_space> entries;
  Ints counts;
  Kokkos::View<int, Exec::memory_space> needed{"needed"};

  // [append]
  KOKKOS_FUNCTION void put(int row, int slot, int item) const {
    if (slot < entries.extent_int(1)) {
      entries(row, slot) = item;
    } else {
      Kokkos::atomic_fetch_max(&needed(), slot + 1);
    }
  }
  KOKKOS_FUNCTION void append(int row, int item) const {
    put(row, Kokkos::atomic_fetch_add(&counts(row), 1), item);
  }

  void fill(int rows, const std::function<void(const PaddedTable&)>& kernel) {
    for (int width = entries.extent_int(1);;) {
      if (rows > entries.extent_int(0) || width > entries.extent_int(1)) {
        entries = decltype(entries)(Kokkos::view_alloc(Kokkos::WithoutInitializing, "table"), rows,
                                    width + width / 8);
        counts = Ints("counts", rows);
      }
      Kokkos::deep_copy(Exec(), counts, 0);
      kernel(*this);
      Kokkos::deep_copy(width, needed);
      if (width <= entries.extent_int(1)) return;
    }
  }
  // [append]

  NeighborTable view() const {
    return {counts.data(), nullptr, entries.data(), static_cast<md::Offset>(entries.stride(0)),
            static_cast<md::Offset>(entries.stride(1))};
  }
};

using Lists = PaddedTable<Kokkos::LayoutRight>;
using NeighborLists = PaddedTable<Exec::array_layout>;

void list_leavers(const Lists& table, const md::Domain& domain, const md::AtomArrays<Exec>& atoms) {
  const Points positions = atoms.positions;
  Kokkos::parallel_for(
      "stock::leavers", Range(0, atoms.owned()), KOKKOS_LAMBDA(int i) {
        if (domain.owner(positions(i)) != domain.rank()) table.append(0, i);
      });
}

// Row 0 of `moves` gets the holes, and row 1 as many survivors from the tail.
void pack_and_pair(const Lists& moves, const Lists& leavers, const md::Domain& domain,
                   const md::AtomArrays<Exec>& atoms, const md::Array<Exec, md::Atom>& outbox) {
  const int tail = atoms.owned() - md::size_of(outbox);
  Kokkos::parallel_for(
      "stock::pack", Range(0, md::size_of(outbox)), KOKKOS_LAMBDA(int k) {
        const int leaver = leavers.entries(0, k);
        outbox(k) = atom_at(atoms, leaver);
        if (leaver < tail) moves.append(0, leaver);
        if (domain.owner(atoms.positions(tail + k)) == domain.rank()) moves.append(1, tail + k);
      });
}

void fill_holes(const Lists& moves, const md::AtomArrays<Exec>& atoms, int most) {
  Kokkos::parallel_for(
      "stock::fill_holes", Range(0, most), KOKKOS_LAMBDA(int k) {
        if (k < moves.counts(0))
          put_atom(atoms, moves.entries(0, k), atom_at(atoms, moves.entries(1, k)));
      });
}

void unpack_atoms(const md::AtomArrays<Exec>& atoms, const md::Array<Exec, md::Atom>& inbox) {
  const int first = atoms.owned() - md::size_of(inbox);
  Kokkos::parallel_for(
      "stock::unpack", Range(0, md::size_of(inbox)),
      KOKKOS_LAMBDA(int k) { put_atom(atoms, first + k, inbox(k)); });
}

// [bin]
void list_cells(const Lists& table, const md::Grid& grid, const Points& positions, int count) {
  Kokkos::parallel_for(
      "stock::bin", Range(0, count),
      KOKKOS_LAMBDA(int i) { table.append(grid.cell_of(positions(i)), i); });
}
// [bin]

void sort_each_row(const Lists& table, int rows) {
  Kokkos::parallel_for(
      "stock::sort_rows", Range(0, rows),
      KOKKOS_LAMBDA(int row) { sort_by_insertion(table.entries, row, table.counts(row)); });
}

void list_ghosts(const Lists& table, const md::Ghosts<Exec>& ghosts, const Points& positions,
                 int owned) {
  const md::Box interior = ghosts.interior;
  const auto halos = ghosts.halos;
  Kokkos::parallel_for(
      "stock::ghosts", Range(0, owned), KOKKOS_LAMBDA(int i) {
        const md::Vec3 position = positions(i);
        if (interior.contains(position)) return;
        for (int halo = 0; halo < md::size_of(halos); ++halo) {
          if (halos(halo).source.contains(position)) table.append(halo, i);
        }
      });
}

void place_ghosts(const Lists& table, const md::Array<Exec, md::Halo>& halos,
                  const Points& positions, int owned) {
  Kokkos::parallel_for(
      "stock::place_ghosts", Range(owned, md::size_of(positions)), KOKKOS_LAMBDA(int i) {
        int halo = 0;
        int slot = i - owned;
        while (slot >= table.counts(halo)) slot -= table.counts(halo++);
        positions(i) = positions(table.entries(halo, slot)) + halos(halo).shift;
      });
}

void list_neighbors(const NeighborLists& table, const Lists& cells, const md::Grid& grid,
                    const Points& positions, int owned, double reach) {
  Kokkos::parallel_for(
      "stock::neighbors", Range(0, owned), KOKKOS_LAMBDA(int i) {
        const md::Vec3 centre = positions(i);
        const int own_cell = grid.cell_of(centre);
        int found = 0;
        for (int k = 0; k < md::Grid::stencil_size; ++k) {
          const int cell = grid.stencil_cell(own_cell, k);
          for (int slot = 0, count = cells.counts(cell); slot < count; ++slot) {
            const int j = cells.entries(cell, slot);
            if ((positions(j) - centre).squared() < reach * reach && j != i)
              table.put(i, found++, j);
          }
        }
        table.counts(i) = found;
      });
}

md::Sums sum_atoms(const md::AtomArrays<Exec>& atoms,
                   const md::Array<Exec, md::Energies>& energies) {
  md::Sums sums{};
  Kokkos::parallel_reduce(
      "stock::sums", Range(0, atoms.owned()),
      KOKKOS_LAMBDA(int i, double& potential, double& virial, double& kinetic) {
        potential += energies(i).potential;
        virial += energies(i).virial;
        kinetic += 0.5 * atoms.masses(i) * atoms.velocities(i).squared();
      },
      sums.pairs.potential, sums.pairs.virial, sums.kinetic);
  return sums;
}

struct CellOfPoint {
  md::Grid grid;
  int cells = 0;

  template <class View>
  KOKKOS_FUNCTION int bin(const View& points, int i) const {
    return grid.cell_of(points(i));
  }
  KOKKOS_FUNCTION int max_bins() const { return cells; }
  template <class View>
  KOKKOS_FUNCTION bool operator()(const View& /*points*/, int left, int right) const {
    return left < right;
  }
};

namespace {

class Stock : public Bookkeeper {
 public:
  using Bookkeeper::Bookkeeper;

  int migrate() override {
    const auto atoms = system.atoms.arrays();
    leavers_.fill(1, [&](const Lists& table) { list_leavers(table, split, atoms); });
    const int count = total_of(leavers_);
    const auto outbox = outbox_.resize(count);
    moves_.fill(2,
                [&](const Lists& table) { pack_and_pair(table, leavers_, split, atoms, outbox); });
    fill_holes(moves_, atoms, count);
    unpack_atoms(atoms, outbox);
    system.migrate();
    return count;
  }

  CellTable bin() override {
    const Points positions = system.atoms.arrays().positions;
    cells_.fill(system.grid.cells(), [&](const Lists& table) {
      list_cells(table, system.grid, positions, md::size_of(positions));
    });
    if (sorts_cells()) sort_each_row(cells_, system.grid.cells());
    return cells_.view();
  }

  // BinSort is constructed once. Its sort allocates a buffer in every call, and cannot be given
  // one.
  void reorder() override {
    const auto atoms = system.atoms.arrays();
    if (atoms.positions.data() != sorted_) {
      sorter_ = std::make_unique<Sorter>(
          atoms.positions, CellOfPoint{system.grid, system.grid.cells()}, sorts_cells());
    }
    sorted_ = atoms.positions.data();
    Kokkos::deep_copy(Exec(), sorter_->bin_count_atomic, 0);
    const auto sort_all = [&](const auto&... exec) {
      // [reorder]
      sorter_->create_permute_vector(exec...);
      sorter_->sort(exec..., atoms.ids);
      sorter_->sort(exec..., atoms.positions);
      sorter_->sort(exec..., atoms.velocities);
      sorter_->sort(exec..., atoms.masses);
      sorter_->sort(exec..., atoms.types);
      sorter_->sort(exec..., atoms.images);
      // [reorder]
    };
#if KOKKOS_VERSION >= 30700
    sort_all(Exec());
#else
    sort_all();
#endif
  }

  void select_ghosts() override {
    const int owned = system.atoms.owned();
    ghosts_.fill(md::size_of(system.ghosts.halos), [&](const Lists& table) {
      list_ghosts(table, system.ghosts, system.atoms.arrays().positions, owned);
    });
    system.atoms.set_ghosts(Exec(), total_of(ghosts_));
    place_ghosts(ghosts_, system.ghosts.halos, system.atoms.arrays().positions, owned);
  }

  NeighborTable find_neighbors() override {
    bin();
    rows_.fill(system.atoms.owned(), [&](const NeighborLists& table) {
      list_neighbors(table, cells_, system.grid, system.atoms.arrays().positions,
                     system.atoms.owned(), system.domain.reach());
    });
    return rows_.view();
  }

  md::Sums sum() override { return sum_atoms(system.atoms.arrays(), system.energies.items()); }

 protected:
  virtual bool sorts_cells() const { return false; }

  md::Buffer<Exec, md::Atom> outbox_{"atoms"};

 private:
  using Sorter = Kokkos::BinSort<Points, CellOfPoint>;

  int total_of(const Lists& table) const {
    const auto counts = Kokkos::subview(on_host_, Kokkos::make_pair(0, md::size_of(table.counts)));
    Kokkos::deep_copy(counts, table.counts);
    int total = 0;
    for (int row = 0; row < md::size_of(counts); ++row) total += counts(row);
    return total;
  }

  Lists leavers_, moves_, ghosts_, cells_;
  NeighborLists rows_;
  std::unique_ptr<Sorter> sorter_;
  const md::Vec3* sorted_ = nullptr;
  Kokkos::View<int*, Kokkos::HostSpace> on_host_{"counts", md::Grid::stencil_size};
};

class Repeatable final : public Stock {
 public:
  using Stock::Stock;

  int migrate() override {
    const int count = migrate_by_scans(split, system.atoms.arrays(), lists_, outbox_);
    unpack_atoms(system.atoms.arrays(), outbox_.items());
    system.migrate();
    return count;
  }

  void select_ghosts() override { add_ghosts_by_scans(system.ghosts, system.atoms, lists_); }

 private:
  bool sorts_cells() const override { return true; }

  ScannedLists lists_;
};

}  // namespace

std::unique_ptr<Bookkeeper> repeatable_bookkeeper(const md::Domain& periodic,
                                                  const md::Domain& split) {
  return std::make_unique<Repeatable>(periodic, split);
}

std::unique_ptr<Bookkeeper> stock_bookkeeper(const md::Domain& periodic, const md::Domain& split) {
  return std::make_unique<Stock>(periodic, split);
}

}  // namespace perf
