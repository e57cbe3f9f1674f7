// One thread moves a column, row by row.
#pragma once

#include <cstring>
#include <type_traits>

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/host/group.hpp>

namespace teamprim::detail::host {

// Whether no index is negative or reaches `items`. A loop without branches vectorises.
template <class Window>
TEAMPRIM_DETAIL_FN bool all_below(const Window indices, Index64 items) {
  using Signed = std::conditional_t<std::is_same_v<ItemOf<Window>, int>, int, Index64>;
  const auto last =
      static_cast<Signed>(clamped<Index64>(items - 1, -1, KeyTraits<Signed>::greatest()));
  Signed signs = 0;
  for (int k = 0; k < indices.size(); ++k) {
    const auto index = static_cast<Signed>(indices[k]);
    signs |= index | Minus{}(last, index);
  }
  return signs >= 0;
}

// Checked indices, which are read where they lie.
template <class Window>
struct Unstaged {
  Window indices;
  Index64 first;
  TEAMPRIM_DETAIL_FN Index64 operator()(int k) const {
    return first + static_cast<Index64>(indices[k]);
  }
};

template <class Rows>
inline constexpr bool skips_rows_v = !std::is_same_v<Rows, Consecutive>;
template <class Window>
inline constexpr bool skips_rows_v<Unstaged<Window>> = false;

// With 0 for Bytes, it takes the column's.
template <int Bytes, class To, class From>
TEAMPRIM_DETAIL_FN void copy_rows(const Column column, int rows, const To to, const From from) {
  const int bytes = Bytes > 0 ? Bytes : column.word * column.words;
  const auto copy = [&](Index64 to_stride, Index64 from_stride) {
    for (int k = 0; k < rows; ++k) {
      if ((skips_rows_v<To> && to(k) < 0) || (skips_rows_v<From> && from(k) < 0)) continue;
      memcpy(column.to + to(k) * to_stride, column.from + from(k) * from_stride,
             static_cast<std::size_t>(bytes));
    }
  };
  // A narrow item's two multiplications would cost as much as its move.
  if constexpr (Bytes > 0 && Bytes <= 8) {
    if (column.to_stride == Bytes && column.from_stride == Bytes) return copy(Bytes, Bytes);
  }
  copy(column.to_stride, column.from_stride);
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
