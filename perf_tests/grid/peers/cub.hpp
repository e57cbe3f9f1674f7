// The peers on CUDA: CUB with its temporary storage allocated beforehand, and plain kernels where
// it lacks a step. peers/standard.hpp has the same functions for the host.

#pragma once

#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>

#include "gpu/vendor/cuda.hpp"
#include "grid/inputs.hpp"

namespace perf::grid::library {

using Sum = ::cuda::std::plus<>;

// call(storage, bytes) is a call of CUB's.
template <class Call>
Entrant with_storage(Contest& c, const std::string& name, Call call, std::size_t other_bytes = 0) {
  std::size_t bytes = 0;
  check_cuda(call(nullptr, bytes));
  char* const storage = c.memory<char>(bytes);
  const auto run = [=] {
    std::size_t available = bytes;
    check_cuda(call(storage, available));
  };
  return {"CUB/" + name, run, [=] { return bytes + other_bytes; }};
}

template <class Call>
void enter(Contest& c, const char* name, Call call, std::size_t other_bytes = 0) {
  c.peer(with_storage(c, name, call, other_bytes));
}

// A plain kernel before or after an entrant.
template <class Kernel>
Action launch(int count, const Kernel& kernel) {
  return [=] { Kokkos::parallel_for("perf::plain", Range(0, count), kernel); };
}

inline Entrant between(const Action& before, Entrant entrant, const Action& after) {
  entrant.run = [=, run = entrant.run] {
    if (before) before();
    run();
    if (after) after();
  };
  return entrant;
}

template <class T>
void copy(T* to, const T* from, int count) {
  check_cuda(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDeviceToDevice, stream()));
}

#define GRID_CUB(function, ...)                                  \
  [=, n = c.n](void* storage, std::size_t& bytes) {              \
    return cub::function(storage, bytes, __VA_ARGS__, stream()); \
  }

template <class T>
struct SumIn {
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const { return OwnSum{}(a, b); }
};

template <class In, class Op, class T>
void reduce(Contest& c, In in, Op /*op*/, T* total) {
  // CUB calls the operator on a total and an item, whose types may differ.
  using Add = std::conditional_t<std::is_same_v<Op, Sum>, Sum, SumIn<T>>;
  enter(c, "Reduce", GRID_CUB(DeviceReduce::Reduce, in, total, n, Add{}, T{}));
}

template <class In>
void arg_min(Contest& c, In in, int* position) {
  auto* const least = c.memory<std::decay_t<decltype(in[0])>>(1);
  enter(c, "ArgMin", GRID_CUB(DeviceReduce::ArgMin, in, least, position, n));
}

template <class In, class T, class Op>
void inclusive_scan(Contest& c, In in, T* out, Op op) {
  enter(c, "InclusiveScan", GRID_CUB(DeviceScan::InclusiveScan, in, out, op, n));
}

template <class In, class T, class Op>
void exclusive_scan(Contest& c, In in, int count, T* out, Op op) {
  enter(c, "ExclusiveScan", [=](void* storage, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveScan(storage, bytes, in, out, op, T{}, count, stream());
  });
}

template <class In, class T>
void adjacent_difference(Contest& c, In in, T* out) {
  enter(c, "SubtractLeftCopy",
        GRID_CUB(DeviceAdjacentDifference::SubtractLeftCopy, in, out, n, OwnMinus{}));
}

// A kernel whose threads stop behind the least hit so far.
template <class In, class Pred>
void find_if(Contest& c, In in, Pred pred, std::int64_t* position) {
  constexpr int threads = 1 << 18;
  const int n = c.n;
  const Action start = launch(
      1, KOKKOS_LAMBDA(int) { *position = n; });
  const Action look = launch(
      std::min(n, threads), KOKKOS_LAMBDA(int first) {
        for (std::int64_t i = first; i < *static_cast<volatile std::int64_t*>(position);) {
          for (int round = 0; round < 8; ++round, i += threads) {
            if (i < n && pred(in[i])) Kokkos::atomic_min(position, i);
          }
        }
      });
  c.peer(between(start, {"plain/early_exit", look}, {}));
}

