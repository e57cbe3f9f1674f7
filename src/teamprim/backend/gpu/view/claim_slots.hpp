// Counts items in their bins through atomics, which gives each a slot there.
#pragma once

#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

template <int Buckets>
TEAMPRIM_DETAIL_FN std::uint32_t fibonacci_hash(std::uint32_t key) {
  return key * 0x9E3779B1U >> (32 - log2_floor(Buckets));
}

// Privatized counters for the bins that a team has found far beyond full, so that their items do
// not queue for one word of memory. It is a direct-mapped cache that never evicts, with an entry
// for each thread.
struct CrowdedBins {
  static constexpr int entries = 256;
  std::uint32_t owners[entries];  // the bin plus one, or zero
  int counts[entries];

  TEAMPRIM_DETAIL_FN void adopt(std::uint32_t bin) {
    Kokkos::atomic_compare_exchange(owners + fibonacci_hash<entries>(bin), std::uint32_t{0},
                                    bin + 1);
  }
  // Returns whether the bin is counted here.
  TEAMPRIM_DETAIL_FN bool add(std::uint32_t bin, int items) {
    const bool is_here =
        fetch_or(owners + fibonacci_hash<entries>(bin), std::uint32_t{0}) == bin + 1;
    if (is_here) fetch_add(counts + fibonacci_hash<entries>(bin), items);
    return is_here;
  }
};

using SampleTeam = TeamBody<256, 1024 * size_v<int>>;
using ClaimTeam = TeamBody<CrowdedBins::entries, size_v<CrowdedBins>>;

// Clears the counters, while one team looks for a bin that has over one in fifty of a sample.
template <class Bins>
struct SampleBinsBody : SampleTeam {
  static constexpr int buckets = bytes / size_v<int>;
  Bins bin_of;
  LongSpan<int> words;
  Index64 bins;
  int* is_crowded;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    if (team > 0) {
      for (Index64 at = Index64{team - 1} * threads + g.rank(); at < words.size();
           at += Index64{teams - 1} * threads)
        words[at] = 0;
      return;
    }
    // Uneven steps, so that no period of the input matches them.
    const auto step = static_cast<std::uint32_t>(bin_of.size() / threads);
    const std::uint32_t bin =
        bin_of[Index64{step} * g.rank() + fibonacci_hash<1 << 24>(g.rank()) % step];
    int* const alike = g.template scratch<int>();
    g.share(buckets, [&](int bucket) { alike[bucket] = 0; });
    g.sync();
    const int before = bin < bins ? fetch_add(alike + fibonacci_hash<buckets>(bin), 1) : 0;
    g.sync();
    const bool found = g.any(before >= threads / 50);
    if (g.rank() == 0) *is_crowded = found ? 1 : 0;
  }
};

// Warp-aggregated atomics: neighbouring lanes with one bin, as nearly sorted items have, share one.
// A team for each tile is fastest. Where a bin is crowded, few teams take the tiles in rounds, and
// so gain from what they find.
template <class Bins, class Place>
struct ClaimSlotsBody : ClaimTeam {
  Bins bin_of;
  LongSpan<int> counts;
  Place place;
  const int* is_crowded;  // null if nobody looked
  int width;
  int looping;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 item = Index64{team} * threads + g.rank();
    const std::uint32_t bin = bin_at(item);
    if (is_crowded == nullptr || *is_crowded == 0) {
      claim(g, item, bin, [&](int items) { return fetch_add(&counts[bin], items); });
    } else if (team < looping) {
      claim_in_rounds(g, team, bin);
    }
  }

 private:
  TEAMPRIM_DETAIL_FN std::uint32_t bin_at(Index64 item) const {
    return item < bin_of.size() ? bin_of[item] : ~std::uint32_t{0};
  }

  // Only a hint, which no result depends on.
  TEAMPRIM_DETAIL_FN static void pause([[maybe_unused]] int steps) {
    if constexpr (has_team_progress) {
      for (; steps > 0; --steps) backoff(tuning::claim_head_start);
    }
  }

  // add(items) returns the first of their slots.
  template <class G, class Add>
  TEAMPRIM_DETAIL_FN void claim(const G& g, Index64 item, std::uint32_t bin, const Add& add) const {
    const bool differs = g.from_below(bin, 1) != bin;
    const LaneMask starts = g.votes(differs || g.lane() == 0);
    const LaneMask up_to_own = g.lanes_below() << 1 | 1;
    const LaneMask later = starts & ~up_to_own;
    const int head = bit_width(starts & up_to_own) - 1;
    const int end = later != 0 ? lowest_lane(later) : g.lanes();
    const bool is_binned = bin < counts.size();
    const int first = is_binned && g.lane() == head ? add(end - head) : 0;
    const int slot = g.from_lane(first, head) + g.lane() - head;
    if (item < bin_of.size()) place(item, bin, is_binned ? slot : -1);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void claim_in_rounds(const G& g, int team, std::uint32_t bin) const {
    CrowdedBins& crowded = *g.template scratch<CrowdedBins>();
    crowded.owners[g.rank()] = 0;
    crowded.counts[g.rank()] = 0;
    g.sync();
    bool has_met_one = false;
    // The first round is staggered, so that a row which overflows needs little mending.
    const auto steps_before = [](int other) {
      return (bit_width(static_cast<std::uint32_t>(other)) + 1) / 2;
    };
    pause(steps_before(team));
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 tile = team; tile * threads < bin_of.size(); tile += looping) {
      const Index64 item = tile * threads + g.rank();
      if (tile != team) bin = bin_at(item);
      if (tile == team + looping) pause(steps_before(looping - 1) - steps_before(team));
      bool meets_one = false;
      claim(g, item, bin, [&](int items) {
        if (has_met_one && crowded.add(bin, items)) return width;
        const int first = fetch_add(&counts[bin], items);
        meets_one = first - width >= tuning::crowded_surplus;
        if (meets_one) crowded.adopt(bin);
        return first;
      });
      has_met_one |= g.votes(meets_one) != 0;
    }
    g.sync();
    if (const int items = crowded.counts[g.rank()]; items > 0)
      fetch_add(&counts[crowded.owners[g.rank()] - 1], items);
  }
};

template <class Exec, class Bins, class Place>
void claim_slots_view(Runner<Exec>& runner, const Bins& bin_of, const LongSpan<int>& words,
                      Index64 bins, const Place& place, Index64 width,
                      int looping = tuning::sharing_teams) {
  using Body = ClaimSlotsBody<Bins, Place>;
  const Index64 tiles = ceil_div(bin_of.size(), Body::threads);
  int* is_crowded = nullptr;
  if (bin_of.size() >= tuning::least_sampled_claims && width < bin_of.size()) {
    is_crowded = runner.template take<int>(1).data;
    runner.teams("sample",
                 1 + lesser<Index64>(ceil_div(words.size(), Body::threads), tuning::looping_teams),
                 SampleBinsBody<Bins>{{}, bin_of, words, bins, is_crowded});
  } else {
    clear_view(runner, words);
  }
  runner.teams("claim", tiles,
               Body{{},
                    bin_of,
                    words.sub(0, bins),
                    place,
                    is_crowded,
                    static_cast<int>(lesser(width, bin_of.size())),
                    looping});
}

}  // namespace teamprim::detail::gpu
