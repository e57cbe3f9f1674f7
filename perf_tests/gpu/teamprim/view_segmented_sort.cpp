#include <teamprim/view/segmented_sort.hpp>

#include "gpu/teamprim/view.hpp"

namespace perf::PERF_FILE {
namespace {

void sort_keys(const Workspace& workspace, const Job& job) {
  tp::segmented_sort(workspace, array_of<Exec>(job.out, job.items), segment_offsets(job));
}

void sort_pairs(const Workspace& workspace, const Job& job) {
  const Arrays<Exec> data(job);
  tp::segmented_sort_by_key(workspace, data.out, data.out_ints, segment_offsets(job));
}

const Registration registration([] {
  for (const std::string lengths : segment_lengths) {
    add_view("view/segmented_sort_" + lengths, sort_keys);
    add_view("view/segmented_pairs_" + lengths, sort_pairs);
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
