// The host's peer: the standard library.

#include <algorithm>
#include <memory>
#include <numeric>

#include "sweep/sweep.hpp"

namespace perf::PERF_FILE {
namespace {

template <class T>
void add_standard(SweepCall call, const char* variant,
                  void (*run)(const T*, const T*, const Job&)) {
  add_sweep(call, sizeof(T), "std", variant, [run](const Job& job) {
    return Attempt{[run, job] { run(input_of<T>(job), input_of<T>(job) + job.items, job); }};
  });
}

// The pairs are zipped and unzipped outside the timing.
Attempt sort_pairs(const Job& job) {
  const Pairs<std::uint64_t, std::uint64_t> pairs(job.out, job.items);
  const auto zipped = std::make_shared<std::vector<Wide>>(job.items);
  const auto by_key = [](const Wide& a, const Wide& b) { return a.low < b.low; };
  return {[=] { std::stable_sort(zipped->begin(), zipped->end(), by_key); },
          [=] {
            for (int i = 0; i < job.items; ++i) {
              pairs.keys[i] = (*zipped)[i].low;
              pairs.values[i] = (*zipped)[i].high;
            }
          },
          [=] {
            for (int i = 0; i < job.items; ++i) (*zipped)[i] = {pairs.keys[i], pairs.values[i]};
          }};
}

template <class T>
void add_calls() {
  add_standard<T>(SweepCall::scan, "inclusive_scan",
                  [](const T* first, const T* last, const Job& job) {
                    std::inclusive_scan(first, last, output_of<T>(job));
                  });
  add_standard<T>(SweepCall::reduce, "reduce", [](const T* first, const T* last, const Job& job) {
    *output_of<T>(job) = std::reduce(first, last, T{});
  });
  add_standard<T>(SweepCall::copy_if, "copy_if", [](const T* first, const T* last, const Job& job) {
    *count_of<T>(job) =
        std::copy_if(first, last, output_of<T>(job), LowBitSet{}) - output_of<T>(job);
  });
  if constexpr (std::is_same_v<T, Wide>) {
    add_sweep(SweepCall::sort, sizeof(T), "std", "stable_sort", sort_pairs);
  } else {
    add_standard<T>(SweepCall::sort, "sort",
                    [](const T* /*first*/, const T* /*last*/, const Job& job) {
                      std::sort(output_of<T>(job), output_of<T>(job) + job.items);
                    });
  }
}

const Registration registration([] {
  add_calls<Word>();
  add_calls<std::uint64_t>();
  add_calls<Wide>();
});

}  // namespace
}  // namespace perf::PERF_FILE
