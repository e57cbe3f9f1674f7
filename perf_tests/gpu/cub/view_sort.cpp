// CUB's radix sort in both of its forms, and for few items its merge sort.

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include "gpu/cub/view.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Key>
void add_radix_sorts(const std::string& keys_case, const std::string& pairs_case) {
  using Sort = cub::DeviceRadixSort;
  constexpr int bits = 8 * sizeof(Key);
  add_double_buffer<Key>(keys_case, [](void* storage, std::size_t& bytes, auto& keys,
                                       auto& /*values*/, const Job& job) {
    return Sort::SortKeys(storage, bytes, keys, job.items, 0, bits, stream());
  });
  add_double_buffer<Key>(
      pairs_case, [](void* storage, std::size_t& bytes, auto& keys, auto& values, const Job& job) {
        return Sort::SortPairs(storage, bytes, keys, values, job.items, 0, bits, stream());
      });
  add_device(keys_case, "separate", [](void* storage, std::size_t& bytes, const Job& job) {
    const Pairs<const Key, const int> in(job.original, job.items);
    const Pairs<Key> out(job.out, job.items);
    return Sort::SortKeys(storage, bytes, in.keys, out.keys, job.items, 0, bits, stream());
  });
  add_device(pairs_case, "separate", [](void* storage, std::size_t& bytes, const Job& job) {
    const Pairs<const Key, const int> in(job.original, job.items);
    const Pairs<Key> out(job.out, job.items);
    return Sort::SortPairs(storage, bytes, in.keys, out.keys, in.values, out.values, job.items, 0,
                           bits, stream());
  });
}

template <class Key>
void add_merge_sorts(const std::string& keys_case, const std::string& pairs_case) {
  using Sort = cub::DeviceMergeSort;
  add_device(keys_case, "merge", [](void* storage, std::size_t& bytes, const Job& job) {
    return Sort::StableSortKeys(storage, bytes, reinterpret_cast<Key*>(job.out), job.items,
                                UserLess{}, stream());
  });
  add_device(pairs_case, "merge", [](void* storage, std::size_t& bytes, const Job& job) {
    const Pairs<Key> out(job.out, job.items);
    return Sort::StableSortPairs(storage, bytes, out.keys, out.values, job.items, UserLess{},
                                 stream());
  });
}

template <class Key>
void add_sorts(const std::string& key_name) {
  for (const std::string size : sort_sizes) {
    const std::string keys_case = "view/sort_" + key_name + size;
    const std::string pairs_case = "view/pairs_" + key_name + size;
    add_radix_sorts<Key>(keys_case, pairs_case);
    if (!size.empty()) add_merge_sorts<Key>(keys_case, pairs_case);
  }
}

const Registration registration([] {
  add_sorts<Word>("u32");
  add_sorts<std::uint64_t>("u64");
});

}  // namespace
}  // namespace perf::PERF_FILE
