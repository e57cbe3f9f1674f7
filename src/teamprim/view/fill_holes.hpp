// Plans how to close the gaps that removed items leave, by moving as few survivors as possible.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

// The tail is the last removed.size() positions, which fall away. As many of them survive as there are holes before it.
template <class Removed>
struct MarkTail {
  Removed removed;
  Strip<bool> gone;
  Index64 tail;

  TEAMPRIM_DETAIL_FN void operator()(Index64 k) const {
    const auto at = static_cast<Index64>(removed[k]);
    if (checks_enabled && (at < 0 || at >= tail + gone.size()))
      fail("fill_holes", "removed(#) = # is out of range.", k, at);
    if (at >= tail && at - tail < gone.size()) gone[at - tail] = true;
  }
};

struct Survives {
  TEAMPRIM_DETAIL_FN bool operator()(Index64 /*at*/, bool gone) const { return !gone; }
};

struct ListSurvivor {
  Strip<Index64> survivors;
  Index64 tail;
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, bool /*gone*/, bool /*kept*/, Index64 place) const {
    survivors[place] = tail + at;
  }
};

struct IsHole {
  Index64 tail;
  template <class Index>
  TEAMPRIM_DETAIL_FN bool operator()(Index64 /*k*/, Index at) const {
    return static_cast<std::uint64_t>(at) < static_cast<std::uint64_t>(tail);
  }
};

// Even with repeated positions there are never fewer survivors than holes.
template <class Sources>
struct PutSource {
  Sources sources;
  Strip<Index64> survivors;
  template <class Index>
  TEAMPRIM_DETAIL_FN void operator()(Index64 k, Index /*at*/, bool hole, Index64 number) const {
    sources.put(k, hole ? survivors[number] : Index64{-1});
  }
};

}  // namespace detail

/// `removed` holds distinct positions below n, in any order. sources(k) is the position of the survivor that takes the
/// place removed(k), or -1 if that place is among the last removed.size() and falls away. Holes, in the order of
/// `removed`, get the survivors in rising order.
template <class Scope, class Removed, class Sources, detail::ForViews<Scope> = 0>
void fill_holes(const Scope& s, const Removed& removed, std::int64_t n, const Sources& sources) {
  using namespace detail;
  const auto call = view_call(s, "fill_holes");
  auto places = call.input(removed);
  auto out = call.output(sources, places.size());
  static_assert(std::is_integral_v<ItemOf<decltype(places)>>, "teamprim: positions are integers.");
  static_assert(std::is_signed_v<ItemOr<decltype(out), Index64>>,
                "teamprim: the sources of fill_holes are signed, to hold -1.");
  if (n < places.size()) call.refuse(places.size(), " items cannot be removed from ", n, ".");
  call.require_indices(out, n - 1);
  call.require_apart(out, places);
  if (places.size() == 0) return;
  call.run([&](auto& run) {
    const Index64 tail = n - places.size();
    const Strip<bool> gone = run.template take<bool>(places.size());
    const Strip<Index64> survivors = run.template take<Index64>(places.size());
    clear_view(run, gone);
    run.each("mark", places.size(), MarkTail<decltype(places)>{places, gone, tail});
    select_view<false>(run, gone, Survives{}, ListSurvivor{survivors, tail}, NoStrip{}, false);
    select_view<true>(run, places, IsHole{tail}, PutSource<decltype(out)>{out, survivors}, NoStrip{}, false);
  });
}

}  // namespace teamprim
