// Counting sort of the long segments of 1-byte keys without values. A team counts the keys of a
// job. If that is the whole segment it writes them anew. Else it adds to the segment's tallies, and
// a second kernel writes.
#pragma once

#include <teamprim/backend/gpu/view/counting_sort.hpp>
#include <teamprim/backend/gpu/view/merge_sort.hpp>

namespace teamprim::detail::gpu {

// Segments that are longer than a job never begin within one job's length of each other.
inline Index64 tallies_for(Index64 keys) { return (keys - 1) / tuning::counted_job * radix_digits; }
TEAMPRIM_DETAIL_FN std::uint64_t* tallies_of(const JobList& list, const SortJob& job) {
  return list.tallies + job.begin / tuning::counted_job * radix_digits;
}

template <bool Counts, class Keys, class Order>
struct CountedJobsBody : CountingTeam {
  static constexpr int tile = tuning::counted_job;
  Keys keys;
  Order order;
  JobList list;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    int* const of_digit = kept<int>(g);
    const Index64 jobs = lesser(list.jobs.size(), static_cast<Index64>(list.counts->listed));
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 i = team; i < jobs; i += teams) {
      const SortJob job = list.jobs[i];
      const bool is_whole = job.length <= tile;
      if (is_whole && !Counts) continue;
      const Index64 first = job.tile * tile;
      const auto own = keys.window(job.begin + first, count_from(first, job.length, tile));
      Index64 end =
          Counts ? count(g, own, of_digit) : static_cast<Index64>(tallies_of(list, job)[g.rank()]);
      if (Counts && !is_whole) {
        if (end > 0) fetch_add(tallies_of(list, job) + g.rank(), static_cast<std::uint64_t>(end));
        continue;
      }
      scan_value<ScanKind::Inclusive>(g, end, Sum{}, Fold<Index64, Sum>{});
      write_counted<Order>(g, own, of_digit, count_from(first, end, tile));
      g.sync();
    }
  }

 private:
  // Returns how many keys have this thread's digit.
  template <class G, class Window>
  TEAMPRIM_DETAIL_FN int count(const G& g, const Window& own, int* of_digit) const {
    of_digit[g.rank()] = 0;
    g.sync();
    const auto add = [&](int /*at*/, const ItemOf<Keys>& key) {
      fetch_add(of_digit + static_cast<std::uint8_t>(detail::code_of(key, order)), 1);
    };
    if constexpr (is_array_of_v<Window, ItemOf<Keys>>) {
      share_by_words(g, own, add);
    } else {
      g.share_items(own, add);
    }
    g.sync();
    return of_digit[g.rank()];
  }
};

template <class Exec, class Keys, class Order>
void count_listed_jobs(Runner<Exec>& runner, const Keys& keys, const JobList& list,
                       const Order& order) {
  const Index64 teams = lesser<Index64>(list.jobs.size(), tuning::looping_teams);
  runner.teams("count_jobs", teams, CountedJobsBody<true, Keys, Order>{{}, keys, order, list});
  if (keys.size() > tuning::counted_job)
    runner.teams("write_jobs", teams, CountedJobsBody<false, Keys, Order>{{}, keys, order, list});
}

}  // namespace teamprim::detail::gpu
