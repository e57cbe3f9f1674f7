// Sorts each row by column, in place and stably. It takes one more copy of the entries, and up to a
// tenth on top, and on a workspace that has grown it neither allocates nor waits.
#pragma once

#include <teamprim/sparse/crs.hpp>
#include <teamprim/view/segmented_sort.hpp>

namespace teamprim::sparse {

template <class Scope, class A, detail::ForViews<Scope> = 0>
void sort_rows(const Scope& s, const A& a) {
  using namespace detail;
  const auto call = view_call(s, "sparse::sort_rows");
  const auto& graph = graph_of(a);
  const auto columns = call.in_out("entries", graph.entries, call.length("entries", graph.entries));
  if constexpr (is_matrix_v<A>) {
    sort_segments(call, detail::pairs_of(columns, call.in_out("values", a.values, columns.size())),
                  graph.row_map, Less{}, "row_map");
  } else {
    sort_segments(call, detail::pairs_of(columns, NoValues{}), graph.row_map, Less{}, "row_map");
  }
}

}  // namespace teamprim::sparse
