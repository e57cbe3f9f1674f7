// Finds the survivor that fills each hole.
//
// The tail is the last removed.size() positions, which fall away. As many of them survive as there
// are holes before it, and the h-th hole of the list gets the h-th survivor. Every plan checks
// the removed positions.
// - A thread finds its own source in a list of up to 64.
// - One group plans a short list, with two selections in its scratch.
// - The host makes those selections over whole arrays.
// - A GPU spares launches by rank and select: one scan counts the holes before each part of the
//   list, and the survivors before each word of the tail's bitmap. A search then finds any source.
#pragma once

#include <teamprim/backend/view_dispatch.hpp>
#include <teamprim/view/move_ends.hpp>
#include <teamprim/view/position_set.hpp>

namespace teamprim::detail {

TEAMPRIM_DETAIL_FN int ones_in(std::uint64_t word) {
  return gpu::count_ones(static_cast<unsigned>(word)) +
         gpu::count_ones(static_cast<unsigned>(word >> 32));
}

// The set bit that has `rank` others below it.
TEAMPRIM_DETAIL_FN int select_bit(std::uint64_t word, Index64 rank) {
  return partition_point(0, 63, [&](int bit) { return ones_in(word << (63 - bit)) <= rank; });
}

// Whether a position of the tail survives.
struct Survives {
  const std::uint64_t* gone;
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at) const {
    return (gone[at >> 6] >> (at & 63) & 1) == 0;
  }
};

template <class Removed>
struct MarkRemoved {
  Removed removed;
  Index64 tail;
  CarriedSite site;
  PositionSet holes = {};
  PositionSet gone = {};
  std::uint64_t* finished = nullptr;  // groups

  TEAMPRIM_DETAIL_FN void operator()(Index64 k) const { mark(k, holes, gone); }
  TEAMPRIM_DETAIL_FN void mark(Index64 k, const PositionSet& before_tail,
                               const PositionSet& in_tail) const {
    check(k, [&](Index64 at) {
      return at < tail ? before_tail.insert(at) : in_tail.insert(at - tail);
    });
  }

  template <class IsNew>
  TEAMPRIM_DETAIL_FN void check(Index64 k, const IsNew& is_new) const {
    const auto at = static_cast<Index64>(removed[k]);
    if (at < 0 || at >= tail + removed.size()) {
      site.stop("$(#) = # lies outside [0, n).", k, at);
    } else if (!is_new(at)) {
      site.stop("$(#) = # is listed twice.", k, at);
    }
  }

  // The sets and the counter are one piece of memory, cleared at once.
  template <class Runner>
  MarkRemoved with_sets(Runner& runner) const {
    const Index64 flags = PositionSet::bitmap_words(removed.size());
    const Index64 slots = PositionSet::words_for(removed.size(), tail);
    const auto words = runner.template take<std::uint64_t>(flags + slots + 1);
    clear_view(runner, words);
    return {removed,
            tail,
            site,
            PositionSet::in(words.sub(flags, slots), tail),
            PositionSet::in(words.sub(0, flags), removed.size()),
            words.data + flags + slots};
  }
};

struct ListSurvivor {
  LongSpan<Index64> survivors;
  Index64 tail;
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, bool /*survives*/, bool /*kept*/,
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

// A short list. As the sources of a move, each of whose groups plans all of it, it takes no launch.
template <class Removed>
struct FewHoles {
  static constexpr bool is_listed = true;
  static constexpr int most = 1024;
  static constexpr int slots = 2 * most;
  static constexpr int flags = most / 64 + 1;
  static constexpr int bytes = (slots + flags) * size_v<std::uint64_t>;
  MarkRemoved<Removed> marks;

