// Highway's vectorised quicksort, which is not stable.

#include <hwy/contrib/sort/vqsort.h>

#include <memory>

#include "harness/suite.hpp"

namespace perf {
namespace {

Attempt sort(const Job& job) {
  const auto sorter = std::make_shared<hwy::Sorter>();
  return {[sorter, job] { (*sorter)(job.out, job.items, hwy::SortAscending()); }};
}

const Registration registration([] { add_prepared("view/sort", "Highway", "vqsort", sort); });

}  // namespace
}  // namespace perf
