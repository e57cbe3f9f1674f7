// Sorts, merges and searches of a whole View.

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

struct Sort {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const T* const given = items<T>(c).data;
    const Array<T> keys(c.in_place(given, c.n), c.n);
    ours(c, [=](auto& s) { tp::sort(s, keys, OurLess<F>{}); });
    library::sort<F == custom>(c, given, keys.data());
  }
};

template <class Key, class Value, Form F>
void set_up_pairs(Contest& c) {
  const Key* const given = items<Key>(c).data;
  const Value* const attached = terms<Value>(c).data;
  const Array<Key> keys(c.in_place(given, c.n), c.n);
  const Array<Value> values(c.in_place(attached, c.n), c.n);
  ours(c, [=](auto& s) { tp::sort_by_key(s, keys, values, OurLess<F>{}); });
  library::sort_by_key<F == custom>(c, given, keys.data(), attached, values.data());
}

// The item is the key, and the values are as wide, up to 8 bytes.
struct SortPairs {
  template <class T, Form F>
  static void set_up(Contest& c) {
    set_up_pairs<T, std::conditional_t<(sizeof(T) < 8), u32, u64>, F>(c);
  }
};

struct SortValues {
  template <class T, Form F>
  static void set_up(Contest& c) {
    set_up_pairs<u32, T, F>(c);
  }
};

struct Argsort {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto keys = items<T>(c);
    const Array<int> indices(c.output<int>(c.n), c.n);
    ours(c, [=](auto& s) { tp::argsort(s, keys.ours(), indices); });
    library::top_k<false>(c, keys.data, c.n, indices.data());
  }
};

struct TopK {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto keys = items<T>(c);
    const Array<int> indices(c.output<int>(c.job.size), c.job.size);
    c.moves(c.n * sizeof(T));
    ours(c, [=](auto& s) { tp::top_k(s, keys.ours(), indices, OurLess<F>{}); });
    library::top_k<F == custom>(c, keys.data, c.job.size, indices.data());
  }
};

template <class T>
Input<T> sorted_items(Contest& c, int count, std::uint64_t seed) {
  const auto made = input(c, count, Items<T>{{c.job.data, count, seed}});
  tp::sort(Exec(), Array<T>(const_cast<T*>(made.data), count));
  return made;
}

template <bool WithValues>
struct Merge {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int split = 1 + Places{{Data::uniform, c.n, c.job.seed}, c.n - 1}(0);
    const auto a = sorted_items<T>(c, split, c.job.seed);
    const auto b = sorted_items<T>(c, c.n - split, ~c.job.seed);
    const Array<T> out(c.output<T>(c.n), c.n);
    c.moves(2 * (sizeof(T) + (WithValues ? sizeof(int) : 0)) * c.n);
    if constexpr (WithValues) {
      const auto values = input(c, c.n, Count{});
      const Array<int> moved(c.output<int>(c.n), c.n);
      ours(c, [=](auto& s) {
        tp::merge_by_key(s, a.ours(), values.part(0, a.n), b.ours(), values.part(a.n, b.n), out,
                         moved);
      });
      library::merge_by_key(c, a.data, a.n, b.data, values.data, out.data(), moved.data());
    } else {
      ours(c, [=](auto& s) { tp::merge(s, a.ours(), b.ours(), out, OurLess<F>{}); });
      library::merge(c, a.data, a.n, b.data, out.data());
    }
  }
};

template <bool Upper>
struct Bound {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto row = input(c, c.job.size, Items<T>{{Data::sorted, c.job.size, 0}});
    const auto queries = items<T, F>(c);
    const auto wanted = queries.theirs();
    int* const to = c.output<int>(c.n);
    c.moves(c.n * (sizeof(T) + sizeof(int)));
    ours(c, [=](auto& s) {
      if constexpr (Upper) {
        tp::upper_bound(s, row.ours(), queries.ours(), Array<int>(to, queries.n));
      } else {
        tp::lower_bound(s, row.ours(), queries.ours(), Array<int>(to, queries.n));
      }
    });
    plain(
        c, "search", c.n, KOKKOS_LAMBDA(int i) {
          const T query = wanted[i];
          to[i] = search(row.n, [&](int at) {
            return Upper ? !(query < row.data[at]) : row.data[at] < query;
          });
        });
  }
};

const Registration sorts([] {
  constexpr int tile =
      gpu_tuning::view_sort_threads<Item, sizeof(Item)> * gpu_tuning::long_sort_items<Item>;
  constexpr int searched = (gpu_tuning::least_searched_tiles - 1) *
                           gpu_tuning::segment_sort_threads<Item> *
                           gpu_tuning::long_sort_items<Item>;
  const Axes merging{with_data, no_result, Size::none,
                     on_gpu ? Thresholds{searched} : Thresholds{}};
  const Axes sorting{
      with_data, no_result, Size::none,
      on_gpu ? Thresholds{gpu_tuning::enumerated_keys, tile, tile * gpu_tuning::ranked_sublists,
                          gpu_tuning::merged_keys(8 * sizeof(Item)), searched}
             : Thresholds{2 * host_tuning::bucket_items, 8 * host_tuning::bucket_items}};
  add<Sort, custom>("view/sort", sorting);
  add<SortPairs, custom>("view/sort_by_key", sorting);
  add<SortValues>("view/sort_by_key_of_u32", sorting);
  add<Argsort>("view/argsort", sorting);
  add<TopK, custom>("view/top_k", {with_data,
                                   no_result,
                                   Size::k,
                                   on_gpu ? Thresholds{gpu_tuning::compared_whole,
                                                       gpu_tuning::least_radix_select(sizeof(Item))}
                                          : Thresholds{host_tuning::least_radix_select},
                                   {gpu_tuning::most_picked}});
  add<Merge<false>, custom>("view/merge", merging);
  add<Merge<true>>("view/merge_by_key", merging);
  add<Bound<false>, lazy>("view/lower_bound", {with_data, no_result, Size::bins});
  add<Bound<true>>("view/upper_bound", {with_data, no_result, Size::bins});
});

}  // namespace
}  // namespace perf::grid
