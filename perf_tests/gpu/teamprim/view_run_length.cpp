#include <teamprim/view/run_length.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void encode(const Workspace& workspace, const Job& job) {
  const auto values = array_of<Exec>(job.out, room_before_count(job));
  const auto lengths = array_of<Exec>(job.out_ints(), room_before_count(job));
  tp::run_length_encode(workspace, array_of<Exec>(job.in, job.items), values, lengths,
                        into_count(job));
}

const Registration registration([] {
  for (const std::string runs : run_kinds) add_view("view/run_length" + runs, encode);
});

}  // namespace
}  // namespace perf::PERF_FILE