template <class In, class T, class Pred>
void copy_if(Contest& c, In in, T* out, Pred pred, std::int64_t* count) {
  enter(c, "If", GRID_CUB(DeviceSelect::If, in, out, count, n, pred));
}

template <class In, class T>
void copy_flagged(Contest& c, In in, const bool* flags, T* out, std::int64_t* count) {
  enter(c, "Flagged", GRID_CUB(DeviceSelect::Flagged, in, flags, out, count, n));
}

// CUB puts the rejected items last and in reverse. Sorting that out is not timed.
template <class In, class T, class Pred>
void partition_copy(Contest& c, In in, T* yes, T* no, Pred pred, std::int64_t* count) {
  T* const both = c.memory<T>(c.n);
  Entrant entrant =
      with_storage(c, "Partition", GRID_CUB(DevicePartition::If, in, both, count, n, pred));
  const int last = c.n - 1;
  entrant.collect = launch(
      c.n, KOKKOS_LAMBDA(int i) { (i < *count ? yes[i] : no[last - i]) = both[i]; });
  c.peer(entrant);
}

template <class In, class T>
void unique_copy(Contest& c, In in, T* out, std::int64_t* count) {
  enter(c, "Unique", GRID_CUB(DeviceSelect::Unique, in, out, count, n));
}

template <class In, class T>
void unique_by_key_copy(Contest& c, const u32* keys, In values, u32* heads, T* out,
                        std::int64_t* count) {
  enter(c, "UniqueByKey", GRID_CUB(DeviceSelect::UniqueByKey, keys, values, heads, out, count, n));
}

// CUB keeps the last key of a run, which for a struct can differ from the first.
template <class In, class T>
void run_length_encode(Contest& c, In in, T* values, int* lengths, std::int64_t* count) {
  if constexpr (is_number<T>)
    enter(c, "Encode", GRID_CUB(DeviceRunLengthEncode::Encode, in, values, lengths, count, n));
}

template <class In, class T, class Op>
void reduce_by_key(Contest& c, const u32* keys, In values, u32* heads, T* totals, Op op,
                   std::int64_t* count) {
  enter(c, "ReduceByKey",
        GRID_CUB(DeviceReduce::ReduceByKey, keys, heads, values, totals, count, op, n));
}

struct StartsRun {
  const u32* keys;
  KOKKOS_FUNCTION bool operator()(int i) const { return i == 0 || keys[i] != keys[i - 1]; }
};

// CUB lists the heads, and a thread folds each run.
template <class In, class T>
void fold_runs(Contest& c, const u32* keys, In values, u32* heads, T* totals, std::int64_t* count) {
  int* const starts = c.memory<int>(c.n);
  const int items = c.n;
  const int threads = std::min(items, 1 << 20);
  const Action fold = launch(
      threads, KOKKOS_LAMBDA(int first) {
        for (int run = first; run < *count; run += threads) {
          const int end = run + 1 < *count ? starts[run + 1] : items;
          T total = values[starts[run]];
          for (int i = starts[run] + 1; i < end; ++i) total = OwnSum{}(total, values[i]);
          heads[run] = keys[starts[run]];
          totals[run] = total;
        }
      });
  c.peer(between(
      {},
      with_storage(c, "If+thread_per_run",
                   GRID_CUB(DeviceSelect::If, Computed<Count>{}, starts, count, n, StartsRun{keys}),
                   items * sizeof(int)),
      fold));
}

template <bool Inclusive, class In, class T, class Op>
void scan_by_key(Contest& c, const u32* keys, In in, T* out, Op op) {
  const ::cuda::std::equal_to<> equal;
  if constexpr (Inclusive) {
    enter(c, "InclusiveScanByKey",
          GRID_CUB(DeviceScan::InclusiveScanByKey, keys, in, out, op, n, equal));
  } else {
    enter(c, "ExclusiveScanByKey",
          GRID_CUB(DeviceScan::ExclusiveScanByKey, keys, in, out, op, T{}, n, equal));
  }
}

