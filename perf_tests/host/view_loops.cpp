// The standard library on whole arrays, always on one core.

#include <algorithm>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

#include "host/exec.hpp"

namespace perf::PERF_FILE {
namespace {

void scan(const Job& job) { std::partial_sum(job.in, job.in + job.items, job.out); }

void copy_if(const Job& job) {
  *job.out_count() = std::copy_if(job.in, job.in + job.items, job.out, IsOdd{}) - job.out;
}

// The keys are distinct, so stability does not show.
Attempt sort_pairs(const Job& job) {
  const auto room = std::make_shared<std::vector<std::pair<Word, int>>>(job.items);
  return {[room, job] {
    auto& pairs = *room;
    for (int i = 0; i < job.items; ++i) pairs[i] = {job.in[i], job.in_ints()[i]};
    std::sort(pairs.begin(), pairs.end(),
              [](auto left, auto right) { return left.first < right.first; });
    for (int i = 0; i < job.items; ++i) std::tie(job.out[i], job.out_ints()[i]) = pairs[i];
  }};
}

void add_loops(const std::string& prefix) {
  add({prefix + "scan", "loop", "std", "", scan});
  add({prefix + "copy_if", "loop", "std", "", copy_if});
  add_prepared(prefix + "sort_pairs", "loop", "std::sort", sort_pairs);
}

const Registration registration([] {
  add_loops(one_core_prefix);
#ifdef KOKKOS_ENABLE_OPENMP
  add_loops(openmp_prefix);
#endif
});

}  // namespace
}  // namespace perf::PERF_FILE
