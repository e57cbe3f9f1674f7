// What a group needs to move a part of many items, without their type.
#pragma once

#include <teamprim/core/range.hpp>

namespace teamprim::detail {

// `words` neighbouring words of each item. Strides are in bytes.
struct Column {
  char* to;
  const char* from;
  Index64 to_stride, from_stride;
  int word, words;
};

// Items first, first + 1, and so on.
struct Consecutive {
  Index64 first;
  TEAMPRIM_DETAIL_FN Index64 operator()(int k) const { return first + k; }
};

}  // namespace teamprim::detail
