// Sorts the start of each row of a table, stably. A narrow table takes one kernel and no memory.
// Those rows of a wide one that are out of order are copied next to each other, and sorted as
// segments.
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
    const ItemOf<Counts> count = counts[row];
    if (detail::is_negative(count)) {
      site.stop("$(#) = # is negative.", row, detail::shown(count));
      return 0;
    }
    return detail::number_less(count, width) ? static_cast<Index64>(count) : width;
  }
};

// Cuts each row into stretches, and numbers them so that neighbours lie close in memory.
template <class T>
struct Stretches {
  static constexpr int length = 16;
  Table<T> table;
  Index64 rows;

  struct Start {
    Index64 row, slot;
  };

  TEAMPRIM_DETAIL_FN Index64 per_row() const { return ceil_div(table.width, length); }
  Index64 size() const { return rows * per_row(); }
  TEAMPRIM_DETAIL_FN Start operator[](Index64 i) const {
    if (table.is_by_columns()) return {i % rows, i / rows * length};
    return {i / per_row(), i % per_row() * length};
  }
};

// Notes the length of each row that is out of order.
template <class T, class Counts, class Order>
struct FindDisorder {
  Stretches<T> stretches;
  SortedLength<Counts> length;
  Order order;
  LongSpan<Index64> unsorted;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const auto [row, first] = stretches[i];
    const Index64 count = length(row);
    for (Index64 slot = first; slot < lesser(first + Stretches<T>::length, count - 1); ++slot) {
      if (!order(stretches.table.at(row, slot + 1), stretches.table.at(row, slot))) continue;
      if (*static_cast<const volatile Index64*>(&unsorted[row]) == 0)
        Kokkos::atomic_fetch_max(&unsorted[row], count);
      return;
    }
  }
};

template <bool ToTable, class T>
struct CopyRows {
  Stretches<T> stretches;
  LongSpan<Index64> offsets;
  LongSpan<T> copy;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, Index64 row, Index64 slot) const {
    T& entry = stretches.table.at(row, slot);
    (ToTable ? entry : copy[at]) = ToTable ? copy[at] : entry;
  }
  TEAMPRIM_DETAIL_FN void operator()(Index64 stretch) const {
    const auto [row, first] = stretches[stretch];
    const Index64 begin = offsets[row];
    const Index64 end = lesser(first + Stretches<T>::length, offsets[row + 1] - begin);
    for (Index64 slot = first; slot < end; ++slot) (*this)(begin + slot, row, slot);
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
  const Stretches<T> stretches{table, rows};
  const auto copy_rows = [&](const char* step, const auto& copier) {
    if (table.is_by_columns()) return runner.each(step, stretches.size(), copier);
    visit_positions(runner, step, segments, copier);
  };
  clear_view(runner, offsets);
  runner.each("disorder", stretches.size(),
              FindDisorder<T, Counts, Order>{stretches, length, order, offsets});
  scan_view<ScanKind::Exclusive>(runner, offsets, offsets, Sum{}, Fold<Index64, Sum>(0),
                                 NoValues{});
  copy_rows("copy", CopyRows<false, T>{stretches, offsets, copy});
  segmented_sort_view(runner, detail::pairs_of(copy, NoValues{}), segments, order);
  copy_rows("copy_back", CopyRows<true, T>{stretches, offsets, copy});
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
