// Runs oneDPL's algorithms on Kokkos's queue. They allocate their own temporaries and wait for
// their results; a result that they return is copied to the output outside the timing.

#pragma once

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/execution>
#include <oneapi/dpl/numeric>

#include <Kokkos_Core.hpp>
#include <memory>

#include "gpu/view_names.hpp"
#include "sweep/sweep.hpp"

namespace perf {

inline auto on_gpu() {
  return oneapi::dpl::execution::make_device_policy(Kokkos::SYCL().sycl_queue());
}

inline Prepare plain(void (*call)(const Job&)) {
  return [call](const Job& job) { return Attempt{[call, job] { call(job); }}; };
}

// What `call` returns belongs at place(job).
template <class T, class Place>
Prepare returning(T (*call)(const Job&), Place place) {
  return [call, place](const Job& job) {
    const auto result = std::make_shared<T>();
    return Attempt{
        [=] { *result = call(job); },
        [=] { Kokkos::SYCL().sycl_queue().copy(result.get(), std::invoke(place, job), 1).wait(); }};
  };
}

}  // namespace perf
