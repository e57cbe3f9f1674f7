// Whether two collections of numbers, spread over a group, hold the same numbers equally often.
//
// The threads add up a hash of each number of the one, and subtract that of each of the other. The
// hash is one to one, so a single wrong number always shows. Several cancel with a probability of
// 2^-32.

#pragma once

#include <cstdint>

#include <teamprim/core/accumulate.hpp>
#include <teamprim/core/failure.hpp>

namespace teamprim::detail {

// Each back end has its own; see dispatch.hpp.
template <class>
void scan_value() = delete;

// The sum of a number from each thread, in every thread. It takes the scratch of a scan of ints.
template <class G, class T>
TEAMPRIM_DETAIL_FN T group_sum(const G& g, T x) {
  return scan_value<ScanKind::Total>(g, x, Sum{}, Fold<T, Sum>{});
}

// No position gives 0.
TEAMPRIM_DETAIL_FN constexpr std::uint32_t scrambled(std::uint32_t x) {
  ++x;
  x = (x ^ x >> 15) * 0x9E3779B1U;
  x = (x ^ x >> 13) * 0x85EBCA6BU;
  return x ^ x >> 16;
}

struct Checksum {
  std::uint32_t sum = 0;

  TEAMPRIM_DETAIL_FN void add(std::uint32_t number) { sum += scrambled(number); }
  TEAMPRIM_DETAIL_FN void remove(std::uint32_t number) { sum -= scrambled(number); }

  template <class G>
  TEAMPRIM_DETAIL_FN bool balances(const G& g) const {
    return group_sum(g, sum) == 0;
  }
};

// For the checks of sorts and merges under an order that is not known to be strict.
TEAMPRIM_DETAIL_FN void require_consistent_order(bool holds) {
  require(holds,
          "teamprim: a sort, merge or top_k would lose items. Its order is not a strict weak order "
          "(a <= b, or a < b on "
          "NaNs, which Less handles), or an input of merge is not sorted.");
}

}  // namespace teamprim::detail
