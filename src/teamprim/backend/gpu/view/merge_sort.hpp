// Sorts that start by sorting each tile. They work from a list of jobs, one per tile of a segment,
// so one set of kernels serves a whole View and the long segments of a segmented sort.
#pragma once

#include <teamprim/backend/gpu/view/merge.hpp>

namespace teamprim::detail::gpu {

struct SortJob {
  Index64 begin;   // of the segment
  Index64 length;  // of the segment
  Index64 tile;    // within it
};

// These start as zeros.
struct JobCounts {
  std::uint64_t listed;
  std::uint64_t last_passes;  // a bit for each segment's last merge pass
  std::uint64_t taken;        // shares of merge passes
  std::uint64_t finished;
};

// Where a kernel lists jobs.
struct JobList {
  LongSpan<SortJob> jobs;
  JobCounts* counts;
  std::uint64_t* tallies;  // of a counting sort, which that kernel clears
};

// The tiles of one View, or the jobs that a kernel has listed.
struct SortJobs {
  Index64 items;
  Index64 room;
  const SortJob* listed = nullptr;
  JobCounts* counts = nullptr;
  // What the checks on an order that is not strict write to, for each job: a shared split, or a bit
  // for each place. The kernel that sorts the tiles clears it.
  std::uint64_t* ledger = nullptr;
  int ledger_words = 0;

  template <class Key, class Order, class Runner>
  SortJobs with_ledger(Runner& runner, int words) const {
    if (is_strict_v<Key, Order> || room < 2) return *this;
    return {items, room, listed, counts, runner.template take<std::uint64_t>(room * words).data,
            words};
  }

  TEAMPRIM_DETAIL_FN Index64 size() const {
    return listed != nullptr ? lesser(room, static_cast<Index64>(counts->listed)) : room;
  }
  TEAMPRIM_DETAIL_FN SortJob operator[](Index64 i) const {
    return listed != nullptr ? listed[i] : SortJob{0, items, i};
  }
};

TEAMPRIM_DETAIL_FN int merge_passes(Index64 length, int tile) {
  return length <= tile ? 0 : bit_width(static_cast<std::uint64_t>((length - 1) / tile));
}

// How the sorted tiles become one.
enum class Merging { PairwisePasses, OneRankingPass };

// Each tile goes to the buffer from which its segment's last pass ends in `main`.
template <class Shape, class Target, class Order>
struct SortTilesBody : Shape::Body {
  Target main;
  Target spare;
  Order order;
  SortJobs jobs;
  Merging merging;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& team_group, int team, int teams) const {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 i = team; i < jobs.size(); i += teams) {
      const G g = team_group.with_opaque_rank(static_cast<int>(i));
      const SortJob job = jobs[i];
      const Index64 first = job.begin + job.tile * Shape::tile;
      const int count = count_from(first, job.begin + job.length, Shape::tile);
      const int passes = merge_passes(job.length, Shape::tile);
      if constexpr (!is_strict_v<typename Target::Key, Order>)
        g.share(jobs.ledger_words,
                [&](int word) { jobs.ledger[i * jobs.ledger_words + word] = 0; });
      const Target to =
          (merging == Merging::OneRankingPass ? passes > 0 : passes % 2 != 0) ? spare : main;
      sort_window<Shape::items, Access::Transpose>(
          g, main.keys.window(first, count), main.values.window(first, count),
          to.keys.window(first, count), to.values.window(first, count), order);
    }
  }
};

template <class Shape, class Target, class Order>
struct MergePassBody : Shape::Body {
  Target main;
  Target spare;
  Order order;
  SortJobs jobs;
  int own_pass;
  LongSpan<Index64> found = {};

  // The two sublists that a job's tile comes from, and its place in their merge.
  struct Sources {
    Target a, b;
    Index64 first;
  };
  TEAMPRIM_DETAIL_FN Sources sources_of(const SortJob& job, int pass) const {
    const int passes_left = merge_passes(job.length, Shape::tile) - pass;
    const Target from = (passes_left % 2 != 0 ? spare : main).sub(job.begin, job.length);
    const Index64 sublist = Index64{Shape::tile} << pass;
    const Index64 first = job.tile * Shape::tile;
    const Index64 begin = first & -(2 * sublist);
    const Index64 middle = lesser(job.length, begin + sublist);
    return {from.sub(begin, middle - begin), from.sub(middle, lesser(sublist, job.length - middle)),
            first - begin};
  }

