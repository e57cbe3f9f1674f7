// The GPU's peer: CUB, whose merge sort also takes part where there are few items.

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "gpu/cub/view.hpp"
#include "sweep/sweep.hpp"

namespace perf::PERF_FILE {
namespace {

template <class T>
void add_cub(SweepCall call, const char* variant,
             cudaError_t (*run)(void*, std::size_t&, const Job&), int most_items = 1 << 30) {
  const auto prepare = [run](const Job& job) {
    return Attempt{with_storage(
        [run, job](void* storage, std::size_t& bytes) { return run(storage, bytes, job); })};
  };
  add_sweep(call, sizeof(T), "CUB", variant, prepare, most_items);
}

template <class T>
void add_streams() {
  add_cub<T>(SweepCall::scan, "InclusiveSum",
             [](void* storage, std::size_t& bytes, const Job& job) {
               return cub::DeviceScan::InclusiveSum(storage, bytes, input_of<T>(job),
                                                    output_of<T>(job), job.items, stream());
             });
  add_cub<T>(SweepCall::reduce, "Sum", [](void* storage, std::size_t& bytes, const Job& job) {
    return cub::DeviceReduce::Sum(storage, bytes, input_of<T>(job), output_of<T>(job), job.items,
                                  stream());
  });
  add_cub<T>(SweepCall::copy_if, "If", [](void* storage, std::size_t& bytes, const Job& job) {
    return cub::DeviceSelect::If(storage, bytes, input_of<T>(job), output_of<T>(job),
                                 count_of<T>(job), job.items, LowBitSet{}, stream());
  });
}

constexpr int few_items = 1 << 21;

template <class Key>
void add_key_sorts() {
  add_cub<Key>(SweepCall::sort, "radix", [](void* storage, std::size_t& bytes, const Job& job) {
    return cub::DeviceRadixSort::SortKeys(storage, bytes, input_of<Key>(job), output_of<Key>(job),
                                          job.items, 0, 8 * sizeof(Key), stream());
  });
  const auto merge = [](void* storage, std::size_t& bytes, const Job& job) {
    return cub::DeviceMergeSort::StableSortKeys(storage, bytes, output_of<Key>(job), job.items,
                                                UserLess{}, stream());
  };
  add_cub<Key>(SweepCall::sort, "merge", merge, few_items);
}

void add_pair_sorts() {
  using Half = std::uint64_t;
  add_cub<Wide>(SweepCall::sort, "radix", [](void* storage, std::size_t& bytes, const Job& job) {
    const Pairs<const Half, const Half> in(job.original, job.items);
    const Pairs<Half, Half> out(job.out, job.items);
    return cub::DeviceRadixSort::SortPairs(storage, bytes, in.keys, out.keys, in.values, out.values,
                                           job.items, 0, 64, stream());
  });
  const auto merge = [](void* storage, std::size_t& bytes, const Job& job) {
    const Pairs<Half, Half> out(job.out, job.items);
    return cub::DeviceMergeSort::StableSortPairs(storage, bytes, out.keys, out.values, job.items,
                                                 UserLess{}, stream());
  };
  add_cub<Wide>(SweepCall::sort, "merge", merge, few_items);
}

const Registration registration([] {
  add_streams<Word>();
  add_streams<std::uint64_t>();
  add_streams<Wide>();
  add_key_sorts<Word>();
  add_key_sorts<std::uint64_t>();
  add_pair_sorts();
});

}  // namespace
}  // namespace perf::PERF_FILE
