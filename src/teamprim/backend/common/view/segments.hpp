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

// The visitor of run-length decoding.
template <class Values, class Out>
struct RepeatValue {
  Values values;
  Out out;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at, Index64 run, Index64 /*rank*/) const {
    out.put(at, values[run]);
  }
  TEAMPRIM_DETAIL_FN void fill(Index64 begin, Index64 end, Index64 run) const {
    const ItemOf<Values> value = values[run];
    const Out own = out;  // which no store can change
    for (Index64 at = begin; at < end; ++at) own.put(at, value);
  }
};

template <class F>
inline constexpr bool repeats_values_v = false;
template <class Values, class Out>
inline constexpr bool repeats_values_v<RepeatValue<Values, Out>> = true;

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
