#include <teamprim/view/select.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void copy_if(const Workspace& workspace, const Job& job) {
  const Arrays<Exec> data(job);
  tp::copy_if(workspace, data.in, data.out, IsOdd{}, into_count(job));
}

void copy_flagged(const Workspace& workspace, const Job& job) {
  const Arrays<Exec> data(job);
  tp::copy_flagged(workspace, array_of<Exec>(job.in + job.items, job.items), data.in, data.out,
                   into_count(job));
}

void unique(const Workspace& workspace, const Job& job) {
  const Arrays<Exec> data(job);
  tp::unique_copy(workspace, data.in, data.out, into_count(job));
}

const Registration registration([] {
  add_view("view/copy_if", copy_if);
  add_view("view/copy_flagged", copy_flagged);
  for (const std::string runs : run_kinds) add_view("view/unique" + runs, unique);
});

}  // namespace
}  // namespace perf::PERF_FILE
