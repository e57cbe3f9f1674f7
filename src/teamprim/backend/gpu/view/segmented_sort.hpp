// Sorts segments of any mix of lengths, with no trip to the host.
//
// A team takes the segments that begin in one range of the items. It sorts the short ones in
// scratch, on as few lanes each as will hold them, and lists the long ones as jobs for the merge
// sort, or for a counting sort.
#pragma once

#include <teamprim/backend/gpu/view/counted_segments.hpp>
#include <teamprim/backend/gpu/view/first_segments.hpp>

namespace teamprim::detail::gpu {

template <class Key, class Value, class Order>
struct ShortShape {
  static constexpr int threads = tuning::segment_sort_threads<Key>;
  static constexpr int items = tuning::long_sort_items<Key>;
  static constexpr int most_lanes = lesser(tuning::segment_sort_lanes, widest_warp);
  // The longest short segment, for the widest warp and for the narrowest.
  static constexpr int longest = most_lanes * items;
  static constexpr int surely_short = lesser(most_lanes, narrowest_warp) * items;
  // A segment's class is twice the logarithm of its lanes, plus one if fewer items per lane will
  // not hold it.
  static constexpr int fewer_items = items == 16 ? 12 : 0;
  static constexpr int classes = 2 * (log2_floor(most_lanes) + 1);
  // Wide pairs are sorted where they lie.
  static constexpr int staged_bytes = PairBuffer<Key, Value>::item_bytes <= 16 && sizeof(Value) <= 8
                                          ? PairBuffer<Key, Value>::item_bytes
                                          : 0;
  static constexpr int thread_bytes =
      sorts_without_scratch_v<Key, Value, Order> ? 0 : items * larger(size_v<Key>, size_v<int>);
  static constexpr int header_bytes = 128;
  static constexpr int spare_bytes =
      level0_limit - 256 - threads * thread_bytes - header_bytes - longest * staged_bytes;
  // A range has at most half as many segments worth sorting as items, and each takes 4 bytes of
  // the list.
  static constexpr int range_size = lesser(4096, spare_bytes / (staged_bytes + 2) / 128 * 128);
  using Body = TeamBody<threads, threads * thread_bytes,
                        header_bytes + 2 * range_size + (range_size + longest) * staged_bytes>;
};

template <class Target, class Offsets, class Order>
struct ShortSegmentsBody : ShortShape<typename Target::Key, typename Target::Value, Order>::Body {
  using Key = typename Target::Key;
  using Value = typename Target::Value;
  using Shape = ShortShape<Key, Value, Order>;
  static constexpr int items = Shape::items;
  static constexpr bool is_counted = sorts_by_counting_v<Key, Value, Order>;
  Target main;
  LongSegments<Offsets> segments;
  Order order;
  FirstSegments firsts;
  JobList long_ones;

  // The items in which a team's segments begin.
  static int range_for(Index64 count) {
    return static_cast<int>(lesser<Index64>(
        larger<Index64>(count / tuning::segment_sort_teams, tuning::least_segment_range),
        Shape::range_size));
  }

  template <class Exec>
  static JobList take_list(Runner<Exec>& runner, Index64 count) {
    return {runner.template take<SortJob>(count / Shape::surely_short +
                                          (count > Shape::surely_short ? 1 : 0)),
            runner.template take<JobCounts>(1).data,
            runner.template take<std::uint64_t>(is_counted ? tallies_for(count) : 0).data};
  }

  struct Header {
    int counts[Shape::classes];
    int placed[Shape::classes];
    int next_task;
  };
  static constexpr int firsts_at = Shape::header_bytes - FirstSegments::bytes;
  static_assert(sizeof(Header) <= firsts_at);

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const LongRange begun =
        firsts.of_tile(g, segments, team, ShortSegmentsBody::template kept<Index64>(g, firsts_at));
    const Index64 own_first = begun.begin;
    const Index64 own_end = begun.end;
    if (own_first >= own_end) return;
    const Index64 low = segments.begin(own_first);
    const Index64 last = segments.begin(own_end - 1);
    const Index64 last_end = segments.end(own_end - 1);
    const int span = count_from(low, last_end - last > longest() ? last : last_end,
                                Shape::range_size + Shape::longest);
    Header* const header = ShortSegmentsBody::template kept<Header>(g);
    unsigned* const list = ShortSegmentsBody::template kept<unsigned>(g, Shape::header_bytes);
    if (g.rank() == 0) *header = {};
    g.sync();

