#include <teamprim/view/bin.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void bin(const Workspace& workspace, const Job& job) {
  const Arrays<Exec, int> data(job);
  tp::bin(workspace, data.in, array_of<Exec>(job.out_ints(), job.items / items_per_cell + 1),
          data.out);
}

const Registration registration([] {
  add_view("view/bin", bin);
  add_view("view/bin_one_cell", bin);
});

}  // namespace
}  // namespace perf::PERF_FILE
