// Segments and runs of a whole View.
#pragma once

#include <teamprim/backend/common/segmented.hpp>
#include <teamprim/backend/common/view/sequences.hpp>
#include <teamprim/backend/common/view/site.hpp>
#include <teamprim/core/accumulate.hpp>

namespace teamprim::detail {

template <class Offsets>
struct LongSegments : Segments<Offsets, Index64> {
  CarriedSite site;
};

template <class T>
using LongSegment = Segment<T, Index64>;

template <class Keys>
struct StartsRun {
  Keys keys;
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at) const {
    return at == 0 || at == keys.size() ||
           !detail::is_equal<ItemOf<std::decay_t<Keys>>>(keys[at - 1], keys[at]);
  }
};

}  // namespace teamprim::detail
