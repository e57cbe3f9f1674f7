// Chooses the sort for a whole View: two kernels for a few tiles, radix passes for many keys with a
// code, and merge passes for the rest.
#pragma once

#include <teamprim/backend/gpu/view/merge_sort.hpp>
#include <teamprim/backend/gpu/view/radix_sort.hpp>

namespace teamprim::detail::gpu {

// Sorts `source` into `main`. In place, they are the same.
template <Placement Where, class Exec, class Source, class Target, class Order>
void sort_view(Runner<Exec>& runner, const Source& source, const Target& main, const Order& order) {
  using Key = typename Target::Key;
  using Value = typename Target::Value;
  using Shape =
      SublistShape<Key, Value, tuning::view_sort_threads<Key, sort_item_bytes_v<Key, Value>>>;
  const SortJobs jobs{main.size(), ceil_div(main.size(), Shape::tile)};
  const Target spare = runner.take_like(jobs.room > 1 ? main : main.sub(0, 0));
  constexpr bool may_merge = !has_code_v<Key, Order> || sizeof(Key) >= 4;
  if constexpr (has_code_v<Key, Order>) {
    if (may_merge ? main.size() > tuning::merged_keys(code_width<Key>(order))
                  : jobs.room > tuning::ranked_sublists) {
      radix_sort_view<Where>(runner, source, main, spare, order);
      return;
    }
  }
  if constexpr (Where == Placement::Apart)
    runner.each("gather", main.size(), CopyPair<Target, Source>{main, source});
  if (jobs.room <= tuning::ranked_sublists) {
    sort_few_tiles<Shape>(runner, main, spare, jobs, order);
  } else if constexpr (may_merge) {
    sort_jobs<Shape>(runner, main, spare, jobs, order);
  }
}

}  // namespace teamprim::detail::gpu
