// Chooses the sort for a whole View: two kernels for a few tiles, radix passes for many keys with a
// code, and merge passes for the rest.
#pragma once

#include <teamprim/backend/gpu/view/merge_sort.hpp>
#include <teamprim/backend/gpu/view/radix_sort.hpp>

namespace teamprim::detail::gpu {

// Sorts `source` into `main`. InPlace says that they are the same.
template <bool InPlace, class Exec, class Source, class Target, class Order>
void sort_view(Runner<Exec>& run, const Source& source, const Target& main, const Order& order) {
  using Key = typename Target::Key;
  using Value = typename Target::Value;
  using Shape = RunShape<Key, Value, tuning::view_sort_threads<Key, run_item_bytes_v<Key, Value>>>;
  const SortJobs jobs{main.size(), ceil_div(main.size(), Shape::tile + 0)};
  const Target spare = run.take_like(jobs.room > 1 ? main : main.sub(0, 0));
  constexpr bool may_merge = !has_code_v<Key, Order> || sizeof(Key) >= 4;
  if constexpr (has_code_v<Key, Order>) {
    if (may_merge ? main.size() > tuning::merged_keys(code_width<Key>(order))
                  : jobs.room > tuning::ranked_runs) {
      radix_sort_view<InPlace>(run, source, main, spare, order);
      return;
    }
  }
  if constexpr (!InPlace) run.each("gather", main.size(), CopyPair<Target, Source>{main, source});
  if (jobs.room <= tuning::ranked_runs) {
    sort_few_tiles<Shape>(run, main, spare, jobs, order);
  } else if constexpr (may_merge) {
    sort_jobs<Shape>(run, main, spare, jobs, order);
  }
}

}  // namespace teamprim::detail::gpu
