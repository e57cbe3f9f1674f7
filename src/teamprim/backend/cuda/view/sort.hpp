// Chooses the sort for a whole View: two kernels for a few tiles, radix passes for many keys with a code, and
// merge passes for the rest.
#pragma once

#include <teamprim/backend/cuda/view/merge_sort.hpp>
#include <teamprim/backend/cuda/view/radix_sort.hpp>

namespace teamprim::detail::cuda {

// Sorts `source` into `main`. InPlace says that they are the same.
template <bool InPlace, class Exec, class Source, class Target, class Order>
void sort_view(Runner<Exec>& run, const Source& source, const Target& main, const Order& order) {
  using Key = typename Target::Key;
  const SortJobs jobs{main.size(), ceil_div(main.size(), RunShape<Key, typename Target::Value>::tile + 0)};
  const Target spare = run.take_like(jobs.room > 1 ? main : main.sub(0, 0));
  if constexpr (has_code_v<Key, Order>) {
    const bool long_code = code_width<Key>(order) > 32;
    if (jobs.room > (long_code ? tuning::merged_runs : tuning::ranked_runs)) {
      radix_sort_view<InPlace>(run, source, main, spare, order);
      return;
    }
  }
  if constexpr (!InPlace) run.each("gather", main.size(), CopyPair<Target, Source>{main, source});
  if (jobs.room <= tuning::ranked_runs) {
    sort_few_tiles(run, main, spare, jobs, order);
  } else if constexpr (!has_code_v<Key, Order> || sizeof(Key) > 4) {
    sort_jobs(run, main, spare, jobs, order);
  }
}

}  // namespace teamprim::detail::cuda