  TEAMPRIM_DETAIL_FN Index64 split(Index64 tile) const {
    const Sources from = sources_of(jobs[tile], own_pass);
    return detail::merge_path(from.a.keys, from.b.keys, from.first, order);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    merge_share(g, own_pass, team, teams);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void merge_share(const G& team_group, int pass, int share, int shares) const {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 i = share; i < jobs.size(); i += shares) {
      const SortJob job = jobs[i];
      const int passes_left = merge_passes(job.length, Shape::tile) - pass;
      if (passes_left <= 0) continue;
      const G g = team_group.with_opaque_rank(static_cast<int>(i));
      const Sources from = sources_of(job, pass);
      const Target to = (passes_left % 2 != 0 ? main : spare).sub(job.begin, job.length);
      const Index64 first = job.tile * Shape::tile;
      const int count = count_from(first, job.length, Shape::tile);
      const SharedSplits own{jobs.ledger + i * jobs.ledger_words, pass,
                             found.size() > 0 ? &found[i] : nullptr};
      merge_tile<Shape::items, is_strict_v<typename Target::Key, Order>>(
          g, MergePassBody::template kept<Index64>(g), own, from.a, from.b, from.first, count,
          to.keys.window(first, count), to.values.window(first, count), order);
    }
  }
};

// Only the device knows how many passes a list needs, and often it is none, so one kernel runs them
// all. Teams take the passes' shares by ticket, and so wait only for teams that are running.
template <class Shape, class Target, class Order>
struct ListedPassesBody : MergePassBody<Shape, Target, Order> {
  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    JobCounts& counts = *this->jobs.counts;
    const int shares = static_cast<int>(lesser<Index64>(teams, this->jobs.size()));
    const int tickets = bit_width(counts.last_passes) * shares;
    if (team >= lesser(shares, tickets)) return;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int ticket = 0;
         (ticket = next_tile_id(g, &counts.taken, g.template scratch<int>())) < tickets;) {
      const int share = ticket % shares;
      if (g.rank() == 0) {
        while (load_relaxed(&counts.finished) < static_cast<std::uint64_t>(ticket - share))
          backoff(tuning::poll_pause);
        fence_device();
      }
      g.sync();
      this->merge_share(g, ticket / shares, share, shares);
      g.sync();
      if (g.rank() == 0) {
        fence_device();
        fetch_add(&counts.finished, std::uint64_t{1});
      }
    }
  }
};

// Finds each key's place by searching all other sublists. Neighbouring lanes take one key and a
// sublist each.
template <class Shape, class Target, class Order>
struct RankSublistsBody : TeamBody<256> {
  static constexpr int tile = Shape::tile;
  static constexpr int lanes_per_key = 4;
  static constexpr int searches = 4;
  Target main;
  Target spare;
  Order order;
  std::uint64_t* claimed;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const int count = static_cast<int>(main.size());
    const int wanted = (team * threads + g.rank()) / lanes_per_key;
    const int own = lesser(wanted, count - 1);
    const typename Target::Key key = spare.keys[own];
    int place = 0;
    // Several searches at a time, since each step waits for memory.
    for (int first = g.rank() % lanes_per_key * tile; first < count;
         first += lanes_per_key * searches * tile) {
      Items<int, searches> found{};
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int step = tile; step > 0; step /= 2) {
        each_slot<searches>([&](int k) {
          const int at = first + k * lanes_per_key * tile + found[k] + step - 1;
          const typename Target::Key other = spare.keys[lesser(at, count - 1)];
          if (found[k] < tile && at < count && (at < own ? !order(key, other) : order(other, key)))
            found[k] += step;
        });
      }
      each_slot<searches>([&](int k) { place += found[k]; });
    }
    each_slot<log2_floor(lanes_per_key)>(
        [&](int bit) { place += g.from_lane(place, g.lane() ^ 1 << bit); });
    if (wanted >= count || g.rank() % lanes_per_key != 0) return;
    place = lesser(place, count - 1);
    main.copy(place, spare, own);
    if constexpr (!is_strict_v<typename Target::Key, Order>) {
      const std::uint64_t bit = std::uint64_t{1} << place % 64;
      require_consistent_order((fetch_or(claimed + place / 64, bit) & bit) == 0);
    }
  }
};

