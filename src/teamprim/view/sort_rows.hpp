// Sorts the start of each row of a table, stably. A narrow table takes one kernel and no memory.
// The rows of a wide one are copied next to each other, and sorted as segments.
#pragma once

#include <teamprim/view/for_each.hpp>
#include <teamprim/view/table.hpp>

namespace teamprim {
namespace detail {

template <class Counts>
struct SortedLength {
  Counts counts;
  Index64 width;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 row) const {
    if (row == counts.size()) return 0;
    const ItemOf<Counts> count = counts[row];
    if (detail::is_negative(count)) {
      site.stop("$(#) = # is negative.", row, detail::shown(count));
      return 0;
    }
    return detail::number_less(count, width) ? static_cast<Index64>(count) : width;
  }
};

template <bool ToTable, class T>
struct CopyRows {
  Table<T> table;
  LongSpan<T> copy;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, Index64 row, Index64 slot) const {
    (ToTable ? table.at(row, slot) : copy[at]) = ToTable ? copy[at] : table.at(row, slot);
  }
};

template <class Runner, class T, class Counts, class Order>
void sort_table_rows(Runner& runner, const Table<T>& table, const Counts& counts,
                     const Order& order) {
  const Index64 rows = counts.size();
  const SortedLength<Counts> length{counts, table.width, runner.site("counts")};
  if (table.width <= Runner::template longest_short_row<T>)
    return sort_short_rows_view(runner, table, detail::generated(rows, length), order);
  const auto offsets = runner.template take<Index64>(rows + 1);
  const auto copy = runner.template take<T>(rows * table.width);
  const LongSegments<LongSpan<Index64>> segments{{offsets, copy.size()}, length.site};
  scan_view<ScanKind::Exclusive>(runner, detail::generated(rows + 1, length), offsets, Sum{},
                                 Fold<Index64, Sum>(0), NoValues{});
  visit_positions(runner, "copy", segments, CopyRows<false, T>{table, copy});
  segmented_sort_view(runner, detail::pairs_of(copy, NoValues{}), segments, order);
  visit_positions(runner, "copy_back", segments, CopyRows<true, T>{table, copy});
}

}  // namespace detail

namespace calls {

/// Sorts the first min(counts(r), table.extent(1)) entries of each row r of a View of rank 2. A
/// negative count aborts.
template <class Scope, class Rows, class Counts, class Order = Less, detail::ForViews<Scope> = 0>
void sort_rows(const Scope& s, const Rows& table, const Counts& counts, const Order& order = {}) {
  using namespace detail;
  require_table<typename Scope::execution_space, Rows>();
  const auto call = view_call(s, "sort_rows");
  const auto rows = static_cast<Index64>(table.extent(0));
  const auto lengths = call.input("counts", counts, rows);
  static_assert(is_integral_v<ItemOf<decltype(lengths)>>, "teamprim: counts are integers.");
  call.template require_order<typename Rows::value_type>(order);
  const auto entries = table_output(call, "table", table, rows, lengths);
  if (rows > 0)
    call.launch([&](auto& runner) { sort_table_rows(runner, entries, lengths, order); });
}

}  // namespace calls

}  // namespace teamprim
