// Radix select (Alabi et al., "Fast k-selection algorithms for graphics processing units", 2012),
// for a group of any back end.
//
// Keys are ranked by their code, and then by their position. Invariant: `before` keys rank before
// the bracket and `inside` keys within it, and the k-th is one of the latter. A pass
// 1. counts the keys inside by their leading digit, and notes their least and greatest code;
// 2. narrows the bracket to the digit that holds the k-th key, and to those two codes.
// So bits that all keys share cost one pass at most. Once the bracket is a single code, the digits
// are those of the positions.
#pragma once

#include <teamprim/core/order.hpp>
#include <teamprim/core/range.hpp>

namespace teamprim::detail {

// The codes that a pass has seen. Zeros mean none.
template <class Code>
struct SeenCodes {
  Code greatest;
  Code greatest_inverse;

  TEAMPRIM_DETAIL_FN void add(Code code) {
    greatest = larger(greatest, code);
    greatest_inverse = larger<Code>(greatest_inverse, ~code);
  }
  TEAMPRIM_DETAIL_FN void add_to(SeenCodes* shared) const {
    Kokkos::atomic_fetch_max(&shared->greatest, greatest);
    Kokkos::atomic_fetch_max(&shared->greatest_inverse, greatest_inverse);
  }
};

template <class Code, int DigitBits, class Position = Index64>
struct Bracket {
  static constexpr int digits = 1 << DigitBits;
  static constexpr int digits_per_block = 32;
  static constexpr int blocks = digits / digits_per_block;
  Code low, high;
  Position first, last;  // positions
  Position before, inside;

  // Around all of `count` keys, whose codes differ in their `width` lowest bits at most.
  TEAMPRIM_DETAIL_FN static Bracket around(Code any, int width, Position count) {
    const Code mask = width < 8 * size_v<Code> ? (Code{1} << width) - 1 : ~Code{0};
    return {any & ~mask, any | mask, 0, count - 1, 0, count};
  }

  // The keys up to the bracket's end.
  TEAMPRIM_DETAIL_FN Position reach() const { return before + inside; }
  TEAMPRIM_DETAIL_FN bool reaches(Code code, Position at) const {
    return code < low || (code <= high && at <= last);
  }

  // Counts the keys that each_key(f) gives as f(code, position). Neighbours with one digit share an
  // addition.
  template <class G, class EachKey>
  TEAMPRIM_DETAIL_FN void count(const G& g, int* counts, SeenCodes<Code>* shared,
                                const EachKey& each_key) const {
    const Bracket own = *this;
    const int dropped = dropped_bits();
    SeenCodes<Code> seen{};
    int digit = 0;
    int run = 0;
    each_key([&](Code code, Position at) {
      if (static_cast<Code>(code - own.low) > own.high - own.low || at < own.first || at > own.last)
        return;
      seen.add(code);
      const auto next = own.low < own.high ? static_cast<int>((code - own.low) >> dropped)
                                           : static_cast<int>((at - own.first) >> dropped);
      if (next != digit) {
        g.fetch_add(counts + digit, run);
        digit = next;
        run = 0;
      }
      ++run;
    });
    if (run == 0) return;
    g.fetch_add(counts + digit, run);
    seen.add_to(shared);
  }

  // All threads get the bracket after that pass. `sums` has room for a Count per block.
  template <class G, class Count>
  TEAMPRIM_DETAIL_FN Bracket narrowed(const G& g, const Count* counts, const SeenCodes<Code>& seen,
                                      Position k, Count* sums) const {
    g.share(blocks, [&](int block) {
      Count sum = 0;
      for (int i = 0; i < digits_per_block; ++i) sum += counts[block * digits_per_block + i];
      sums[block] = sum;
    });
    g.sync();
    Bracket next = *this;
    int block = 0;
    for (; block < blocks - 1 && next.before + sums[block] < k; ++block) next.before += sums[block];
    int digit = block * digits_per_block;
    for (; digit < digits - 1 && next.before + counts[digit] < k; ++digit)
      next.before += counts[digit];
    next.inside = counts[digit];
    const int dropped = dropped_bits();
    if (low < high) {
      const Code start = low + (static_cast<Code>(digit) << dropped);
      next.low = larger<Code>(start, ~seen.greatest_inverse);
      next.high = start + lesser<Code>((Code{1} << dropped) - 1, seen.greatest - start);
    } else {
      next.first = first + (Position{digit} << dropped);
      next.last = next.first + lesser(last - next.first, (Position{1} << dropped) - 1);
    }
    g.sync();
    return next;
  }

 private:
  TEAMPRIM_DETAIL_FN int dropped_bits() const {
    const std::uint64_t span = low < high ? high - low : static_cast<std::uint64_t>(last - first);
    return larger(0, log2_floor(span) + 1 - DigitBits);
  }
};

}  // namespace teamprim::detail
