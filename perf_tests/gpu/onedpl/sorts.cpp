// oneDPL's sorts, in place in the output. For numbers in rising order they are radix sorts.

#include "gpu/onedpl/calls.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Key>
void sort_keys(const Job& job) {
  oneapi::dpl::stable_sort(on_gpu(), output_of<Key>(job), output_of<Key>(job) + job.items);
}

template <class Key, class Value>
void sort_pairs(const Job& job) {
  const Pairs<Key, Value> out(job.out, job.items);
  oneapi::dpl::stable_sort_by_key(on_gpu(), out.keys, out.keys + job.items, out.values);
}

const Registration registration([] {
  using Long = std::uint64_t;
  for (const std::string size : sort_sizes) {
    add_prepared("view/sort_u32" + size, "oneDPL", "stable_sort", plain(sort_keys<Word>));
    add_prepared("view/sort_u64" + size, "oneDPL", "stable_sort", plain(sort_keys<Long>));
    add_prepared("view/pairs_u32" + size, "oneDPL", "stable_sort_by_key",
                 plain(sort_pairs<Word, int>));
    add_prepared("view/pairs_u64" + size, "oneDPL", "stable_sort_by_key",
                 plain(sort_pairs<Long, int>));
  }
  add_sweep(SweepCall::sort, 4, "oneDPL", "stable_sort", plain(sort_keys<Word>));
  add_sweep(SweepCall::sort, 8, "oneDPL", "stable_sort", plain(sort_keys<Long>));
  add_sweep(SweepCall::sort, 16, "oneDPL", "stable_sort_by_key", plain(sort_pairs<Long, Long>));
});

}  // namespace
}  // namespace perf::PERF_FILE
