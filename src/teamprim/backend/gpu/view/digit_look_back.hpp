// Decoupled look-back for a pass of the onesweep radix sort, with a thread for each digit.
//
// A tile publishes its count of the digit, and later the place behind its last key with it. In
// between it adds up the counts of the tiles before it, back to the first one that has a place.
// Counts are integers, so the order of that sum does not matter, and one level is enough.
#pragma once

#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

inline constexpr int radix_digits = 256;

class DigitLookBack {
 public:
  // Records of 32 bits make a pass up to 4% faster.
  static bool is_wide(Index64 keys) { return keys >= Index64{1} << number_bits<std::uint32_t>; }
  static Index64 words(Index64 keys, Index64 tiles) {
    return tiles * radix_digits / (is_wide(keys) ? 1 : 2);
  }

  // The records start as zeros, and have served `sweeps` passes since.
  TEAMPRIM_DETAIL_FN DigitLookBack(std::uint64_t* records, bool wide, int sweeps)
      : records_(records), wide_(wide), stale_(static_cast<unsigned>(sweeps) % 2) {}

  TEAMPRIM_DETAIL_FN void announce(int tile, int digit, int count) const {
    if (wide_) {
      store_relaxed(address<std::uint64_t>(tile, digit), record<std::uint64_t>(is_count, count));
    } else {
      store_relaxed(address<std::uint32_t>(tile, digit), record<std::uint32_t>(is_count, count));
    }
  }

  // Where the tile's first key with the digit goes, if the first tile's goes to `start`. Reads
  // Window tiles at a time.
  template <int Window>
  TEAMPRIM_DETAIL_FN Index64 place(int tile, int digit, int count, std::uint64_t start) const {
    return wide_ ? poll<Window>(tile, digit, count, start)
                 : poll<Window>(tile, digit, count, static_cast<std::uint32_t>(start));
  }

 private:
  // A record's top two bits say what it is. A place has 0 and 1 there in turn, so passes need no
  // clearing in between.
  static constexpr unsigned is_count = 2;
  template <class Word>
  static constexpr int number_bits = 8 * size_v<Word> - 2;

  template <class Word, class Number>
  TEAMPRIM_DETAIL_FN static Word record(unsigned kind, Number number) {
    return Word{kind} << number_bits<Word> | static_cast<Word>(number);
  }
  template <class Word>
  TEAMPRIM_DETAIL_FN Word* address(Index64 tile, int digit) const {
    return static_cast<Word*>(static_cast<void*>(records_)) + tile * radix_digits + digit;
  }

  template <int Window, class Word>
  TEAMPRIM_DETAIL_FN Index64 poll(int own, int digit, int count, Word start) const {
    const unsigned is_place = stale_ ^ 1;
    Word place = 0;
    int tile = own - 1;
    bool done = false;
    do {
      Items<Word, Window> seen;
      each_slot<Window>([&](int i) {
        seen[i] = tile - i < 0 ? record<Word>(is_place, start)
                               : load_relaxed(address<Word>(tile - i, digit));
      });
      bool open = true;
      TEAMPRIM_DETAIL_UNROLL
      for (int i = 0; i < Window; ++i) {
        const auto kind = static_cast<unsigned>(seen[i] >> number_bits<Word>);
        open = open && !done && kind != stale_;
        if (!open) continue;
        place += seen[i] & ((Word{1} << number_bits<Word>)-1);
        done = kind != is_count;
        --tile;
      }
    } while (!done);
    store_relaxed(address<Word>(own, digit),
                  record<Word>(is_place, place + static_cast<Word>(count)));
    return static_cast<Index64>(place);
  }

  std::uint64_t* records_;
  bool wide_;
  unsigned stale_;
};

}  // namespace teamprim::detail::gpu