  // For a tail that fits one word.
  TEAMPRIM_DETAIL_FN Index64 item(Index64 k) const {
    const auto own = static_cast<Index64>(marks.removed[k]);
    std::uint64_t gone = 0;
    int holes = 0;
    bool is_new = true;
    for (int i = 0; i < marks.removed.size(); ++i) {
      const auto at = static_cast<Index64>(marks.removed[i]);
      const bool is_hole = IsHole{marks.tail}(i, at);
      gone |=
          is_hole ? 0 : std::uint64_t{1} << ((static_cast<std::uint64_t>(at) - marks.tail) % 64);
      holes += i < k && is_hole ? 1 : 0;
      is_new &= i >= k || at != own;
    }
    marks.check(k, [&](Index64 /*at*/) { return is_new; });
    return IsHole{marks.tail}(k, own) ? marks.tail + select_bit(~gone, holes) : -1;
  }

  // The survivors take the place of the set of holes.
  template <class G, class Sources>
  TEAMPRIM_DETAIL_FN void plan(const G& g, void* memory, const Sources& sources) const {
    const auto count = static_cast<int>(marks.removed.size());
    auto* const words = static_cast<std::uint64_t*>(memory);
    const auto gone = PositionSet::in({words, flags}, count);
    const auto holes = PositionSet::in({words + flags, lesser(16 * count, int{slots})}, marks.tail);
    const LongSpan<Index64> survivors{static_cast<Index64*>(memory) + flags, count};
    g.share(flags + static_cast<int>(holes.words.size()), [&](int i) { words[i] = 0; });
    g.sync();
    g.share(count, [&](int k) { marks.mark(k, holes, gone); });
    g.sync();
    select_row<Emits::Kept>(g, reader(count, Survives{words}), IsFlagged{},
                            ListSurvivor{survivors, marks.tail});
    g.sync();
    select_row<Emits::All>(g, reader(count, [&](int k) { return marks.removed[k]; }),
                           IsHole{marks.tail}, PutSource<const Sources&>{sources, survivors});
  }

  template <int Batch, class G>
  TEAMPRIM_DETAIL_FN Staged stage(const G& g, Index64* room, Index64 start, int count) const {
    const Known known{marks.tail + marks.removed.size()};
    plan(g, room + longest_staged_range, writer([&](Index64 k, Index64 source) {
           if (k >= start && k < start + count) room[k - start] = known(source);
         }));
    g.sync();
    return {room};
  }
};

template <class Removed>
inline constexpr int planning_bytes<FewHoles<Removed>> = FewHoles<Removed>::bytes;
template <class Removed>
inline constexpr int most_unstaged<FewHoles<Removed>> = 64;

inline constexpr int hole_threads = 256;
inline constexpr int hole_group_bytes = hole_threads * size_v<int>;  // for the selections

template <class Removed, class Sources>
struct PlanFewHoles {
  FewHoles<Removed> few;
  Sources sources;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int /*part*/) const {
    few.plan(g, scratch + hole_group_bytes, sources);
  }
};

// The holes of each part, and then the survivors of each word.
struct HolesThenSurvivors {
  LongSpan<int> counts;
  const std::uint64_t* gone;
  TEAMPRIM_DETAIL_FN int operator()(Index64 i) const {
    return i < counts.size() ? counts[i] : ones_in(~gone[i - counts.size()]);
  }
};

// Up to this many counts, one group scans them sooner than a launch does.
inline constexpr int most_counts_of_a_group = 2048;

// Marks a part of the list, and ranks the holes within it. The last group to finish scans as many
// counts as `before` has.
template <class Removed>
struct RankHoles {
  MarkRemoved<Removed> marks;
  LongSpan<std::int16_t> ranks;  // -1 for no hole
  LongSpan<int> counts;
  Span<Index64> before;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* /*scratch*/, int part) const {
    const Index64 first = Index64{part} * hole_threads;
    const int count = count_from(first, ranks.size(), hole_threads);
    const bool is_hole = g.rank() < count && IsHole{marks.tail}(0, marks.removed[first + g.rank()]);
    int rank = is_hole ? 1 : 0;
    const int holes = scan_value<ScanKind::Exclusive>(g, rank, Sum{}, Fold<int, Sum>{});
    if (g.rank() == 0) counts[part] = holes;
    if (g.rank() < count) {
      ranks.put(first + g.rank(), is_hole ? rank : -1);
      marks(first + g.rank());
    }
    if (before.size() == 0 ||
        !gpu::finishes_last(g, marks.finished, static_cast<int>(counts.size())))
      return;
    scan_row<ScanKind::Exclusive>(
        g, reader(before.size(), HolesThenSurvivors{counts, marks.gone.words.data}), before, Sum{},
        Fold<Index64, Sum>(0));
  }
};

