// Plans how to close the gaps that removed items leave, by moving as few survivors as possible.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

// A set of positions, in words that start as zeros: a bitmap, or a hash set with linear probing
// where that is smaller. The hash set stays nearly empty, since a kernel takes as long as its
// longest probe.
struct PositionSet {
  LongSpan<std::uint64_t> words;
  bool is_bitmap;

  static Index64 bitmap_words(Index64 n) { return n / 64 + 1; }
  static Index64 words_for(Index64 members, Index64 n) {
    return lesser(16 * members, bitmap_words(n));
  }

  // Returns whether the position is new.
  TEAMPRIM_DETAIL_FN bool insert(Index64 position) const {
    if (is_bitmap) {
      const std::uint64_t bit = std::uint64_t{1} << (position & 63);
      return (Kokkos::atomic_fetch_or(&words[position >> 6], bit) & bit) == 0;
    }
    const auto entry = static_cast<std::uint64_t>(position) + 1;
    std::uint64_t hash = entry * 0x9E3779B97F4A7C15ULL;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9ULL;
    const auto count = static_cast<std::uint64_t>(words.size());
    auto slot = static_cast<Index64>(count >> 32 == 0 ? (hash >> 32) * count >> 32 : hash % count);
    for (;; slot = slot + 1 < words.size() ? slot + 1 : 0) {
      const std::uint64_t held =
          Kokkos::atomic_compare_exchange(&words[slot], std::uint64_t{0}, entry);
      if (held == 0 || held == entry) return held == 0;
    }
  }
};

// The tail is the last removed.size() positions, which fall away. As many of them survive as there
// are holes before it.
template <class Removed>
struct MarkTail {
  Removed removed;
  LongSpan<char> gone;
  PositionSet seen;
  Index64 tail;

  TEAMPRIM_DETAIL_FN void operator()(Index64 k) const {
    const auto at = static_cast<Index64>(removed[k]);
    if (at < 0 || at >= tail + gone.size())
      fail("fill_holes", "removed(#) = # lies outside [0, n).", k, at);
    if (!seen.insert(at)) fail("fill_holes", "removed(#) = # is listed twice.", k, at);
    if (at >= tail) gone[at - tail] = 1;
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

}  // namespace detail

/// `removed` holds distinct positions below n, in any order. sources(k) is the position of the
/// survivor that takes the place removed(k), or -1 if that place is among the last removed.size()
/// and falls away. Holes, in the order of `removed`, get the survivors in rising order. A position
/// that is out of range or listed twice aborts.
template <class Scope, class Removed, class Sources, detail::ForViews<Scope> = 0>
void fill_holes(const Scope& s, const Removed& removed, std::int64_t n, const Sources& sources) {
  using namespace detail;
  const auto call = view_call(s, "fill_holes");
  auto places = call.input("removed", removed);
  auto out = call.output("sources", sources, places.size());
  static_assert(is_integral_v<ItemOf<decltype(places)>>, "teamprim: positions are integers.");
  static_assert(is_signed_v<ItemOr<decltype(out), Index64>>,
                "teamprim: the sources of fill_holes are signed, to hold -1.");
  if (n < places.size()) call.refuse(places.size(), " items cannot be removed from ", n, ".");
  call.require_indices(out, n - 1);
  call.require_apart(out, places);
  if (places.size() == 0) return;
  call.launch([&](auto& runner) {
    const Index64 tail = n - places.size();
    // One piece of memory, cleared at once. The survivors take the place of the set.
    const Index64 flags = ceil_div(places.size(), size_v<Index64>);
    const Index64 slots = PositionSet::words_for(places.size(), n);
    const auto words = runner.template take<std::uint64_t>(flags + larger(slots, places.size()));
    const LongSpan<char> gone{reinterpret_cast<char*>(words.data), places.size()};
    const PositionSet seen{words.sub(flags, slots), slots == PositionSet::bitmap_words(n)};
    const LongSpan<Index64> survivors{reinterpret_cast<Index64*>(words.data + flags),
                                      places.size()};
    clear_view(runner, words.sub(0, flags + slots));
    runner.each("mark", places.size(), MarkTail<decltype(places)>{places, gone, seen, tail});
    select_view<Emits::Kept>(runner, gone, Survives{}, ListSurvivor{survivors, tail}, NoValues{});
    select_view<Emits::All>(runner, places, IsHole{tail}, PutSource<decltype(out)>{out, survivors},
                            NoValues{});
  });
}

}  // namespace teamprim
