// Each step of a rebuild, and all of them together, on LAMMPS's benchmark lattice: 4 million atoms
// on a GPU, 32,000 on the host. The atoms were sorted by cell and have moved since. Results are
// compared by atom id, in any order.

#include <cmath>

#include "harness/applications.hpp"
#include "md/bookkeeper.hpp"
#include "simulation.hpp"

namespace perf {

using Range = md::Range<Exec>;
using AtomArrays = md::AtomArrays<Exec>;

constexpr int lattice_side = on_gpu ? 100 : 20;
constexpr int atom_count = 4 * lattice_side * lattice_side * lattice_side;
constexpr double lattice_constant = 1.6795961913825073;

KOKKOS_INLINE_FUNCTION md::Vec3 noise(std::int64_t id, Word seed) {
  md::Vec3 vector{};
  for (int axis = 0; axis < 3; ++axis)
    vector[axis] = scramble(static_cast<Word>(id) * 16 + seed * 4 + axis) * 0x1p-31 - 1;
  return vector;
}

KOKKOS_INLINE_FUNCTION Word digest_of(const md::Vec3& v, Word seed = 0) {
  return mixed(mixed(mixed(seed, v.x), v.y), v.z);
}

KOKKOS_INLINE_FUNCTION Word digest_of(const md::Atom& atom) {
  const int* const turns = atom.image.turns;
  return digest_of(atom.position,
                   digest_of(atom.velocity,
                             mixed(atom.type + turns[0] + 3 * turns[1] + 9 * turns[2], atom.mass)));
}

void lay_lattice(const AtomArrays& atoms, const md::Array<Exec, md::Energies>& energies) {
  Kokkos::parallel_for(
      "perf::lattice", Range(0, atom_count), KOKKOS_LAMBDA(int i) {
        const int cell[3] = {i / 4 % lattice_side, i / 4 / lattice_side % lattice_side,
                             i / 4 / lattice_side / lattice_side};
        md::Vec3 site{};
        for (int axis = 0; axis < 3; ++axis)
          site[axis] = cell[axis] + (i % 4 < 3 && i % 4 != axis ? 0.5 : 0.0);
        put_atom(atoms, i,
                 {i,
                  site * lattice_constant + noise(i, 0) * 0.3,
                  {i % 3 - 1.0, i % 5 - 2.0, 1.0},
                  1.0 + i % 2,
                  1,
                  {}});
        energies(i) = {-1.0 * (i % 7),
                       1.0 * (i % 11)};  // whole numbers, as the velocities: their sums are exact
      });
}

void move_and_save(const AtomArrays& atoms, const md::Array<Exec, md::Atom>& saved) {
  Kokkos::parallel_for(
      "perf::move", Range(0, atom_count), KOKKOS_LAMBDA(int i) {
        saved(i) = atom_at(atoms, i);
        saved(i).position = atoms.positions(i) + noise(atoms.ids(i), 1) * 0.15;
      });
}

// The last `marked` atoms count differently.
void digest_atoms(const Job& job, const AtomArrays& atoms, const md::Grid& grid, int marked,
                  bool with_cells) {
  Kokkos::parallel_for(
      "perf::digest_atoms", Range(0, atoms.owned()), KOKKOS_LAMBDA(int i) {
        job.out[atoms.ids(i)] =
            digest_of(atom_at(atoms, i)) + (i >= atoms.owned() - marked ? 1 : 0);
        if (with_cells) job.out_ints()[i] = grid.cell_of(atoms.positions(i));
      });
}

// Without a row stride, `counts` are offsets.
void digest_cells(const Job& job, const AtomArrays& atoms, const CellTable& table, int cells) {
  Kokkos::parallel_for(
      "perf::digest_cells", Range(0, cells), KOKKOS_LAMBDA(int cell) {
        const bool padded = table.row_stride > 0;
        const int* const row =
            table.entries + (padded ? cell * table.row_stride : table.counts[cell]);
        const int count = padded ? table.counts[cell] : table.counts[cell + 1] - table.counts[cell];
        for (int slot = 0; slot < count; ++slot) job.out[atoms.ids(row[slot])] = cell;
      });
}

void digest_ghosts(const Job& job, const AtomArrays& atoms) {
  Kokkos::parallel_for(
      "perf::digest_ghosts", Range(atoms.owned(), md::size_of(atoms.positions)),
      KOKKOS_LAMBDA(int i) {
        const Word digest = digest_of(atoms.positions(i));
        Kokkos::atomic_add(job.out + digest % atom_count, digest);
      });
}

void digest_rows(const Job& job, const AtomArrays& atoms, const NeighborTable& table) {
  Kokkos::parallel_for(
      "perf::digest_rows", Range(0, atoms.owned()), KOKKOS_LAMBDA(int i) {
        const int* const row =
            table.entries + (table.starts ? table.starts[i] : i * table.row_stride);
        Word sum = 0;
        const md::Offset count =
            table.starts ? table.starts[i + 1] - table.starts[i] : table.counts[i];
        for (int k = 0; k < count; ++k)
          sum += digest_of(atoms.positions(row[k * table.entry_stride]));
        job.out[atoms.ids(i)] = sum;
      });
}

void digest_sums(const Job& job, const md::Sums& sums) {
  Kokkos::parallel_for(
      "perf::digest_sums", Range(0, 1), KOKKOS_LAMBDA(int) {
        job.out_ints()[0] =
            digest_of(md::Vec3{sums.pairs.potential, sums.pairs.virial, sums.kinetic});
      });
}

namespace {

// A rebuild takes the first five in order. Binning alone is a part of reordering, and for the peer
// of the lists too.
enum Step { migration, reordering, ghosts, neighbors, sums, binning };

class Rebuild {
 public:
  explicit Rebuild(std::unique_ptr<Bookkeeper> keeper) : keeper_(std::move(keeper)) {
    md::System<Exec>& system = keeper_->system;
    system.atoms.set_owned(Exec(), atom_count);
    lay_lattice(atoms(), system.energies.resize(atom_count));
    system.migrate();
    system.bin_owned();
    system.reorder_owned();
    move_and_save(atoms(), saved_);
  }

