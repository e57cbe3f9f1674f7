// Runs rocPRIM's device primitives, with their temporary storage measured and allocated outside the
// timing. Each is given as call(storage, bytes, job).

#pragma once

#include <rocprim/rocprim.hpp>

#include "gpu/vendor/hip.hpp"
#include "gpu/view_names.hpp"
#include "sweep/sweep.hpp"

namespace perf {

template <class Call>
Prepare prepared(Call call) {
  return [call](const Job& job) {
    std::size_t bytes = 0;
    check_hip(call(nullptr, bytes, job));
    void* block = nullptr;
    check_hip(hipMalloc(&block, bytes + 1));  // a null pointer would make every call a query
    const std::shared_ptr<void> storage(block, [](void* memory) { (void)hipFree(memory); });
    return Attempt{[call, job, storage, bytes] {
      std::size_t available = bytes;
      check_hip(call(storage.get(), available, job));
    }};
  };
}

template <class Call>
void add_device(const std::string& case_name, const char* variant, Call call) {
  add_prepared(case_name, "rocPRIM", variant, prepared(call));
}

}  // namespace perf
