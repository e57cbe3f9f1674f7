// One thread moves a column, row by row.
#pragma once

#include <cstring>
#include <type_traits>

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/host/group.hpp>

namespace teamprim::detail::host {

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
  const auto copy_rows = [&](auto bytes_of_row) {
    for (int k = 0; k < rows; ++k) {
      if ((to(k) | from(k)) < 0) continue;
      memcpy(column.to + to(k) * column.to_stride, column.from + from(k) * column.from_stride,
             bytes_of_row);
    }
  };
  if (length == 4) return copy_rows(std::integral_constant<std::size_t, 4>{});
  if (length == 8) return copy_rows(std::integral_constant<std::size_t, 8>{});
  if (length == 12) return copy_rows(std::integral_constant<std::size_t, 12>{});
  if (length == 16) return copy_rows(std::integral_constant<std::size_t, 16>{});
  if (length == 24) return copy_rows(std::integral_constant<std::size_t, 24>{});
  if (length == 1) return copy_rows(std::integral_constant<std::size_t, 1>{});
  copy_rows(static_cast<std::size_t>(length));
}

}  // namespace teamprim::detail::host
