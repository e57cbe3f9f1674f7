// Highway's vectorised quicksort, which is not stable.

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/targets.h>

#include <cstdint>
#include <memory>

#include "harness/suite.hpp"

namespace perf::PERF_FILE {
namespace {

void add_sort(const char* variant, std::int64_t without) {
  add_prepared("view/sort", "Highway", variant, [without](const Job& job) {
    const auto sorter = std::make_shared<hwy::Sorter>();
    Attempt attempt{[sorter, job] { (*sorter)(job.out, job.items, hwy::SortAscending()); }};
    // The choice holds for the whole process, so each run needs it anew.
    attempt.reset = [without] { hwy::DisableTargets(without); };
    return attempt;
  });
}

// Highway takes the widest vectors there are. On AMD's Zen 4, its AVX-512 code is far slower than
// that for AVX2.
const Registration registration([] {
  add_sort("vqsort", 0);
  add_sort("vqsort_avx2", HWY_AVX2 - 1);  // the lower bits are the newer instruction sets
});

}  // namespace
}  // namespace perf::PERF_FILE
