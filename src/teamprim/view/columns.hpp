// Views of rank 1 and 2 as columns of bytes, so that one kernel can move the rows of many Views of
// any types.
#pragma once

#include <cstdint>

#include <teamprim/view/call.hpp>

namespace teamprim::detail {

struct CompilerFence {
  TEAMPRIM_DETAIL_FN CompilerFence() { asm volatile("" : : : "memory"); }
  TEAMPRIM_DETAIL_FN ~CompilerFence() { asm volatile("" : : : "memory"); }
  CompilerFence(const CompilerFence&) = delete;
  CompilerFence& operator=(const CompilerFence&) = delete;
};

// One item per row, or a row's items together where they are neighbours.
struct Column {
  char* data;
  Index64 stride;  // in bytes
  Index64 rows;
  int bytes;
};

struct Columns {
  Column first;
  Index64 count;
  Index64 pitch;  // in bytes

  Column operator[](Index64 j) const {
    return {first.data + j * pitch, first.stride, first.rows, first.bytes};
  }
};

template <class Exec, class View>
auto require_columns() {
  refuse_look_alikes<View>();
  static_assert(is_view_v<View>, "teamprim: this call takes Views of rank 1 or 2.");
  static_assert(may_have_rank_v<View, 1> || may_have_rank_v<View, 2>,
                "teamprim: this call takes Views of rank 1 or 2.");
  static_assert(can_access_v<Exec, typename View::memory_space>,
                "teamprim: this View lies in memory that the execution space cannot access.");
  require_item<std::remove_const_t<typename View::value_type>>();
}

// Rows are kept whole if `whole_rows` says so and their items are neighbours.
template <class Call, class View>
Columns split_into_columns(const Call& call, const char* argument, const View& view,
                           [[maybe_unused]] bool whole_rows) {
  if (!detail::has_rank(view, 1)) call.require_rank(argument, view, 2);
  using T = std::remove_const_t<typename View::value_type>;
  Column column{reinterpret_cast<char*>(const_cast<T*>(view.data())),
                detail::stride_of(view, 0) * size_v<T>, static_cast<Index64>(view.extent(0)),
                size_v<T>};
  if constexpr (rank_v<View> == 1) {
    return {column, 1, 0};
  } else if (constexpr std::size_t widest = 1 << 20; whole_rows &&
                                                     detail::stride_of(view, 1) == 1 &&
                                                     view.extent(1) * sizeof(T) <= widest) {
    column.bytes *= static_cast<int>(view.extent(1));
    return {column, column.bytes > 0 ? 1 : 0, 0};
  } else {
    return {column, view.data() != nullptr ? static_cast<Index64>(view.extent(1)) : 0,
            detail::stride_of(view, 1) * size_v<T>};
  }
}

TEAMPRIM_DETAIL_FN bool is_row(Index64 index, Index64 rows) {
  return static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(rows);
}

TEAMPRIM_DETAIL_FN void check_row(Index64 index, Index64 rows, const CarriedSite& site) {
  if (!is_row(index, rows))
    site.stop("the index # in $ is outside the View's # rows, which count from 0.", index, rows);
}

// to(i) = from(indices(i)) for up to `room` columns. A group takes a range of one column, and the
// groups of a column follow each other, so the rows that they read at random stay in the cache.
template <class Indices>
struct MoveColumns {
  static constexpr int room = 48;
  static constexpr int range_size = 2048;

  struct Move {
    char* to;
    const char* from;
    Index64 to_stride, from_stride, from_rows;
    int word, words;
  };

  Indices indices;
  CarriedSite site;
  int count = 0;
  Move moves[room] = {};

  void add(const Column& to, const Column& from) {
    const auto all = reinterpret_cast<std::uintptr_t>(to.data) |
                     reinterpret_cast<std::uintptr_t>(from.data) |
                     static_cast<std::uintptr_t>(to.stride | from.stride | to.bytes);
    const auto word = static_cast<int>(widest_divisor(all));
    moves[count++] = {to.data, from.data, to.stride, from.stride, from.rows, word, to.bytes / word};
  }