struct SelectSurvivor {
  LongSpan<std::int16_t> ranks;
  const Index64* before_part;
  LongSpan<Index64> before_word;  // with all holes
  const std::uint64_t* gone;
  Index64 tail;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 k) const {
    if (ranks[k] < 0) return -1;
    const Index64 wanted = before_word[0] + before_part[k / hole_threads] + ranks[k];
    const Index64 word = partition_point(Index64{0}, before_word.size() - 1,
                                         [&](Index64 at) { return before_word[at + 1] <= wanted; });
    return tail + 64 * word + select_bit(~gone[word], wanted - before_word[word]);
  }
};

// For a GPU. Returns the sources as a lazy sequence.
template <class Runner, class Removed>
auto rank_holes(Runner& runner, const MarkRemoved<Removed>& list) {
  const MarkRemoved<Removed> marks = list.with_sets(runner);
  const LongSpan<std::uint64_t> gone = marks.gone.words;
  const Index64 count = marks.removed.size();
  const Index64 parts = ceil_div(count, hole_threads);
  const auto ranks = runner.template take<std::int16_t>(count);
  const auto counts = runner.template take<int>(parts);
  const auto before = runner.template take<Index64>(parts + gone.size());
  const bool scans_apart = before.size() > most_counts_of_a_group;
  runner.template each_group<hole_group_bytes, hole_threads>(
      "mark", parts,
      RankHoles<Removed>{marks, ranks, counts,
                         before.window(0, scans_apart ? 0 : static_cast<int>(before.size()))});
  if (scans_apart) {
    scan_view<ScanKind::Exclusive>(
        runner, detail::generated(before.size(), HolesThenSurvivors{counts, gone.data}), before,
        Sum{}, Fold<Index64, Sum>(0), NoValues{});
  }
  return detail::generated(count, SelectSurvivor{ranks, before.data, before.sub(parts, gone.size()),
                                                 gone.data, marks.tail});
}

template <class Runner, class Removed>
MarkRemoved<Removed> removal_of(const Runner& runner, const Removed& removed, Index64 n) {
  return {removed, n - removed.size(), runner.site("removed")};
}

template <class Runner, class Removed, class Sources>
void plan_holes(Runner& runner, const MarkRemoved<Removed>& list, const Sources& sources) {
  using Few = FewHoles<Removed>;
  const Index64 count = list.removed.size();
  if (count <= Few::most) {
    runner.template each_group<hole_group_bytes + Few::bytes, hole_threads>(
        "plan", 1, PlanFewHoles<Removed, Sources>{{list}, sources});
  } else if constexpr (Runner::has_few_threads) {
    const MarkRemoved<Removed> marks = list.with_sets(runner);
    const auto survivors = runner.template take<Index64>(count);
    runner.each("mark", count, marks);
    select_view<Emits::Kept>(runner, detail::generated(count, Survives{marks.gone.words.data}),
                             IsFlagged{}, ListSurvivor{survivors, marks.tail}, NoValues{});
    select_view<Emits::All>(runner, list.removed, IsHole{marks.tail},
                            PutSource<Sources>{sources, survivors}, NoValues{});
  } else {
    copy_view(runner, "sources", sources, detail::rank_holes(runner, list));
  }
}

}  // namespace teamprim::detail
