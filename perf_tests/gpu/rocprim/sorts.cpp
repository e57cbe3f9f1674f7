// rocPRIM's radix sorts, which turn to a merge sort for few items by themselves.

#include "gpu/rocprim/calls.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Key>
hipError_t sort_keys(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::radix_sort_keys(storage, bytes, input_of<Key>(job), output_of<Key>(job),
                                  job.items, 0, 8 * sizeof(Key), stream());
}

template <class Key, class Value>
hipError_t sort_pairs(void* storage, std::size_t& bytes, const Job& job) {
  const Pairs<const Key, const Value> in(job.original, job.items);
  const Pairs<Key, Value> out(job.out, job.items);
  return rocprim::radix_sort_pairs(storage, bytes, in.keys, out.keys, in.values, out.values,
                                   job.items, 0, 8 * sizeof(Key), stream());
}

hipError_t segmented_keys(void* storage, std::size_t& bytes, const Job& job) {
  return rocprim::segmented_radix_sort_keys(storage, bytes, job.original, job.out, job.items,
                                            job.rows, job.offsets, job.offsets + 1, 0, 32,
                                            stream());
}

hipError_t segmented_pairs(void* storage, std::size_t& bytes, const Job& job) {
  const Pairs<const Word, const int> in(job.original, job.items);
  return rocprim::segmented_radix_sort_pairs(storage, bytes, in.keys, job.out, in.values,
                                             job.out_ints(), job.items, job.rows, job.offsets,
                                             job.offsets + 1, 0, 32, stream());
}

const Registration registration([] {
  using Long = std::uint64_t;
  for (const std::string size : sort_sizes) {
    add_device("view/sort_u32" + size, "radix", sort_keys<Word>);
    add_device("view/sort_u64" + size, "radix", sort_keys<Long>);
    add_device("view/pairs_u32" + size, "radix", sort_pairs<Word, int>);
    add_device("view/pairs_u64" + size, "radix", sort_pairs<Long, int>);
  }
  for (const std::string lengths : segment_lengths) {
    add_device("view/segmented_sort_" + lengths, "radix", segmented_keys);
    add_device("view/segmented_pairs_" + lengths, "radix", segmented_pairs);
  }
  add_sweep(SweepCall::sort, 4, "rocPRIM", "radix", prepared(sort_keys<Word>));
  add_sweep(SweepCall::sort, 8, "rocPRIM", "radix", prepared(sort_keys<Long>));
  add_sweep(SweepCall::sort, 16, "rocPRIM", "radix", prepared(sort_pairs<Long, Long>));
});

}  // namespace
}  // namespace perf::PERF_FILE