    const auto each_segment = [&](const auto& on_short, const auto& on_long) {
      const SegmentWalk<Offsets> walk{segments, own_first, own_end, low,
                                      count_from(low, last + 1, Shape::range_size)};
      for (int base = g.warp() * warp_width(); base < walk.steps(); base += g.size()) {
        const Index64 segment = base + g.lane() < walk.steps() ? walk[base + g.lane()] : -1;
        const Index64 begin = segment >= 0 ? segments.begin(segment) : 0;
        const Index64 length = segment >= 0 ? segments.end(segment) - begin : 0;
        if (length > 1 && length <= longest() && begin >= low && begin + length <= low + span) {
          const int width = bit_width(static_cast<std::uint32_t>(length - 1) / items);
          on_short(2 * width + (length > Shape::fewer_items << width ? 1 : 0),
                   static_cast<unsigned>(begin - low) << 16 | static_cast<unsigned>(length));
        }
        on_long(begin, length);
      }
    };
    each_segment([&](int kind, unsigned /*entry*/) { fetch_add(header->counts + kind, 1); },
                 [&](Index64 begin, Index64 length) { list_jobs(g, begin, length); });
    g.sync();
    int listed = 0;
    each_slot<Shape::classes>([&](int kind) { listed += header->counts[kind]; });
    if (listed == 0 || listed > Shape::range_size / 2)
      return;  // only overlapping segments can be too many
    each_segment(
        [&](int kind, unsigned entry) {
          list[first_of(*header, kind) + fetch_add(header->placed + kind, 1)] = entry;
        },
        [](Index64 /*begin*/, Index64 /*length*/) {});

    const auto keys = main.keys.window(low, span);
    const auto values = main.values.window(low, span);
    if constexpr (Shape::staged_bytes > 0) {
      char* const room =
          ShortSegmentsBody::template kept<char>(g, Shape::header_bytes + 2 * Shape::range_size);
      const auto staged = PairBuffer<Key, Value>::in(
          RowScratch::at_level0(room, (Shape::range_size + Shape::longest) * Shape::staged_bytes));
      copy_row<items>(g, staged.key_window(span), keys);
      if constexpr (has_value_v<Value>) copy_row<items>(g, staged.value_window(span), values);
      g.sync();
      sort_listed(g, *header, list, staged.key_window(span), staged.value_window(span));
      g.sync();
      copy_row<items>(g, keys, staged.key_window(span));
      if constexpr (has_value_v<Value>) copy_row<items>(g, values, staged.value_window(span));
    } else {
      g.sync();
      sort_listed(g, *header, list, keys, values);
    }
  }

 private:
  TEAMPRIM_DETAIL_FN static int longest() { return lesser(Shape::longest, warp_width() * items); }

  // The longest come first in the list.
  TEAMPRIM_DETAIL_FN static int first_of(const Header& header, int kind) {
    int first = 0;
    each_slot<Shape::classes>([&](int other) { first += other > kind ? header.counts[other] : 0; });
    return first;
  }

