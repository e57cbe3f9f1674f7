#include <teamprim/view/by_key.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void reduce_by_key(const Workspace& workspace, const Job& job) {
  const auto keys = array_of<Exec>(job.in, job.items);
  const auto values = array_of<Exec>(job.in + job.items, job.items);
  const auto keys_out = array_of<Exec>(job.out, room_before_count(job));
  const auto sums = array_of<Exec>(job.out + job.items, room_before_count(job));
  tp::reduce_by_key(workspace, keys, values, keys_out, sums, into_count(job));
}

const Registration registration([] {
  for (const std::string runs : run_kinds) add_view("view/reduce_by_key" + runs, reduce_by_key);
});

}  // namespace
}  // namespace perf::PERF_FILE
