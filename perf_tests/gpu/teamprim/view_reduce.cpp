#include <teamprim/view/reduce.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void reduce(const Workspace& workspace, const Job& job) {
  tp::reduce(workspace, array_of<Exec>(job.in, job.items), tp::into(scalar_at<Exec>(job.out)));
}

const Registration registration([] { add_view("view/reduce", reduce); });

}  // namespace
}  // namespace perf::PERF_FILE