// CUB scans the lengths, and then a thread fills each run, or searches for each item.
template <class T>
void run_length_decode(Contest& c, const T* values, const int* lengths, int runs, T* out) {
  int* const starts = c.memory<int>(runs + 1);
  const auto scan = [=](void* storage, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(storage, bytes, lengths, starts, runs + 1, stream());
  };
  const Action by_item = launch(
      c.n, KOKKOS_LAMBDA(int i) {
        out[i] = values[search(runs, [&](int run) { return starts[run + 1] <= i; })];
      });
  const Action by_warp = launch(
      32 * std::min(runs, 1 << 16), KOKKOS_LAMBDA(int thread) {
        for (int run = thread / 32; run < runs; run += 1 << 16) {
          for (int i = starts[run] + thread % 32; i < starts[run + 1]; i += 32)
            out[i] = values[run];
        }
      });
  c.peer(between({}, with_storage(c, "scan+search", scan, runs * sizeof(int)), by_item));
  c.peer(between({}, with_storage(c, "scan+warp_per_run", scan, runs * sizeof(int)), by_warp));
}

template <class In, class T, class Op>
void segmented_reduce(Contest& c, In in, T* out, Segments segments, Op op) {
  enter(c, "SegmentedReduce", [=](void* storage, std::size_t& bytes) {
    return cub::DeviceSegmentedReduce::Reduce(storage, bytes, in, out, segments.count,
                                              segments.offsets, segments.offsets + 1, op, T{},
                                              stream());
  });
}

// CUB's segmented sorts take only numbers in their own order. They are given the input beside the
// output, which spares them a copy.
template <bool Custom, class T>
void segmented_sort(Contest& c, const T* given, T* keys, Segments segments) {
  if constexpr (!Custom && is_number<T>) {
    enter(c, "SegmentedSort",
          GRID_CUB(DeviceSegmentedSort::SortKeys, given, keys, n, segments.count, segments.offsets,
                   segments.offsets + 1));
  }
}

template <bool Custom, class Key, class Value>
void segmented_sort(Contest& c, const Key* given, Key* keys, const Value* attached, Value* values,
                    Segments segments) {
  if constexpr (!Custom && is_number<Key>) {
    enter(c, "StableSortPairs",
          GRID_CUB(DeviceSegmentedSort::StableSortPairs, given, keys, attached, values, n,
                   segments.count, segments.offsets, segments.offsets + 1));
  }
}

template <bool Custom, class T>
void sort(Contest& c, const T* given, T* keys) {
  if constexpr (!Custom && is_number<T>)
    enter(c, "radix", GRID_CUB(DeviceRadixSort::SortKeys, given, keys, n, 0, 8 * sizeof(T)));
  enter(c, "merge", GRID_CUB(DeviceMergeSort::StableSortKeys, keys, n, OwnLess{}));
}

template <class T>
struct Through {
  const T* items;
  const int* positions;
  KOKKOS_FUNCTION T operator()(int i) const { return items[positions[i]]; }
};

// Wide values may also wait for a sort of their positions.
template <bool Custom, class Key, class Value>
void sort_by_key(Contest& c, const Key* given, Key* keys, const Value* attached, Value* values) {
  enter(c, "merge", GRID_CUB(DeviceMergeSort::StableSortPairs, keys, values, n, OwnLess{}));
  if constexpr (!Custom && is_number<Key>) {
    enter(
        c, "radix",
        GRID_CUB(DeviceRadixSort::SortPairs, given, keys, attached, values, n, 0, 8 * sizeof(Key)));
    if constexpr (sizeof(Value) > 8) {
      const int* const positions = input(c, c.n, Count{}).data;
      int* const order = c.memory<int>(c.n);
      c.peer(between({},
                     with_storage(c, "radix+gather",
                                  GRID_CUB(DeviceRadixSort::SortPairs, given, keys, positions,
                                           order, n, 0, 8 * sizeof(Key)),
                                  2 * sizeof(int) * c.n),
                     launch(c.n, Fill<Value, Through<Value>>{values, 1, {attached, order}})));
    }
  }
}

