// The positions [begin, end).
#pragma once

#include <cstdint>

#include <teamprim/core/qualifiers.hpp>

namespace teamprim::detail {

using Index64 = std::int64_t;

template <class Index>
struct BasicRange {
  Index begin;
  Index end;

  TEAMPRIM_DETAIL_FN Index size() const { return end - begin; }
};

using Range = BasicRange<int>;
using LongRange = BasicRange<Index64>;

}  // namespace teamprim::detail