  void rewind_to(int step) {
    keeper_->system.atoms.set_owned(Exec(), 0);
    md::append(keeper_->system.workspace, keeper_->system.atoms, saved_);
    take(migration, step == binning ? reordering : step == sums ? neighbors : step);
  }

  void take(int first, int end) {
    for (int step = first; step < end; ++step) {
      if (step == migration) leavers_ = keeper_->migrate();
      if (step == reordering) keeper_->reorder();
      if (step == ghosts) keeper_->select_ghosts();
      if (step == neighbors) table_ = keeper_->find_neighbors();
      if (step == sums) sums_ = keeper_->sum();
      if (step == binning) table_ = keeper_->bin();
    }
  }

  void digest(const Job& job, int first, int end) const {
    const md::Grid& grid = keeper_->system.grid;
    if (end == migration + 1) digest_atoms(job, atoms(), grid, leavers_, false);
    if (end == reordering + 1) digest_atoms(job, atoms(), grid, 0, true);
    if (end == ghosts + 1) digest_ghosts(job, atoms());
    if (first <= neighbors && end > neighbors) digest_rows(job, atoms(), table_);
    if (end == sums + 1) digest_sums(job, sums_);
    if (end == binning + 1) digest_cells(job, atoms(), table_, grid.cells());
  }

 private:
  AtomArrays atoms() const { return keeper_->system.atoms.arrays(); }

  std::unique_ptr<Bookkeeper> keeper_;
  md::Array<Exec, md::Atom> saved_{"saved", atom_count};
  int leavers_ = 0;
  NeighborTable table_{};
  md::Sums sums_{};
};

void append(std::vector<Case>& cases, const std::string& name, int first, int end,
            double target = 0) {
  Case one{"md/" + name,
           {{"teamprim/", "Kokkos/repeatable", on_gpu ? 1.0 : 0.0},
            {"teamprim/", "Kokkos/atomics", target}}};
  one.items = atom_count;
  one.clock = whole_call;
  cases.push_back(one);
  for (const auto make : {stock_bookkeeper, repeatable_bookkeeper, teamprim_bookkeeper}) {
    const bool ours = make == teamprim_bookkeeper;
    const char* const stock = make == stock_bookkeeper ? "atomics" : "repeatable";
    add_prepared(one.name, ours ? "teamprim" : "Kokkos", ours ? "example" : stock,
                 [=](const Job& job) {
                   const md::Vec3 corner = md::Vec3{1, 1, 1} * (lattice_side * lattice_constant);
                   const double reach = 2.5 + md::skin;
                   const auto rebuild = std::make_shared<Rebuild>(
                       make(md::Domain({{}, corner}, reach, 1, 0),
                            md::Domain({{}, corner * 2}, reach, EightRanks().size(), 0)));
                   return Attempt{[=] { rebuild->take(first, end); },
                                  [=] { rebuild->digest(job, first, end); },
                                  [=] { rebuild->rewind_to(first); }};
                 });
  }
}

}  // namespace

void append_md_cases(std::vector<Case>& cases) {
  append(cases, "migration", migration, migration + 1);
  append(cases, "binning", binning, binning + 1);
  append(cases, "reordering", reordering, reordering + 1);
  append(cases, "ghosts", ghosts, ghosts + 1);
  append(cases, "neighbors", neighbors, neighbors + 1);
  append(cases, "sums", sums, sums + 1);
  append(cases, "bookkeeping", migration, sums + 1, on_gpu ? 2 : 0);
}

}  // namespace perf
