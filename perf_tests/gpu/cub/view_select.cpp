// CUB's calls whose output has a length that depends on the data.

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_select.cuh>

#include "gpu/cub/view.hpp"

namespace perf::PERF_FILE {
namespace {

cudaError_t copy_if(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceSelect::If(storage, bytes, job.in, job.out, job.out_count(), job.items, IsOdd{},
                               stream());
}

cudaError_t copy_flagged(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceSelect::Flagged(storage, bytes, job.in + job.items, job.in, job.out,
                                    job.out_count(), job.items, stream());
}

cudaError_t unique(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceSelect::Unique(storage, bytes, job.in, job.out, job.out_count(), job.items,
                                   stream());
}

cudaError_t run_length(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceRunLengthEncode::Encode(storage, bytes, job.in, job.out, job.out_ints(),
                                            job.out_count(), job.items, stream());
}

// CUB has settings of its own for the sum that it knows.
cudaError_t reduce_by_key(void* storage, std::size_t& bytes, const Job& job) {
#if CUB_VERSION >= 200800
  const cuda::std::plus<> sum{};
#else
  const cub::Sum sum{};
#endif
  return cub::DeviceReduce::ReduceByKey(storage, bytes, job.in, job.out, job.in + job.items,
                                        job.out + job.items, job.out_count(), sum, job.items,
                                        stream());
}

const Registration registration([] {
  add_device("view/copy_if", "If", copy_if);
  add_device("view/copy_flagged", "Flagged", copy_flagged);
  for (const std::string runs : run_kinds) {
    add_device("view/unique" + runs, "Unique", unique);
    add_device("view/run_length" + runs, "Encode", run_length);
    add_device("view/reduce_by_key" + runs, "ReduceByKey", reduce_by_key);
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
