#include <teamprim/view/segmented.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void reduce(const Workspace& workspace, const Job& job) {
  tp::segmented_reduce(workspace, array_of<Exec>(job.in, job.items),
                       array_of<Exec>(job.out, job.rows), segment_offsets(job), Word{0});
}

const Registration registration([] {
  for (const std::string lengths : segment_lengths)
    add_view("view/segmented_reduce_" + lengths, reduce);
});

}  // namespace
}  // namespace perf::PERF_FILE