  // The whole warp lists the tiles of each long segment that one of its lanes has found.
  template <class G>
  TEAMPRIM_DETAIL_FN void list_jobs(const G& g, Index64 own_begin, Index64 own_length) const {
    constexpr int tile = is_counted ? tuning::counted_job : SublistShape<Key, Value>::tile;
    const bool found = own_length > longest();
    Index64 own_place = 0;
    if (found) {
      own_place = static_cast<Index64>(fetch_add(
          &long_ones.counts->listed, static_cast<std::uint64_t>(ceil_div(own_length, tile))));
      if (own_length > tile)
        fetch_or(&long_ones.counts->last_passes,
                 std::uint64_t{1} << (merge_passes(own_length, tile) - 1));
    }
    for (LaneMask lanes = g.votes(found); lanes != 0; lanes &= lanes - 1) {
      const SortJob job =
          g.from_lane(SortJob{own_begin, own_length, own_place}, lowest_lane(lanes));
      for (Index64 i = g.lane(); i * tile < job.length && job.tile + i < long_ones.jobs.size();
           i += g.lanes()) {
        long_ones.jobs[job.tile + i] = {job.begin, job.length, i};
      }
      if (is_counted && job.length > tile) {
        for (int digit = g.lane(); digit < radix_digits; digit += g.lanes())
          tallies_of(long_ones, job)[digit] = 0;
      }
    }
  }

  // A task is one warp's worth of segments of one class.
  template <class G, class Keys, class Values>
  TEAMPRIM_DETAIL_FN void sort_listed(const G& g, Header& header, const unsigned* list,
                                      const Keys& keys, const Values& values) const {
    // Lane j knows the j-th class of the list: its segments, and where they and its tasks end.
    const int classes = 2 * bit_width(static_cast<std::uint32_t>(longest() / items));
    const int own_kind = larger(classes - 1 - g.lane(), 0);
    const int own_count = g.lane() < classes ? header.counts[own_kind] : 0;
    const int own_tasks = ((own_count << (own_kind / 2)) + g.lanes() - 1) / g.lanes();
    const int list_end = warp_scan(g, own_count, Sum{});
    const int tasks_end = warp_scan(g, own_tasks, Sum{});
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int turn = 0;; ++turn) {
      const int task = g.from_lane(g.lane() == 0 ? fetch_add(&header.next_task, 1) : 0, 0);
      const int lane = count_ones(g.votes(tasks_end <= task));
      if (lane == g.lanes()) return;
      const int kind = classes - 1 - lane;
      const int width = kind / 2;
      const int own =
          g.from_lane(list_end - own_count, lane) +
          (((task - g.from_lane(tasks_end - own_tasks, lane)) * g.lanes() + g.lane()) >> width);
      const unsigned entry = own < g.from_lane(list_end, lane) ? list[own] : 0U;
      const int rank = kept_in_loop(g.lane() & ((1 << width) - 1), turn);
      const Group<Reach::Parts, at_run_time, at_run_time> part(
          rank, 1 << width, g.scratch((g.rank() - rank) * Shape::thread_bytes));
      const auto row = keys.sub(static_cast<int>(entry >> 16), static_cast<int>(entry & 0xffff));
      const auto row_values = values.sub(static_cast<int>(entry >> 16), row.size());
      if constexpr (Shape::fewer_items > 0) {
        if (kind % 2 == 0) {
          sort_window<Shape::fewer_items, Access::Direct>(part, row, row_values, row, row_values,
                                                          order);
          continue;
        }
      }
      sort_window<items, Access::Direct>(part, row, row_values, row, row_values, order);
    }
  }
};

template <class Exec, class Target, class Offsets, class Order>
void segmented_sort_view(Runner<Exec>& runner, const Target& main,
                         const LongSegments<Offsets>& segments, const Order& order) {
  using Body = ShortSegmentsBody<Target, Offsets, Order>;
  const int range = Body::range_for(main.size());
  const Index64 ranges = ceil_div(main.size(), range);
  const auto firsts = FirstSegments::find(runner, segments, ranges, range, Body::Shape::threads);
  const JobList list = Body::take_list(runner, main.size());
  if (list.jobs.size() > 0) clear_view(runner, LongSpan<JobCounts>{list.counts, 1});
  runner.teams("short_segments", ranges, Body{{}, main, segments, order, firsts, list});
  if constexpr (Body::is_counted) {
    count_listed_jobs(runner, main.keys, list, order);
  } else {
    sort_listed_jobs(runner, main, list, order);
  }
}

}  // namespace teamprim::detail::gpu
