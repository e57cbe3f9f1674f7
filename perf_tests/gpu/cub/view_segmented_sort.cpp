#include <cub/device/device_segmented_sort.cuh>

#include "gpu/cub/view.hpp"

namespace perf::PERF_FILE {
namespace {

using Sort = cub::DeviceSegmentedSort;

void add_keys(const std::string& name) {
  add_double_buffer<Word>(
      name, [](void* storage, std::size_t& bytes, auto& keys, auto& /*values*/, const Job& job) {
        return Sort::SortKeys(storage, bytes, keys, job.items, job.rows, job.offsets,
                              job.offsets + 1, stream());
      });
  add_device(name, "separate", [](void* storage, std::size_t& bytes, const Job& job) {
    return Sort::SortKeys(storage, bytes, job.original, job.out, job.items, job.rows, job.offsets,
                          job.offsets + 1, stream());
  });
}

void add_pairs(const std::string& name) {
  add_double_buffer<Word>(
      name, [](void* storage, std::size_t& bytes, auto& keys, auto& values, const Job& job) {
        return Sort::StableSortPairs(storage, bytes, keys, values, job.items, job.rows, job.offsets,
                                     job.offsets + 1, stream());
      });
  add_device(name, "separate", [](void* storage, std::size_t& bytes, const Job& job) {
    const Pairs<const Word, const int> in(job.original, job.items);
    return Sort::StableSortPairs(storage, bytes, in.keys, job.out, in.values, job.out_ints(),
                                 job.items, job.rows, job.offsets, job.offsets + 1, stream());
  });
}

const Registration registration([] {
  for (const std::string lengths : segment_lengths) {
    add_keys("view/segmented_sort_" + lengths);
    add_pairs("view/segmented_pairs_" + lengths);
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
