// What a plain kernel does in place of a library call.

#pragma once

#include <Kokkos_Core.hpp>

namespace perf {

template <class Table>
KOKKOS_INLINE_FUNCTION void sort_by_insertion(const Table& table, int row, int count) {
  for (int next = 1; next < count; ++next) {
    const auto item = table(row, next);
    int place = next;
    for (; place > 0 && item < table(row, place - 1); --place)
      table(row, place) = table(row, place - 1);
    if (place < next) table(row, place) = item;
  }
}

}  // namespace perf
