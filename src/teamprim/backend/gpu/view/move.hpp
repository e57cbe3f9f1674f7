// A group moves a column by words, and neighbouring threads take neighbouring ones.
#pragma once

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/gpu/group.hpp>
#include <teamprim/core/pack.hpp>

namespace teamprim::detail::gpu {

// Several words are read before the first is written, since each read waits for memory.
template <int Bytes, class G, class To, class From>
TEAMPRIM_DETAIL_FN void move_words(const G& g, const Column& column, int rows, const To& to,
                                   const From& from) {
  constexpr int batch = tuning::moved_words;
  int rows_on = g.size();
  int row = g.rank();
  if (column.words > 1) {
    keep_branch();
    rows_on /= column.words;
    row /= column.words;
  }
  const int words_on = g.size() - rows_on * column.words;
  int word = g.rank() - row * column.words;
  TEAMPRIM_DETAIL_NO_UNROLL
  while (row < rows) {
    Items<Word<Bytes>, batch> x{};
    Items<char*, batch> places{};
    TEAMPRIM_DETAIL_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (row < rows && (to(row) | from(row)) >= 0) {
        x[k] = *reinterpret_cast<const Word<Bytes>*>(column.from + from(row) * column.from_stride +
                                                     word * Bytes);
        places[k] = column.to + to(row) * column.to_stride + word * Bytes;
      }
      const bool wraps = word + words_on >= column.words;
      row += rows_on + (wraps ? 1 : 0);
      word += words_on - (wraps ? column.words : 0);
    }
    TEAMPRIM_DETAIL_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (places[k] != nullptr) *reinterpret_cast<Word<Bytes>*>(places[k]) = x[k];
    }
  }
}

template <class G, class To, class From>
TEAMPRIM_DETAIL_FN void move_column(const G& g, Column column, int rows, To to, From from) {
  if constexpr (std::is_same_v<To, Consecutive> && std::is_same_v<From, Consecutive>) {
    // Rows without gaps on either side are one block, whose words may be wider than theirs.
    if (const int bytes = column.word * column.words;
        column.to_stride == bytes && column.from_stride == bytes) {
      char* const target = column.to + to.first * bytes;
      const char* const source = column.from + from.first * bytes;
      const auto word = static_cast<int>(widest_divisor(reinterpret_cast<std::uintptr_t>(target) |
                                                        reinterpret_cast<std::uintptr_t>(source) |
                                                        (rows * bytes)));
      column = {target, source, word, word, word, 1};
      rows = rows * bytes / word;
      to = from = {0};
    }
  }
  if (column.word == 16) move_words<16>(g, column, rows, to, from);
  if (column.word == 8) move_words<8>(g, column, rows, to, from);
  if (column.word == 4) move_words<4>(g, column, rows, to, from);
  if (column.word == 2) move_words<2>(g, column, rows, to, from);
  if (column.word == 1) move_words<1>(g, column, rows, to, from);
}

}  // namespace teamprim::detail::gpu
