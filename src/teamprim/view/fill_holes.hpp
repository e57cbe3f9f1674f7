// Plans how to close the gaps that removed items leave, by moving as few survivors as possible.
#pragma once

#include <teamprim/view/call.hpp>
#include <teamprim/view/position_set.hpp>

namespace teamprim {
namespace detail {

// The tail is the last removed.size() positions, which fall away. As many of them survive as there
// are holes before it.
template <class Removed>
struct MarkTail {
  Removed removed;
  LongSpan<char> gone;
  PositionSet seen;
  Index64 tail;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN void operator()(Index64 k) const { mark(k, gone, seen); }

  TEAMPRIM_DETAIL_FN void mark(Index64 k, const LongSpan<char>& flags,
                               const PositionSet& set) const {
    const auto at = static_cast<Index64>(removed[k]);
    if (at < 0 || at >= tail + removed.size()) {
      site.stop("$(#) = # lies outside [0, n).", k, at);
    } else if (!set.insert(at)) {
      site.stop("$(#) = # is listed twice.", k, at);
    } else if (at >= tail) {
      flags[at - tail] = 1;
    }
  }
};

struct Survives {
  TEAMPRIM_DETAIL_FN bool operator()(Index64 /*at*/, char gone) const { return gone == 0; }
};

struct ListSurvivor {
  LongSpan<Index64> survivors;
  Index64 tail;
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, char /*gone*/, bool /*kept*/,
                                     Index64 place) const {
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

template <class Sources>
struct PutSource {
  Sources sources;
  LongSpan<Index64> survivors;
  template <class Index>
  TEAMPRIM_DETAIL_FN void operator()(Index64 k, Index /*at*/, bool hole, Index64 number) const {
    sources.put(k, hole ? survivors[number] : Index64{-1});
  }
};

// A short list takes one group, and one launch, for all three steps.
template <class Removed, class Sources>
struct PlanFewHoles {
  static constexpr int threads = 256;
  static constexpr int most = 1024;
  static constexpr int words = 2 * most;
  static constexpr int own_bytes = threads * size_v<int>;  // for the selections
  static constexpr int bytes = own_bytes + words * size_v<std::uint64_t> + most;
  MarkTail<Removed> marks;
  Sources sources;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int /*part*/) const {
    const auto count = static_cast<int>(marks.removed.size());
    auto* const room = reinterpret_cast<std::uint64_t*>(scratch + own_bytes);
    const auto seen = PositionSet::in({room, words}, marks.tail + count);
    const LongSpan<char> gone{reinterpret_cast<char*>(room + words), count};
    const LongSpan<Index64> survivors{reinterpret_cast<Index64*>(room), count};
    g.share(static_cast<int>(seen.words.size()), [&](int i) { room[i] = 0; });
    g.share(count, [&](int k) { gone[k] = 0; });
    g.sync();
    g.share(count, [&](int k) { marks.mark(k, gone, seen); });
    g.sync();
    select_row<Emits::Kept>(g, gone.window(0, count), Survives{},
                            ListSurvivor{survivors, marks.tail});
    g.sync();
    select_row<Emits::All>(g, marks.removed.window(0, count), IsHole{marks.tail},
                           PutSource<const Sources&>{sources, survivors});
  }
};

template <class Call, class Removed>
auto removed_positions(const Call& call, const Removed& removed, Index64 n) {
  const auto places = call.input("removed", removed);
  static_assert(is_integral_v<ItemOf<decltype(places)>>, "teamprim: positions are integers.");
  if (n < places.size())
    call.refuse(Named("removed", removed), " has ", places.size(), " items, but n is ", n, ".");
  return places;
}

template <class Runner, class Removed, class Sources>
void plan_holes(Runner& runner, const Removed& removed, Index64 n, const Sources& sources) {
  using Few = PlanFewHoles<Removed, Sources>;
  const Index64 count = removed.size();
  MarkTail<Removed> marks{removed, {}, {}, n - count, runner.site("removed")};
  if (count <= Few::most)
    return runner.template each_group<Few::bytes, Few::threads>("plan", 1, Few{marks, sources});
  // One piece of memory, cleared at once. The survivors take the place of the set.
  const Index64 flags = ceil_div(count, size_v<Index64>);
  const Index64 slots = PositionSet::words_for(count, n);
  const auto words = runner.template take<std::uint64_t>(flags + larger(slots, count));
  marks.gone = {reinterpret_cast<char*>(words.data), count};
  marks.seen = PositionSet::in(words.sub(flags, slots), n);
  const LongSpan<Index64> survivors{reinterpret_cast<Index64*>(words.data + flags), count};
  clear_view(runner, words.sub(0, flags + slots));
  runner.each("mark", count, marks);
  select_view<Emits::Kept>(runner, marks.gone, Survives{}, ListSurvivor{survivors, marks.tail},
                           NoValues{});
  select_view<Emits::All>(runner, removed, IsHole{marks.tail},
                          PutSource<Sources>{sources, survivors}, NoValues{});
}

}  // namespace detail

/// `removed` holds distinct positions below n, in any order. sources(k) is the position of the
/// survivor that takes the place removed(k), or -1 if that place is among the last removed.size()
/// and falls away. Holes, in the order of `removed`, get the survivors in rising order. A position
/// that is out of range or listed twice aborts.
template <class Scope, class Removed, class Sources, detail::ForViews<Scope> = 0>
void fill_holes(const Scope& s, const Removed& removed, std::int64_t n, const Sources& sources) {
  using namespace detail;
  const auto call = view_call(s, "fill_holes");
  const auto places = removed_positions(call, removed, n);
  const auto out = call.output("sources", sources, places.size());
  static_assert(is_signed_v<ItemOr<decltype(out), Index64>>,
                "teamprim: the sources of fill_holes are signed, to hold -1.");
  call.require_indices(out, n - 1);
  call.require_apart(out, places);
  if (places.size() == 0) return;
  call.launch([&](auto& runner) { plan_holes(runner, places, n, out); });
}

}  // namespace teamprim
