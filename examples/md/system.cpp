#include "system.hpp"

#include "kernels/verlet.hpp"

namespace md {
namespace {

template <class T>
using OnHost = Kokkos::View<T*, Kokkos::HostSpace>;

template <class Exec, class T>
std::vector<T> to_vector(const Exec& exec, const Array<Exec, T>& array) {
  std::vector<T> items(array.extent(0));
  Kokkos::deep_copy(exec, OnHost<T>(items.data(), items.size()), array);
  exec.fence();
  return items;
}

}  // namespace

template <class Exec>
System<Exec>::System(const Ranks& all_ranks, const Domain& own_domain)
    : ranks(all_ranks), domain(own_domain), migration(all_ranks), ghosts(all_ranks, own_domain) {}

template <class Exec>
void System<Exec>::add(const std::vector<Atom>& newcomers) {
  Buffer<Exec, Atom> packed("atoms");
  Kokkos::deep_copy(packed.resize(static_cast<Offset>(newcomers.size())),
                    OnHost<const Atom>(newcomers.data(), newcomers.size()));
  append(workspace, atoms, packed.items());
  exec().fence();
}

template <class Exec>
void System<Exec>::migrate() {
  wrap_positions(exec(), domain.box(), atoms.arrays());
  if (ranks.size() == 1) return;
  remove_leavers(workspace, domain, atoms, migration);
  append(workspace, atoms, migration.mail.deliver(exec()));
}

template <class Exec>
void System<Exec>::bin_owned() {
  grid = Grid(domain.brick(domain.rank()), domain.width(), atoms.owned());
  bin_points(workspace, grid, owned_positions(), owned_cells);
}

template <class Exec>
void System<Exec>::reorder_owned() {
  reorder(workspace, owned_cells, atoms.arrays());
}

template <class Exec>
void System<Exec>::renew_ghosts() {
  select_ghosts(workspace, owned_positions(), ghosts);
  exchange_ghosts(workspace, owned_positions(), ghosts, [&](const auto& arrived) {
    bin_points(workspace, grid, arrived, ghost_cells);
    atoms.set_ghosts(exec(), static_cast<Offset>(arrived.size()));
    tp::gather(workspace, ghost_cells.order.items(), arrived, ghost_positions());
  });
}

template <class Exec>
void System<Exec>::move_ghosts() {
  exchange_ghosts(workspace, owned_positions(), ghosts, [&](const auto& arrived) {
    tp::gather(workspace, ghost_cells.order.items(), arrived, ghost_positions());
  });
}

template <class Exec>
void System<Exec>::find_neighbors() {
  const BinnedAtoms<Exec> binned{grid, atoms.arrays().positions, owned_cells.offsets.items(),
                                 ghost_cells.offsets.items(), atoms.owned()};
  build_rows(workspace, binned, domain.reach(), neighbors);
}

template <class Exec>
void System<Exec>::compute_forces(double cutoff) {
  sum_rows(exec(), "md::forces", atoms.arrays().positions, neighbors.rows(), PairForce{cutoff},
           forces.resize(atoms.owned()));
}

template <class Exec>
void System<Exec>::begin_step(double step) {
  kick_and_drift<System>(exec(), atoms.arrays(), forces.items(), step);
}

template <class Exec>
void System<Exec>::end_step(double step) {
  kick<System>(exec(), atoms.arrays(), forces.items(), step);
}

template <class Exec>
void System<Exec>::mark_positions() {
  Kokkos::deep_copy(exec(), marks.resize(atoms.owned()), owned_positions());
}

template <class Exec>
int System<Exec>::begin_step_and_count_far(double step, double distance) {
  return kick_drift_and_count_far<System>(exec(), atoms.arrays(), forces.items(), step,
                                          marks.items(), distance);
}

template <class Exec>
void System<Exec>::compute_energies(double cutoff) {
  sum_rows(exec(), "md::energies", atoms.arrays().positions, neighbors.rows(), PairEnergies{cutoff},
           energies.resize(atoms.owned()));
}

template <class Exec>
Sums System<Exec>::sums() const {
  return ranks.sum(sum_energies(workspace, atoms.arrays(), energies.items()));
}

template <class Exec>
std::int64_t System<Exec>::overlapping_atom() const {
  return find_overlap(workspace, atoms.arrays(), energies.items());
}

template <class Exec>
std::int64_t System<Exec>::lost_atom() const {
  return find_lost(workspace, domain.box(), atoms.arrays());
}

template <class Exec>
std::vector<std::int64_t> System<Exec>::distances(double cutoff, int bins) const {
  const Array<Exec, std::int64_t> counts("md::distances", bins);
  count_distances(workspace, atoms.arrays().positions, neighbors.rows(), cutoff, counts);
  return to_vector(exec(), counts);
}

template <class Exec>
std::vector<Atom> System<Exec>::download() const {
  Buffer<Exec, Atom> packed("atoms");
  const auto records = bytes_of(packed.resize(atoms.owned()));
  atoms.arrays().with_all(
      [&](const auto&... all) { tp::pack(workspace, tp::iota(atoms.owned()), records, all...); });
  return to_vector(exec(), packed.items());
}

template <class Exec>
void System<Exec>::settle() {
  if (workspace.bytes() <= settled_bytes_) return;
  if (settled_bytes_ == 0) migration.mail.release();
  workspace.reserve(workspace.bytes() + workspace.bytes() / 8 + 65536);
  settled_bytes_ = workspace.bytes();
}

#ifdef MD_HAS_GPU
template class System<Kokkos::DefaultExecutionSpace>;
#endif
#ifdef MD_HAS_HOST_THREADS
template class System<Kokkos::DefaultHostExecutionSpace>;
#endif
#ifdef KOKKOS_ENABLE_SERIAL
template class System<Kokkos::Serial>;
#endif

}  // namespace md