  template <class Runner>
  void launch(Runner& runner, const char* step) {
    runner.template each_group<1>(step, count * ranges(), *this);
    count = 0;
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* /*scratch*/, int part) const {
    const Move move = moves[part / ranges()];
    const Index64 first = part % ranges() * range_size;
    // The words stand for items of other types; the host compiler must not move their accesses
    // across this kernel.
    const CompilerFence fence;
    if (move.word == 16) return move_rows<16>(g, move, first);
    if (move.word == 8) return move_rows<8>(g, move, first);
    if (move.word == 4) return move_rows<4>(g, move, first);
    if (move.word == 2) return move_rows<2>(g, move, first);
    return move_rows<1>(g, move, first);
  }

  TEAMPRIM_DETAIL_FN Index64 ranges() const { return ceil_div(indices.size(), range_size); }

  // The row that row `at` takes.
  TEAMPRIM_DETAIL_FN Index64 source_of(Index64 at) const {
    return static_cast<Index64>(indices[at]);
  }

  // A single thread goes row by row.
  template <int Bytes>
  TEAMPRIM_DETAIL_FN void move_alone(const Move move, Index64 first) const {
    const Index64 end = first + count_from(first, indices.size(), range_size);
    if constexpr (std::is_same_v<Indices, LongLazy<Generated<Index64, Position<Index64>>>>) {
      if (const Index64 bytes = Index64{Bytes} * move.words;
          move.to_stride == bytes && move.from_stride == bytes) {
        memcpy(move.to + first * bytes, move.from + first * bytes,
               static_cast<std::size_t>((end - first) * bytes));
        return;
      }
    }
    for (Index64 at = first; at < end; ++at) {
      const Index64 source = source_of(at);
      check_row(source, move.from_rows, site);
      const auto* const from =
          reinterpret_cast<const Word<Bytes>*>(move.from + source * move.from_stride);
      auto* const to = reinterpret_cast<Word<Bytes>*>(move.to + at * move.to_stride);
      to[0] = from[0];
      for (int word = 1; word < move.words; ++word) to[word] = from[word];
    }
  }

  // Several words are read before the first is written, since each read waits for memory.
  template <int Bytes, class G>
  TEAMPRIM_DETAIL_FN void move_rows(const G& g, const Move& move, Index64 first) const {
    if (g.size() == 1) return move_alone<Bytes>(move, first);
    constexpr int batch = 4;
    const auto words = static_cast<unsigned>(move.words);
    const unsigned total = count_from(first, indices.size(), range_size) * words;
    const auto size = static_cast<unsigned>(g.size());
    for (auto base = static_cast<unsigned>(g.rank()); base < total; base += batch * size) {
      Items<Word<Bytes>, batch> x{};
      Items<char*, batch> targets{};
      Index64 checked =
          -1;  // a bad index if there is one; a branch for each would keep the reads apart
      bool sound = true;
      TEAMPRIM_DETAIL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const unsigned i = base + k * size;
        if (i >= total) continue;
        const unsigned row = words == 1 ? i : i / words;
        const unsigned offset = (i - row * words) * Bytes;
        const Index64 source = source_of(first + row);
        if (!is_row(source, move.from_rows)) {
          checked = source;
          sound = false;
          continue;
        }
        x[k] =
            *reinterpret_cast<const Word<Bytes>*>(move.from + source * move.from_stride + offset);
        targets[k] = move.to + (first + row) * move.to_stride + offset;
      }
      TEAMPRIM_DETAIL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (targets[k] != nullptr) *reinterpret_cast<Word<Bytes>*>(targets[k]) = x[k];
      }
      if (!sound) check_row(checked, move.from_rows, site);
    }
  }
};

}  // namespace teamprim::detail
