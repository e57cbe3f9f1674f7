// An output of rank 2.
#pragma once

#include <teamprim/backend/common/view/table.hpp>
#include <teamprim/view/call.hpp>

namespace teamprim::detail {

template <class Exec, class View>
auto require_table() {
  refuse_look_alikes<View>();
  static_assert(is_view_v<View>, "teamprim: a table is a View of rank 2.");
  static_assert(may_have_rank_v<View, 2>, "teamprim: a table is a View of rank 2.");
  static_assert(!std::is_const_v<typename View::value_type>,
                "teamprim: an output cannot be const.");
  require_reach<Exec, View>();
  require_item<typename View::value_type>();
}

// Checks that `view` has `rows` rows, apart from each other and from the other arguments.
template <class Call, class View, class... Others>
auto table_output(const Call& call, const char* argument, const View& view, Index64 rows,
                  const Others&... others) {
  require_table<typename Call::execution_space, View>();
  const Named named(argument, view);
  call.require_rank(argument, view, 2);
  if (static_cast<Index64>(view.extent(0)) < rows)
    call.refuse(named, " has ", view.extent(0), " rows where ", rows, " are needed.");
  const Block block = call.noted(named, Block(detail::strided_of(view), 0, rows));
  if (block.overlaps_itself()) call.refuse("the elements of ", named, " overlap.");
  call.require_apart(block, others...);
  return Table<typename View::value_type>{view.data(), static_cast<Index64>(view.extent(1)),
                                          detail::stride_of(view, 0), detail::stride_of(view, 1)};
}

// The same for one that lists positions below `items`.
template <class Call, class View, class... Others>
auto table_of_positions(const Call& call, const View& view, Index64 rows, Index64 items,
                        const Others&... others) {
  const auto table = table_output(call, "table", view, rows, others...);
  call.template require_index_type<typename View::value_type>(Named("table", view), items - 1);
  return table;
}

}  // namespace teamprim::detail
