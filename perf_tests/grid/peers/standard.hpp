// The host's peers: the standard library where it has the call, and else the loop that a user would
// write. They run on one core. peers/cub.hpp has the same functions for CUDA.

#pragma once

#include <algorithm>
#include <numeric>

#include "grid/contest.hpp"
#include "grid/items.hpp"

namespace perf::grid::library {

using Sum = OwnSum;

template <class In, class Op, class T>
void reduce(Contest& c, In in, Op op, T* total) {
  const auto add = [op](const T& a, const T& b) { return op(a, b); };
  c.peer({"std/accumulate", [=, n = c.n] { *total = std::accumulate(in, in + n, T{}, add); }});
  c.peer({"std/reduce", [=, n = c.n] { *total = std::reduce(in, in + n, T{}, add); }});
}

template <class In>
void arg_min(Contest& c, In in, int* position) {
  c.peer({"std/min_element",
          [=, n = c.n] { *position = static_cast<int>(std::min_element(in, in + n) - in); }});
}

template <class In, class T, class Op>
void inclusive_scan(Contest& c, In in, T* out, Op op) {
  c.peer({"std/inclusive_scan", [=, n = c.n] { std::inclusive_scan(in, in + n, out, op); }});
}

template <class In, class T, class Op>
void exclusive_scan(Contest& c, In in, int n, T* out, Op op) {
  const auto add = [op](const T& a, const T& b) { return op(a, b); };
  c.peer({"std/exclusive_scan", [=] { std::exclusive_scan(in, in + n, out, T{}, add); }});
}

template <class In, class T>
void adjacent_difference(Contest& c, In in, T* out) {
  c.peer({"std/adjacent_difference",
          [=, n = c.n] { std::adjacent_difference(in, in + n, out, OwnMinus{}); }});
}

template <class In, class Pred>
void find_if(Contest& c, In in, Pred pred, std::int64_t* position) {
  c.peer({"std/find_if", [=, n = c.n] { *position = std::find_if(in, in + n, pred) - in; }});
}

template <class In, class T, class Pred>
void copy_if(Contest& c, In in, T* out, Pred pred, std::int64_t* count) {
  c.peer({"std/copy_if", [=, n = c.n] { *count = std::copy_if(in, in + n, out, pred) - out; }});
}

template <class In, class T>
void copy_flagged(Contest& c, In in, const bool* flags, T* out, std::int64_t* count) {
  c.peer({"loop", [=, n = c.n] {
            T* to = out;
            for (int i = 0; i < n; ++i) {
              if (flags[i]) *to++ = in[i];
            }
            *count = to - out;
          }});
}

template <class In, class T, class Pred>
void partition_copy(Contest& c, In in, T* yes, T* no, Pred pred, std::int64_t* count) {
  c.peer({"std/partition_copy",
          [=, n = c.n] { *count = std::partition_copy(in, in + n, yes, no, pred).first - yes; }});
}

template <class In, class T>
void unique_copy(Contest& c, In in, T* out, std::int64_t* count) {
  c.peer({"std/unique_copy", [=, n = c.n] { *count = std::unique_copy(in, in + n, out) - out; }});
}

// f(run, begin, end) for each run of equal keys. Returns their number.
template <class Keys, class F>
int each_run(Keys keys, int n, const F& f) {
  int run = 0;
  for (int begin = 0, end = 0; begin < n; begin = end) {
    const auto key = keys[begin];
    while (++end < n && keys[end] == key) {
    }
    f(run++, begin, end);
  }
  return run;
}

template <class In, class T>
void unique_by_key_copy(Contest& c, const u32* keys, In values, u32* heads, T* out,
                        std::int64_t* count) {
  c.peer({"loop", [=, n = c.n] {
            *count = each_run(keys, n, [&](int run, int begin, int /*end*/) {
              heads[run] = keys[begin];
              out[run] = values[begin];
            });
          }});
}

template <class In, class T>
void run_length_encode(Contest& c, In in, T* values, int* lengths, std::int64_t* count) {
  c.peer({"loop", [=, n = c.n] {
            *count = each_run(in, n, [&](int run, int begin, int end) {
              values[run] = in[begin];
              lengths[run] = end - begin;
            });
          }});
}

template <class In, class T, class Op>
void reduce_by_key(Contest& c, const u32* keys, In values, u32* heads, T* totals, Op op,
                   std::int64_t* count) {
  c.peer({"loop", [=, n = c.n] {
            int run = 0;
            for (int i = 0; i < n; ++run) {
              const u32 key = heads[run] = keys[i];
              T total = values[i];
              while (++i < n && keys[i] == key) total = op(total, values[i]);
              totals[run] = total;
            }
            *count = run;
          }});
}

template <class In, class T>
void fold_runs(Contest& c, const u32* keys, In values, u32* heads, T* totals, std::int64_t* count) {
  reduce_by_key(c, keys, values, heads, totals, Sum{}, count);
}

template <bool Inclusive, class In, class T, class Op>
void scan_by_key(Contest& c, const u32* keys, In in, T* out, Op op) {
  c.peer({"loop", [=, n = c.n] {
            for (int i = 0; i < n;) {
              const u32 key = keys[i];
              for (T sum{}; i < n && keys[i] == key; ++i) {
                const T next = op(sum, in[i]);
                out[i] = Inclusive ? next : sum;
                sum = next;
              }
            }
          }});
}

template <class T>
void run_length_decode(Contest& c, const T* values, const int* lengths, int runs, T* out) {
  c.peer({"std/fill_n", [=] {
            T* to = out;
            for (int run = 0; run < runs; ++run) to = std::fill_n(to, lengths[run], values[run]);
          }});
}

template <class In, class T, class Op>
void segmented_reduce(Contest& c, In in, T* out, Segments segments, Op op) {
  c.peer({"std/reduce", [=] {
            for (int s = 0; s < segments.count; ++s)
              out[s] = std::reduce(in + segments.offsets[s], in + segments.offsets[s + 1], T{}, op);
          }});
}

// Equal numbers cannot be told apart, so their sort need not be stable.
template <class T>
void sort_range(T* begin, T* end, bool stable) {
  stable || !is_number<T> ? std::stable_sort(begin, end) : std::sort(begin, end);
}

template <bool Custom, class T>
void segmented_sort(Contest& c, const T* /*given*/, T* keys, Segments segments) {
  for (const bool stable : {true, false}) {
    if (!stable && !is_number<T>) continue;
    c.peer({stable ? "std/stable_sort" : "std/sort", [=] {
              for (int s = 0; s < segments.count; ++s)
                sort_range(keys + segments.offsets[s], keys + segments.offsets[s + 1], stable);
            }});
  }
}

template <bool Custom, class Key, class Value>
void segmented_sort(Contest& c, const Key* /*given*/, Key* keys, const Value* /*attached*/,
                    Value* values, Segments segments) {
  struct Pair {
    Key key;
    Value value;
    bool operator<(const Pair& other) const { return key < other.key; }
  };
  Pair* const pairs = c.memory<Pair>(segments.longest);
  const auto run = [=] {
    for (int s = 0; s < segments.count; ++s) {
      const int first = segments.offsets[s];
      const int count = segments.offsets[s + 1] - first;
      for (int i = 0; i < count; ++i) pairs[i] = {keys[first + i], values[first + i]};
      std::stable_sort(pairs, pairs + count);
      for (int i = 0; i < count; ++i) {
        keys[first + i] = pairs[i].key;
        values[first + i] = pairs[i].value;
      }
    }
  };
  c.peer({"std/stable_sort", run, [=] { return sizeof(Pair) * segments.longest * 3 / 2; }});
}

inline Segments whole(Contest& c) {
  int* const offsets = c.memory<int>(2);
  offsets[0] = 0;
  offsets[1] = c.n;
  return {offsets, 1, c.n};
}

template <bool Custom, class T>
void sort(Contest& c, const T* given, T* keys) {
  segmented_sort<Custom>(c, given, keys, whole(c));
}

template <bool Custom, class Key, class Value>
void sort_by_key(Contest& c, const Key* given, Key* keys, const Value* attached, Value* values) {
  segmented_sort<Custom>(c, given, keys, attached, values, whole(c));
}

template <class T>
void segmented_top_k(Contest& c, const T* keys, Segments segments, int k, int* table) {
  using Entry = std::pair<T, int>;
  Entry* const entries = c.memory<Entry>(segments.longest);
  for (const bool by_heap : {true, false}) {
    const auto run = [=] {
      for (int s = 0; s < segments.count; ++s) {
        const int first = segments.offsets[s];
        const int count = segments.offsets[s + 1] - first;
        const int kept = std::min(k, count);
        for (int i = 0; i < count; ++i) entries[i] = {keys[first + i], first + i};
        if (by_heap) {
          std::partial_sort(entries, entries + kept, entries + count);
        } else {
          std::nth_element(entries, entries + kept, entries + count);
          std::sort(entries, entries + kept);
        }
        for (int i = 0; i < kept; ++i) table[std::ptrdiff_t{s} * k + i] = entries[i].second;
      }
    };
    c.peer({by_heap ? "std/partial_sort" : "std/nth_element", run,
            [=] { return sizeof(Entry) * segments.longest; }});
  }
}

template <bool Custom, class T>
void top_k(Contest& c, const T* keys, int k, int* indices) {
  segmented_top_k(c, keys, whole(c), k, indices);
}

template <class T>
void merge(Contest& c, const T* a, int split, const T* b, T* out) {
  c.peer({"std/merge", [=, n = c.n] { std::merge(a, a + split, b, b + (n - split), out); }});
}

template <class T>
void merge_by_key(Contest& c, const T* a, int split, const T* b, const int* values, T* out,
                  int* moved) {
  c.peer({"loop", [=, n = c.n] {
            for (int i = 0, j = split; i + j - split < n;) {
              const bool from_b = i == split || (j < n && b[j - split] < a[i]);
              const int place = i + j - split;
              out[place] = from_b ? b[j - split] : a[i];
              moved[place] = values[from_b ? j++ : i++];
            }
          }});
}

template <class In, class Level>
void histogram(Contest& c, In in, int* counts, int bins, Level end) {
  c.peer({"loop", [=, n = c.n] {
            std::fill_n(counts, bins, 0);
            const double scale = bins / static_cast<double>(end);
            for (int i = 0; i < n; ++i) {
              const auto sample = static_cast<double>(in[i]);
              if (sample >= 0 && sample < end) ++counts[static_cast<int>(sample * scale)];
            }
          }});
}

inline void bin(Contest& c, const int* cells, int bins, int* offsets, int* permutation) {
  c.peer({"loop/counting_sort", [=, n = c.n] {
            std::fill_n(offsets, bins + 1, 0);
            for (int i = 0; i < n; ++i) ++offsets[cells[i] + 1];
            std::exclusive_scan(offsets + 1, offsets + bins + 1, offsets + 1, 0);
            for (int i = 0; i < n; ++i) permutation[offsets[cells[i] + 1]++] = i;
          }});
}

}  // namespace perf::grid::library
