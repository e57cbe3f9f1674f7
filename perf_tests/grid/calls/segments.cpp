// The segmented calls on a whole View.

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

struct SegmentedReduce {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const Segments segments = c.segments();
    const auto in = terms<T, F>(c);
    const auto from = in.theirs();
    T* const to = c.output<T>(segments.count);
    c.moves(c.n * sizeof(T));
    ours(c, [=](auto& s) {
      tp::segmented_reduce(s, in.ours(), Array<T>(to, segments.count), offsets_of(segments), T{},
                           OurSum<F>{});
    });
    library::segmented_reduce(c, from, to, segments, TheirSum<T, F>{});
    if (on_gpu && segments.longest > longest_serial) return;
    plain(
        c, "thread_per_segment", segments.count, KOKKOS_LAMBDA(int s) {
          T sum{};
          for (int i = segments.offsets[s]; i < segments.offsets[s + 1]; ++i)
            sum = OwnSum{}(sum, from[i]);
          to[s] = sum;
        });
  }
};

template <bool Inclusive>
struct SegmentedScan {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const Segments segments = c.segments();
    const auto in = terms<T, F>(c);
    const auto from = in.theirs();
    T* const to = c.output<T>(c.n);
    const Array<T> out(to, c.n);
    c.moves(2 * sizeof(T) * c.n);
    ours(c, [=](auto& s) {
      if constexpr (Inclusive) {
        tp::segmented_inclusive_scan(s, in.ours(), out, offsets_of(segments), OurSum<F>{});
      } else {
        tp::segmented_exclusive_scan(s, in.ours(), out, offsets_of(segments), T{}, OurSum<F>{});
      }
    });
    // This peer is given each item's segment, which costs it nothing to find.
    library::scan_by_key<Inclusive>(c, input(c, c.n, RunKeys<u32>{segments}).data, from, to,
                                    TheirSum<T, F>{});
    if (on_gpu && segments.longest > longest_serial) return;
    plain(
        c, "thread_per_segment", segments.count, KOKKOS_LAMBDA(int s) {
          T sum{};
          for (int i = segments.offsets[s]; i < segments.offsets[s + 1]; ++i) {
            const T next = OwnSum{}(sum, from[i]);
            to[i] = Inclusive ? next : sum;
            sum = next;
          }
        });
  }
};

template <bool WithValues>
struct SegmentedSort {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const Segments segments = c.segments();
    const T* const given = items<T>(c).data;
    const Array<T> keys(c.in_place(given, c.n), c.n);
    if constexpr (WithValues) {
      const int* const positions = input(c, c.n, Count{}).data;
      const Array<int> values(c.in_place(positions, c.n), c.n);
      ours(c, [=](auto& s) {
        tp::segmented_sort_by_key(s, keys, values, offsets_of(segments), OurLess<F>{});
      });
      library::segmented_sort<F == custom>(c, given, keys.data(), positions, values.data(),
                                           segments);
    } else {
      ours(c, [=](auto& s) { tp::segmented_sort(s, keys, offsets_of(segments), OurLess<F>{}); });
      library::segmented_sort<F == custom>(c, given, keys.data(), segments);
    }
  }
};

struct SegmentedTopK {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const Segments segments = c.segments();
    const int k = 1 + c.job.size / 9;
    const auto keys = items<T>(c);
    int* const table = c.output<int>(std::size_t{1} * segments.count * k);
    const Kokkos::View<int**, Kokkos::LayoutRight, Exec::memory_space, Kokkos::MemoryUnmanaged>
        rows(table, segments.count, k);
    c.moves(c.n * sizeof(T));
    ours(c, [=](auto& s) { tp::segmented_top_k(s, keys.ours(), offsets_of(segments), rows); });
    library::segmented_top_k(c, keys.data, segments, k, table);
  }
};

struct PutRank {
  int* out;
  KOKKOS_FUNCTION void operator()(std::int64_t at, std::int64_t segment, std::int64_t rank) const {
    out[at] = static_cast<int>(segment + rank);
  }
};

struct ForEach {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const Segments segments = c.segments();
    const int* const offsets = segments.offsets;
    const PutRank put{c.output<int>(c.n)};
    c.moves(c.n * sizeof(int));
    ours(c, [=](auto& s) { tp::for_each_in_segments(s, offsets_of(segments), put); });
    plain(
        c, "search", c.n, KOKKOS_LAMBDA(int i) {
          const int s = search(segments.count, [&](int r) { return offsets[r + 1] <= i; });
          put(i, s, i - offsets[s]);
        });
    if (!on_gpu || segments.longest <= longest_serial) {
      plain(
          c, "thread_per_segment", segments.count, KOKKOS_LAMBDA(int s) {
            for (int i = offsets[s]; i < offsets[s + 1]; ++i) put(i, s, i - offsets[s]);
          });
    }
    const auto by_teams = KOKKOS_LAMBDA(const Teams::member_type& member) {
      const int s = member.league_rank();
      Kokkos::parallel_for(Kokkos::TeamThreadRange(member, offsets[s], offsets[s + 1]),
                           [&](int i) { put(i, s, i - offsets[s]); });
    };
    c.peer({"Kokkos/team_per_segment",
            [=] { Kokkos::parallel_for(Teams(segments.count, Kokkos::AUTO), by_teams); }});
  }
};

const Registration segmented([] {
  const Axes streaming{any_data, no_result, Size::segment};
  Axes sorting{with_data, no_result, Size::segment};
  sorting.size_thresholds =
      on_gpu
          ? Thresholds{gpu_tuning::segment_sort_lanes * gpu_tuning::long_sort_items<Item>,
                       gpu_tuning::segment_sort_threads<Item> * gpu_tuning::long_sort_items<Item>}
          : Thresholds{host_tuning::insertion_limit, host_tuning::counting_limit,
                       8 * host_tuning::bucket_items};
  if (on_gpu && sizeof(Item) == 1) sorting.size_thresholds.push_back(gpu_tuning::counted_job);
  Axes reducing = streaming;
  if (on_gpu) {
    reducing.length_thresholds = {gpu_tuning::kept_counters * gpu_tuning::segment_piece<Item>};
    reducing.size_thresholds = {gpu_tuning::lane_segment, gpu_tuning::segment_piece<Item>,
                                2 * gpu_tuning::segment_piece<Item>};
  }
  add<SegmentedReduce, lazy, custom>("view/segmented_reduce", reducing);
  add<SegmentedScan<true>, custom>("view/segmented_inclusive_scan", streaming);
  add<SegmentedScan<false>>("view/segmented_exclusive_scan", streaming);
  add<SegmentedSort<false>, custom>("view/segmented_sort", sorting);
  add<SegmentedSort<true>>("view/segmented_sort_by_key", sorting);
  add_if<is_number<Item>, SegmentedTopK>("view/segmented_top_k", sorting);
  add_if<std::is_same_v<Item, u32>, ForEach>("view/for_each_in_segments", streaming);
});

}  // namespace
}  // namespace perf::grid