template <class T>
void segmented_top_k(Contest& c, const T* keys, Segments segments, int k, int* table) {
  const int* const positions = input(c, c.n, Count{}).data;
  T* const sorted = c.memory<T>(c.n);
  int* const order = c.memory<int>(c.n);
  const Action keep = launch(
      segments.count * k, KOKKOS_LAMBDA(int i) {
        const int at = segments.offsets[i / k] + i % k;
        if (at < segments.offsets[i / k + 1]) table[i] = order[at];
      });
  c.peer(between(
      {},
      with_storage(c, "StableSortPairs",
                   GRID_CUB(DeviceSegmentedSort::StableSortPairs, keys, sorted, positions, order, n,
                            segments.count, segments.offsets, segments.offsets + 1),
                   (sizeof(T) + 2 * sizeof(int)) * c.n),
      keep));
}

// A whole sort, whose first k positions are the result.
template <bool Custom, class T>
void top_k(Contest& c, const T* keys, int k, int* indices) {
  const int* const positions = input(c, c.n, Count{}).data;
  T* const sorted = c.memory<T>(c.n);
  int* const order = c.memory<int>(c.n);
  const auto enter_sort = [&](const char* name, const auto& call) {
    Entrant entrant = with_storage(c, name, call, (sizeof(T) + sizeof(int)) * c.n);
    entrant.collect = [=] { copy(indices, order, k); };
    c.peer(entrant);
  };
  enter_sort("merge", GRID_CUB(DeviceMergeSort::SortPairsCopy, keys, positions, sorted, order, n,
                               OwnLess{}));
  if constexpr (!Custom && is_number<T>)
    enter_sort("radix", GRID_CUB(DeviceRadixSort::SortPairs, keys, sorted, positions, order, n, 0,
                                 8 * sizeof(T)));
}

template <class T>
void merge(Contest& c, const T* a, int split, const T* b, T* out) {
  enter(c, "MergeKeys", GRID_CUB(DeviceMerge::MergeKeys, a, split, b, n - split, out, OwnLess{}));
}

template <class T>
void merge_by_key(Contest& c, const T* a, int split, const T* b, const int* values, T* out,
                  int* moved) {
  enter(c, "MergePairs",
        GRID_CUB(DeviceMerge::MergePairs, a, values, split, b, values + split, n - split, out,
                 moved, OwnLess{}));
}

template <class In, class Level>
void histogram(Contest& c, In in, int* counts, int bins, Level end) {
  // It keeps a copy of the bins for each block, in an array that an int must index.
  if (bins <= 1 << 18)
    enter(c, "HistogramEven",
          GRID_CUB(DeviceHistogram::HistogramEven, in, counts, bins + 1, Level{0}, end, n));
  const Action clear = [=] {
    check_cuda(cudaMemsetAsync(counts, 0, bins * sizeof(int), stream()));
  };
  const Action count = launch(
      c.n, KOKKOS_LAMBDA(int i) {
        if (const auto bin = static_cast<int>(in[i]); bin >= 0 && bin < bins)
          Kokkos::atomic_add(counts + bin, 1);
      });
  c.peer(between(clear, {"plain/atomics", count}, {}));
}

inline void bin(Contest& c, const int* cells, int bins, int* offsets, int* permutation) {
  const int* const positions = input(c, c.n, Count{}).data;
  int* const sorted = c.memory<int>(c.n);
  const int items = c.n;
  const int bits = tp::log2_ceil(bins);
  const Action find = launch(
      bins + 1,
      KOKKOS_LAMBDA(int b) { offsets[b] = search(items, [&](int i) { return sorted[i] < b; }); });
  c.peer(between({},
                 with_storage(c, "radix+search",
                              GRID_CUB(DeviceRadixSort::SortPairs, cells, sorted, positions,
                                       permutation, n, 0, bits),
                              2 * sizeof(int) * items),
                 find));
}

#undef GRID_CUB

}  // namespace perf::grid::library
