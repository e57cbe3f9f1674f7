// Runs CUB's device primitives, with their temporary storage measured and allocated outside the
// timing.

#pragma once

#include <cub/util_type.cuh>

#include "gpu/vendor/cuda.hpp"
#include "gpu/view_names.hpp"

namespace perf {

// call(storage, bytes) is a call of CUB's.
template <class Call>
std::function<void()> with_storage(Call call) {
  std::size_t bytes = 0;
  check_cuda(call(nullptr, bytes));
  void* block = nullptr;
  check_cuda(cudaMalloc(&block, bytes + 1));  // a null pointer would make every call a query
  const std::shared_ptr<void> storage(block, cudaFree);
  return [call, storage, bytes] {
    std::size_t available = bytes;
    check_cuda(call(storage.get(), available));
  };
}

// Takes call(storage, bytes, job).
template <class Call>
void add_device(const std::string& case_name, const char* variant, Call call) {
  add_prepared(case_name, "CUB", variant, [call](const Job& job) {
    return Attempt{with_storage(
        [call, job](void* storage, std::size_t& bytes) { return call(storage, bytes, job); })};
  });
}

// For sorts that go back and forth between the output and the work buffer, and may end in either.
// Takes call(storage, bytes, keys, values, job); a sort of keys alone leaves `values` as it is.
template <class Key, class Call>
void add_double_buffer(const std::string& case_name, Call call) {
  add_prepared(case_name, "CUB", "DoubleBuffer", [call](const Job& job) {
    const Pairs<Key> out(job.out, job.items);
    const Pairs<Key> work(job.work, job.items);
    const auto keys = std::make_shared<cub::DoubleBuffer<Key>>(out.keys, work.keys);
    const auto values = std::make_shared<cub::DoubleBuffer<int>>(out.values, work.values);
    const auto sort = [=](void* storage, std::size_t& bytes) {
      keys->selector = values->selector = 0;
      return call(storage, bytes, *keys, *values, job);
    };
    const auto collect = [=] {
      const auto bring = [&](auto* to, const auto* from) {
        if (to != from)
          check_cuda(cudaMemcpyAsync(to, from, job.items * sizeof(*to), cudaMemcpyDeviceToDevice,
                                     stream()));
      };
      bring(out.keys, keys->Current());
      bring(out.values, values->Current());
    };
    return Attempt{with_storage(sort), collect};
  });
}

}  // namespace perf
