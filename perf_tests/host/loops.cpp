// What one writes without Kokkos: plain loops and the standard library.

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "harness/suite.hpp"

namespace perf::PERF_FILE {
namespace {

// Calls body(job, row, place of its first item, its size) for each row.
template <class Body>
void add_loop(const char* case_name, const char* variant, Body body) {
  const auto run = [body](const Job& given) {
    const Job job = given;  // a copy, which the compiler knows that no store can change
    for (int row = 0; row < job.rows; ++row) body(job, row, job.row_begin(row), job.row_size(row));
  };
  add({case_name, "loop", variant, "", run});
}

const auto scan = [](const Job& job, int /*row*/, int first, int size) {
  Word sum = 0;
  for (int i = first; i < first + size; ++i) job.out[i] = sum += job.in[i];
};

const auto unrolled_scan = [](const Job& job, int /*row*/, int first, int /*size*/) {
  constexpr int step = 8;
  Word sum = 0;
  for (int i = first; i < first + tile_items; i += step) {
    for (int k = 0; k < step; ++k) job.out[i + k] = sum += job.in[i + k];
  }
};

const auto reduce = [](const Job& job, int row, int first, int size) {
  Word sum = 0;
  for (int i = first; i < first + size; ++i) sum += job.in[i];
  job.out[row] = sum;
};

// The keys are distinct, so stability does not show.
const auto sort_pairs = [](const Job& job, int /*row*/, int first, int size) {
  static std::vector<std::pair<Word, int>> pairs(tile_items);
  for (int i = 0; i < size; ++i) pairs[i] = {job.in[first + i], job.in_ints()[first + i]};
  std::sort(pairs.begin(), pairs.begin() + size,
            [](auto left, auto right) { return left.first < right.first; });
  for (int i = 0; i < size; ++i) std::tie(job.out[first + i], job.out_ints()[first + i]) = pairs[i];
};

const Registration registration([] {
  for (const char* name : {"tile/scan", "team/scan"}) {
    add_loop(name, "plain", scan);
    add_loop(name, "unrolled", unrolled_scan);
  }
  for (const char* name : {"tile/reduce", "team/reduce"}) add_loop(name, "plain", reduce);
  for (const char* name : {"tile/sort", "team/sort_128", "team/sort_2048"}) {
    add_loop(name, "std::sort", [](const Job& job, int /*row*/, int first, int size) {
      std::sort(job.out + first, job.out + first + size);
    });
  }
  for (const char* name : {"team/pairs_60_to_99", "team/pairs_2048"})
    add_loop(name, "std::sort", sort_pairs);
  add_loop("team/copy_if", "std", [](const Job& job, int /*row*/, int first, int size) {
    std::copy_if(job.in + first, job.in + first + size, job.out + first, IsOdd{});
  });
  add_loop("team/unique_copy", "std", [](const Job& job, int /*row*/, int first, int size) {
    std::unique_copy(job.in + first, job.in + first + size, job.out + first);
  });
  add_loop("team/partition_copy", "std", [](const Job& job, int /*row*/, int first, int size) {
    std::partition_copy(job.in + first, job.in + first + size, job.out + first,
                        job.out + job.items + first, IsOdd{});
  });
  add_loop("team/difference", "std", [](const Job& job, int /*row*/, int first, int size) {
    std::adjacent_difference(job.in + first, job.in + first + size, job.out + first);
  });
});

}  // namespace
}  // namespace perf::PERF_FILE
