// An output of rank 2 whose rows list positions.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim::detail {

template <class Index>
struct Table {
  Index* data;
  Index64 width, row_stride, slot_stride;

  TEAMPRIM_DETAIL_FN void put(Index64 row, Index64 slot, Index64 position) const {
    data[row * row_stride + slot * slot_stride] = static_cast<Index>(position);
  }
};

// Checks that `view` has `rows` rows, for positions below `items`, apart from the other arguments.
template <class Call, class View, class... Others>
auto table_of_positions(const Call& call, const View& view, Index64 rows, Index64 items,
                        const Others&... others) {
  refuse_look_alikes<View>();
  static_assert(is_view_v<View>, "teamprim: a table is a View of rank 2.");
  static_assert(may_have_rank_v<View, 2>, "teamprim: a table is a View of rank 2.");
  using Index = typename View::value_type;
  static_assert(!std::is_const_v<Index>, "teamprim: an output cannot be const.");
  require_reach<typename Call::execution_space, View>();
  const Named named("table", view);
  call.require_rank("table", view, 2);
  if (static_cast<Index64>(view.extent(0)) < rows)
    call.refuse(named, " has ", view.extent(0), " rows where ", rows, " are needed.");
  call.template require_index_type<Index>(named, items - 1);
  call.require_apart(call.noted(named, Block(view, rows)), others...);
  return Table<Index>{view.data(), static_cast<Index64>(view.extent(1)), detail::stride_of(view, 0),
                      detail::stride_of(view, 1)};
}

}  // namespace teamprim::detail
