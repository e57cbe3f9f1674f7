// A tile's items in shared memory, laid out so that both blocked and striped access are free of
// bank conflicts.
#pragma once

#include <teamprim/backend/gpu/arrangement.hpp>

namespace teamprim::detail::gpu {

// A thread moves its block of I items in the widest words that divide it. If that is an odd number
// of words, the threads already fall into different banks. If not, the words are 16 bytes, and each
// block's words are permuted by the number of their 128-byte row. Unlike padding this takes no
// room, and no word leaves its block.
template <class T, int I>
class SharedItems {
  static constexpr int block_bytes = I * size_v<T>;
  using BlockWord = Word<widest_divisor(block_bytes)>;
  using ItemWord = Word<widest_divisor(sizeof(T))>;
  static constexpr int block_words = block_bytes / size_v<BlockWord>;
  static constexpr int item_words = size_v<T> / size_v<ItemWord>;
  static constexpr int period = static_cast<int>(widest_divisor(block_words, block_words));
  static constexpr unsigned swizzle_shift = larger(3, log2_floor(period));
  static constexpr unsigned swizzle_mask = (lesser(period, 8) - 1) * widest_access;

 public:
  TEAMPRIM_DETAIL_FN explicit SharedItems(char* base) : base_(base) {}

  TEAMPRIM_DETAIL_FN T operator[](int at) const {
    return read<T, ItemWord, item_words>(at * size_v<T>);
  }
  TEAMPRIM_DETAIL_FN void put(int at, const T& item) const {
    write<ItemWord, item_words>(at * size_v<T>, item);
  }

  TEAMPRIM_DETAIL_FN Items<T, I> block(int index) const {
    return read<Items<T, I>, BlockWord, block_words>(index * block_bytes);
  }
  TEAMPRIM_DETAIL_FN void put_block(int index, const Items<T, I>& x) const {
    write<BlockWord, block_words>(index * block_bytes, x);
  }

 private:
  template <class Unit>
  TEAMPRIM_DETAIL_FN Unit& word_at(unsigned offset) const {
    return *static_cast<Unit*>(
        static_cast<void*>(base_ + (offset ^ (offset >> swizzle_shift & swizzle_mask))));
  }
  template <class Result, class Unit, int Count>
  TEAMPRIM_DETAIL_FN Result read(int offset) const {
    Items<Unit, Count> words;
    each_slot<Count>([&](int i) { words[i] = word_at<Unit>(offset + i * size_v<Unit>); });
    return detail::bit_cast<Result>(words);
  }
  template <class Unit, int Count, class Source>
  TEAMPRIM_DETAIL_FN void write(int offset, const Source& source) const {
    const auto words = detail::bit_cast<Items<Unit, Count>>(source);
    each_slot<Count>([&](int i) { word_at<Unit>(offset + i * size_v<Unit>) = words[i]; });
  }

  char* base_;
};

}  // namespace teamprim::detail::gpu