template <class Shape, class Exec, class Target, class Order>
void sort_jobs(Runner<Exec>& runner, const Target& main, const Target& spare, SortJobs jobs,
               const Order& order, int least_searched = tuning::least_searched_tiles) {
  constexpr int tile = Shape::tile;
  const auto found = runner.template take<Index64>(jobs.room < least_searched ? 0 : jobs.room);
  if (found.size() == 0) jobs = jobs.with_ledger<typename Target::Key, Order>(runner, 1);
  const Index64 teams = lesser<Index64>(jobs.room, Index64{512} * tuning::looping_teams);
  runner.teams(
      "sort_tiles", teams,
      SortTilesBody<Shape, Target, Order>{{}, main, spare, order, jobs, Merging::PairwisePasses});
  using Pass = MergePassBody<Shape, Target, Order>;
  for (int pass = 0; pass < merge_passes(main.size(), tile); ++pass) {
    const Pass body{{}, main, spare, order, jobs, pass, found};
    runner.each("merge_paths", found.size(), SearchSplit<Pass>{body});
    runner.teams("merge_pass", teams, body);
  }
}

template <class Exec, class Target, class Order>
void sort_listed_jobs(Runner<Exec>& runner, const Target& main, const JobList& list,
                      const Order& order) {
  using Shape = SublistShape<typename Target::Key, typename Target::Value>;
  const Target spare = runner.take_like(main);
  const SortJobs jobs = SortJobs{main.size(), list.jobs.size(), list.jobs.data, list.counts}
                            .with_ledger<typename Target::Key, Order>(runner, 1);
  // A list may well be empty, and each team takes time to find that out.
  const Index64 teams =
      clamped<Index64>(jobs.room / 4, lesser<Index64>(jobs.room, tuning::sharing_teams),
                       Index64{3} * tuning::looping_teams);
  runner.teams(
      "sort_tiles", teams,
      SortTilesBody<Shape, Target, Order>{{}, main, spare, order, jobs, Merging::PairwisePasses});
  if (main.size() <= Shape::tile) return;
  const Index64 mergers = lesser<Index64>(teams, tuning::looping_teams);
  if constexpr (has_team_progress) {
    runner.teams("merge_passes", mergers,
                 ListedPassesBody<Shape, Target, Order>{{{}, main, spare, order, jobs, 0}});
  } else {
    // As many passes as the longest possible segment would need.
    for (int pass = 0; pass < merge_passes(main.size(), Shape::tile); ++pass)
      runner.teams("merge_pass", mergers,
                   MergePassBody<Shape, Target, Order>{{}, main, spare, order, jobs, pass});
  }
}

template <class Shape, class Exec, class Target, class Order>
void sort_few_tiles(Runner<Exec>& runner, const Target& main, const Target& spare, SortJobs jobs,
                    const Order& order) {
  using Ranking = RankSublistsBody<Shape, Target, Order>;
  jobs = jobs.with_ledger<typename Target::Key, Order>(runner, ceil_div(Shape::tile, 64));
  runner.teams(
      "sort_tiles", jobs.room,
      SortTilesBody<Shape, Target, Order>{{}, main, spare, order, jobs, Merging::OneRankingPass});
  if (jobs.room > 1) {
    runner.teams("rank_sublists", ceil_div(main.size() * Ranking::lanes_per_key, Ranking::threads),
                 Ranking{{}, main, spare, order, jobs.ledger});
  }
}

}  // namespace teamprim::detail::gpu
