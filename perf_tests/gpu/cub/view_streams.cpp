// CUB's scan, reductions and histogram.

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>

#include "gpu/cub/view.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Item>
cudaError_t scan(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceScan::InclusiveSum(storage, bytes, reinterpret_cast<const Item*>(job.in),
                                       reinterpret_cast<Item*>(job.out), job.items, stream());
}

cudaError_t reduce(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceReduce::Sum(storage, bytes, job.in, job.out, job.items, stream());
}

cudaError_t segmented_reduce(void* storage, std::size_t& bytes, const Job& job) {
  return cub::DeviceSegmentedReduce::Sum(storage, bytes, job.in, job.out, job.rows, job.offsets,
                                         job.offsets + 1, stream());
}

template <class Sample>
void add_histogram(const std::string& case_name, int bins) {
  add_device(case_name, "HistogramEven", [bins](void* storage, std::size_t& bytes, const Job& job) {
    return cub::DeviceHistogram::HistogramEven(
        storage, bytes, reinterpret_cast<const Sample*>(job.in), job.out, bins + 1, Sample{0},
        Sample{sample_range}, job.items, stream());
  });
}

const Registration registration([] {
  add_device("view/scan", "InclusiveSum", scan<Word>);
  add_device("view/scan_float", "InclusiveSum", scan<float>);
  add_device("view/reduce", "Sum", reduce);
  for (const std::string lengths : segment_lengths)
    add_device("view/segmented_reduce_" + lengths, "Sum", segmented_reduce);
  for (const int bins : bin_counts) {
    add_histogram<int>("view/histogram_" + std::to_string(bins), bins);
    add_histogram<float>("view/histogram_" + std::to_string(bins) + "_float", bins);
  }
});

}  // namespace
}  // namespace perf::PERF_FILE
