// The example's own functions.

#include "md/bookkeeper.hpp"

namespace perf {
namespace {

class Ours final : public Bookkeeper {
 public:
  using Bookkeeper::Bookkeeper;

  int migrate() override {
    md::remove_leavers(system.workspace, split, system.atoms, migration_);
    md::append(system.workspace, system.atoms, migration_.mail.outbox());
    system.migrate();
    return md::size_of(migration_.mail.outbox());
  }

  CellTable bin() override {
    system.bin_owned();
    return {system.owned_cells.offsets.items().data(), nullptr,
            system.owned_cells.order.items().data(), 0, 1};
  }

  void reorder() override {
    system.bin_owned();
    system.reorder_owned();
  }

  void select_ghosts() override { system.renew_ghosts(); }

  NeighborTable find_neighbors() override {
    system.find_neighbors();
    const md::Rows<Exec> rows = system.neighbors.rows();
    return {nullptr, rows.offsets.data(), rows.entries.data(), 0, 1};
  }

  md::Sums sum() override { return system.sums(); }

 private:
  EightRanks ranks_;
  md::Migration<Exec> migration_{ranks_};
};

}  // namespace

std::unique_ptr<Bookkeeper> teamprim_bookkeeper(const md::Domain& periodic,
                                                const md::Domain& split) {
  return std::make_unique<Ours>(periodic, split);
}

}  // namespace perf
