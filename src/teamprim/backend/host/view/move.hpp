// One thread moves a column, row by row.
#pragma once

#include <cstring>
#include <type_traits>

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/host/group.hpp>

namespace teamprim::detail::host {

// With 0 for Bytes, it takes the column's.
template <int Bytes, class To, class From>
TEAMPRIM_DETAIL_FN void copy_rows(const Column column, int rows, const To to, const From from) {
  const int bytes = Bytes > 0 ? Bytes : column.word * column.words;
  for (int k = 0; k < rows; ++k) {
    if ((to(k) | from(k)) < 0) continue;
    memcpy(column.to + to(k) * column.to_stride, column.from + from(k) * column.from_stride,
           static_cast<std::size_t>(bytes));
  }
}

template <class To, class From>
TEAMPRIM_DETAIL_FN void move_column(const Group& /*g*/, const Column column, int rows, const To to,
                                    const From from) {
  const Index64 length = Index64{column.word} * column.words;
  if constexpr (std::is_same_v<To, Consecutive> && std::is_same_v<From, Consecutive>) {
    if (column.to_stride == length && column.from_stride == length) {
      memcpy(column.to + to(0) * length, column.from + from(0) * length,
             static_cast<std::size_t>(rows * length));
      return;
    }
  }
  // A length that the compiler knows takes no loop and no call.
  if (length == 4) return copy_rows<4>(column, rows, to, from);
  if (length == 8) return copy_rows<8>(column, rows, to, from);
  if (length == 12) return copy_rows<12>(column, rows, to, from);
  if (length == 16) return copy_rows<16>(column, rows, to, from);
  if (length == 24) return copy_rows<24>(column, rows, to, from);
  if (length == 32) return copy_rows<32>(column, rows, to, from);
  if (length == 2) return copy_rows<2>(column, rows, to, from);
  if (length == 1) return copy_rows<1>(column, rows, to, from);
  copy_rows<0>(column, rows, to, from);
}

}  // namespace teamprim::detail::host
