// CUB's plain sum, and its way to add by index repeatably: a sort on the bits that the indices use,
// and a reduce by key. Adding those sums to the output is left out of its time.

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cuda/std/functional>

#include "gpu/cub/view.hpp"
#include "sums/data.hpp"

namespace perf::PERF_FILE {

using Space = Kokkos::DefaultExecutionSpace;
using Additions = sums::Scattered<Space>;

template <class T>
Attempt plain_sum(const Job& job, int binades) {
  const sums::Spread<Space, T> data(job.items, binades);
  const auto sum = [=](void* storage, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(storage, bytes, data.items.data(), data.result.data(), job.items,
                                  stream());
  };
  return {with_storage(sum), [=] { data.digest(job); }};
}

void place_runs(const Additions& runs, const Kokkos::View<int, Space>& count, const Additions& to) {
  Kokkos::parallel_for(
      "perf::place_runs", sums::Count<Space>(0, to.out.extent_int(0)), KOKKOS_LAMBDA(int run) {
        if (run < count()) to.out(runs.indices(run)) = runs.values(run);
      });
}

Attempt sort_and_reduce(const Job& job, int reach) {
  const int entries = job.items / sums::items_per_entry;
  const Additions data(job.items, entries, reach), sorted(job.items, 1, 0), runs(entries, 1, 0);
  const Kokkos::View<int, Space> count("count");
  int bits = 0;
  while (1 << bits < entries) ++bits;
  const auto sort = with_storage([=](void* storage, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(storage, bytes, data.indices.data(),
                                           sorted.indices.data(), data.values.data(),
                                           sorted.values.data(), job.items, 0, bits, stream());
  });
  const auto reduce = with_storage([=](void* storage, std::size_t& bytes) {
    return cub::DeviceReduce::ReduceByKey(
        storage, bytes, sorted.indices.data(), runs.indices.data(), sorted.values.data(),
        runs.values.data(), count.data(), cuda::std::plus<>{}, job.items, stream());
  });
  const auto run = [=] {
    sort();
    reduce();
  };
  const auto collect = [=] {
    place_runs(runs, count, data);
    data.digest(job);
  };
  return {run, collect};
}

const Registration registration([] {
  for (const sums::SpreadCase& kind : sums::spread_cases) {
    add_prepared(kind.name, "CUB", "Sum", [kind](const Job& job) {
      return kind.bytes == 8 ? plain_sum<double>(job, kind.binades)
                             : plain_sum<float>(job, kind.binades);
    });
  }
  for (const sums::ScatterCase& kind : sums::scatter_cases) {
    add_prepared(kind.name, "CUB", "SortPairs+ReduceByKey",
                 [kind](const Job& job) { return sort_and_reduce(job, kind.reach); });
  }
});

}  // namespace perf::PERF_FILE
