// The calls on rows whose peer a user would write as loops. Each is written once, and runs both on
// Kokkos's nested ranges and on one thread.

#include "grid/calls/in_kernel.hpp"

namespace perf::grid {
namespace {

template <class S>
struct NestedLoops {
  const Member& member;

  template <class F>
  KOKKOS_FUNCTION void each(int count, const F& f) const {
    Kokkos::parallel_for(S::range(member, count), f);
  }
  // put(i, the sum of the amounts before i)
  template <class Amount, class Put>
  KOKKOS_FUNCTION void scan(int count, const Amount& amount, const Put& put) const {
    Kokkos::parallel_scan(S::range(member, count), [&](int i, int& sum, bool last_pass) {
      if (last_pass) put(i, sum);
      sum += amount(i);
    });
  }
  template <class Pred>
  KOKKOS_FUNCTION int find(int count, const Pred& pred) const {
    int found = count;
    Kokkos::parallel_reduce(
        S::range(member, count),
        [&](int i, int& least) { least = i < least && pred(i) ? i : least; },
        Kokkos::Min<int>(found));
    return found < count ? found : count;
  }
  KOKKOS_FUNCTION void sync() const {
    if constexpr (std::is_same_v<S, Scope<false>>) member.team_barrier();
  }
  KOKKOS_FUNCTION static void add_one(int* counter) { Kokkos::atomic_add(counter, 1); }
};

struct SerialLoops {
  template <class F>
  KOKKOS_FUNCTION void each(int count, const F& f) const {
    for (int i = 0; i < count; ++i) f(i);
  }
  template <class Amount, class Put>
  KOKKOS_FUNCTION void scan(int count, const Amount& amount, const Put& put) const {
    for (int i = 0, sum = 0; i < count; sum += amount(i++)) put(i, sum);
  }
  template <class Pred>
  KOKKOS_FUNCTION int find(int count, const Pred& pred) const {
    int found = 0;
    while (found < count && !pred(found)) ++found;
    return found;
  }
  KOKKOS_FUNCTION void sync() const {}
  KOKKOS_FUNCTION static void add_one(int* counter) { ++*counter; }
};

template <class Body>
struct ByLoops : Body {
  static constexpr bool has_nested = true;
  static ByLoops make(Contest& c, const Segments& rows) { return {Body::make(c, rows)}; }
  template <class S>
  KOKKOS_FUNCTION void nested(const Member& member, int row) const {
    this->loops(NestedLoops<S>{member}, row);
  }
  KOKKOS_FUNCTION void operator()(int row) const { this->loops(SerialLoops{}, row); }
};

template <class T>
using Row = Rows<T, Form::view>;

template <class T>
struct RowCopyFlagged : Row<T> {
  using Tag = tp::Select<T>;
  const int* flags;

  static RowCopyFlagged make(Contest& c, const Segments& rows) {
    return {{rows, terms<T>(c), c.output<T>(c.n)}, input(c, c.n, Places{distribution(c), 2}).data};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    (void)tp::copy_flagged(s, this->from(row), part(flags, this->first(row), this->length(row)),
                           this->to(row));
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const int first = this->first(row);
    l.scan(
        this->length(row), [&](int i) { return flags[first + i]; },
        [&](int i, int place) {
          if (flags[first + i] != 0) this->out[first + place] = this->in.data[first + i];
        });
  }
};

template <class T>
struct RowPartition : Row<T> {
  using Tag = tp::Select<T>;
  IsBelow<T> pred;
  T* rest;

  static RowPartition make(Contest& c, const Segments& rows) {
    return {{rows, items<T>(c), c.output<T>(c.n)}, lower_half<T>(), c.output<T>(c.n)};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    (void)tp::partition_copy(s, this->from(row), this->to(row),
                             part(rest, this->first(row), this->length(row)), pred);
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const int first = this->first(row);
    const T* const own = this->in.data + first;
    l.scan(
        this->length(row), [&](int i) { return pred(own[i]) ? 1 : 0; },
        [&](int i, int place) {
          (pred(own[i]) ? this->out[first + place] : rest[first + i - place]) = own[i];
        });
  }
};

template <class T>
struct RowFind : Rows<T, Form::view, int> {
  using Tag = tp::Reduce<int>;
  IsBelow<T> pred;

  static RowFind make(Contest& c, const Segments& rows) {
    return {{rows, items<T>(c), c.output<int>(rows.count)},
            {item_at<T>(~std::uint64_t{0} / c.job.size)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    this->out[row] = tp::find_if(s, this->from(row), pred);
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const T* const own = this->in.data + this->first(row);
    this->out[row] = l.find(this->length(row), [&](int i) { return pred(own[i]); });
  }
};

template <class T>
struct RowLowerBound : Rows<T, Form::view, int> {
  using Tag = tp::Merge<T>;
  Input<T> sorted;

  static RowLowerBound make(Contest& c, const Segments& rows) {
    return {{rows, items<T>(c), c.output<int>(c.n)},
            input(c, c.job.size, Items<T>{{Data::sorted, c.job.size, 0}})};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    tp::lower_bound(s, sorted.part(0, sorted.n), this->from(row), this->to(row));
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const int first = this->first(row);
    l.each(this->length(row), [&](int i) {
      const T query = this->in.data[first + i];
      this->out[first + i] = search(sorted.n, [&](int at) { return sorted.data[at] < query; });
    });
  }
};

// The two halves of each row.
template <class T>
struct RowMerge : Row<T> {
  using Tag = tp::Merge<T>;

  static RowMerge make(Contest& c, const Segments& rows) {
    const auto keys = items<T>(c);
    const auto halves = input(
        c, 2 * rows.count + 1,
        KOKKOS_LAMBDA(int i) { return (rows.offsets[i / 2] + rows.offsets[(i + 1) / 2]) / 2; });
    tp::segmented_sort(Exec(), Array<T>(const_cast<T*>(keys.data), c.n), halves.ours());
    return {{rows, keys, c.output<T>(c.n)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    const int half = this->length(row) / 2;
    tp::merge(s, this->in.part(this->first(row), half),
              this->in.part(this->first(row) + half, this->length(row) - half), this->to(row));
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const int count = this->length(row);
    const int half = count / 2;
    const T* const own = this->in.data + this->first(row);
    T* const merged = this->out + this->first(row);
    if constexpr (std::is_same_v<L, SerialLoops>) {
      for (int place = 0, a = 0, b = half; place < count; ++place)
        merged[place] = own[a == half || (b < count && own[b] < own[a]) ? b++ : a++];
    } else {
      l.each(count, [&](int i) {
        const T key = own[i];
        merged[i < half ? i + search(count - half, [&](int at) { return own[half + at] < key; })
                        : i - half + search(half, [&](int at) { return !(key < own[at]); })] = key;
      });
    }
  }
};

// The peers count the keys before each one, so rows are short.
template <class T, bool MovesPairs>
struct RowOrder : Rows<T, Form::view, int> {
  using Tag = tp::Sort<T, int>;
  static constexpr bool is_quadratic = true;
  static constexpr int longest_nested = 2048;
  T* keys;

  static RowOrder make(Contest& c, const Segments& rows) {
    const auto given = items<T>(c);
    if constexpr (!MovesPairs) return {{rows, given, c.output<int>(c.n)}, nullptr};
    const int* const positions = input(c, c.n, Count{}).data;
    const RowOrder body{{rows, given, c.in_place(positions, c.n)}, c.in_place(given.data, c.n)};
    if constexpr (!on_gpu)
      library::segmented_sort<false>(c, given.data, body.keys, positions, body.out, rows);
    return body;
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    if constexpr (MovesPairs) {
      tp::sort_by_key(s, part(keys, this->first(row), this->length(row)), this->to(row));
    } else {
      tp::argsort(s, this->from(row), this->to(row));
    }
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const int first = this->first(row);
    const int count = this->length(row);
    const T* const own = this->in.data + first;
    l.each(count, [&](int i) {
      const T key = own[i];
      int place = first;
      for (int at = 0; at < count; ++at)
        place += (at < i ? !(key < own[at]) : own[at] < key) ? 1 : 0;
      this->out[place] = MovesPairs ? first + i : i;
      if (MovesPairs) keys[place] = key;
    });
  }
};
template <class T>
using RowArgsort = RowOrder<T, false>;
template <class T>
using RowSortPairs = RowOrder<T, true>;

struct BinOf {
  KOKKOS_FUNCTION int operator()(int bin) const { return bin; }
};

template <class T>
struct RowHistogram : Rows<int, Form::view> {
  static constexpr int most_bins = 256;
  using Tag = tp::Histogram<int, most_bins>;
  int bins;

  static RowHistogram make(Contest& c, const Segments& rows) {
    const int count = std::clamp(c.job.size / 4, 2, most_bins);
    return {{rows, input(c, c.n, Places{distribution(c), count}),
             c.output<int>(std::size_t{1} * count * rows.count)},
            count};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    tp::histogram(s, from(row), part(out, row * bins, bins), BinOf{});
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    int* const counts = out + std::ptrdiff_t{row} * bins;
    const int* const own = in.data + first(row);
    l.each(bins, [&](int bin) { counts[bin] = 0; });
    l.sync();
    l.each(length(row), [&](int i) { l.add_one(counts + own[i]); });
  }
};

// What a call makes of runs of about eight equal keys. In the peers, each run's head walks along
// it.
enum class OfRuns { first, length, total, scan };

template <class T, OfRuns What>
struct RowRuns : Row<T> {
  using Tag = std::conditional_t<
      What == OfRuns::first, tp::Select<u32>,
      std::conditional_t<What == OfRuns::length, tp::RunLength<u32>, tp::ByKey<u32, T>>>;
  const u32* keys;
  u32* heads;

  static RowRuns make(Contest& c, const Segments& rows) {
    return {{rows, terms<T>(c), c.output<T>(c.n)},
            input(c, c.n, RunKeys<u32>{c.segments(8, false)}).data,
            c.output<u32>(c.n)};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    const auto own = part(keys, this->first(row), this->length(row));
    [[maybe_unused]] const auto firsts = part(heads, this->first(row), this->length(row));
    if constexpr (What == OfRuns::first) {
      (void)tp::unique_by_key_copy(s, own, this->from(row), firsts, this->to(row));
    } else if constexpr (What == OfRuns::length) {
      (void)tp::run_length_encode(s, own, firsts, this->to(row));
    } else if constexpr (What == OfRuns::total) {
      (void)tp::reduce_by_key(s, own, this->from(row), firsts, this->to(row));
    } else {
      tp::inclusive_scan_by_key(s, own, this->from(row), this->to(row));
    }
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const int first = this->first(row);
    const int count = this->length(row);
    const u32* const own = keys + first;
    const T* const values = this->in.data + first;
    T* const results = this->out + first;
    const auto is_head = [&](int i) { return i == 0 || own[i] != own[i - 1] ? 1 : 0; };
    const auto walk = [&](int head, int place) {
      if (is_head(head) == 0) return;
      T sum = values[head];
      int end = head + 1;
      if (What == OfRuns::scan) results[head] = sum;
      for (; What != OfRuns::first && end < count && own[end] == own[head]; ++end) {
        sum = OwnSum{}(sum, values[end]);
        if (What == OfRuns::scan) results[end] = sum;
      }
      if constexpr (What == OfRuns::length) sum = static_cast<T>(end - head);
      if (What != OfRuns::scan) results[place] = sum;
      if (What != OfRuns::scan) heads[first + place] = own[head];
    };
    if constexpr (What == OfRuns::scan) {
      l.each(count, [&](int i) { walk(i, 0); });
    } else {
      l.scan(count, is_head, walk);
    }
  }
};
template <class T>
using RowUniqueByKey = RowRuns<T, OfRuns::first>;
template <class T>
using RowEncode = RowRuns<T, OfRuns::length>;
template <class T>
using RowReduceByKey = RowRuns<T, OfRuns::total>;
template <class T>
using RowScanByKey = RowRuns<T, OfRuns::scan>;

// What a call does with segments of seven items, and a shorter last one.
enum class OfSegments { total, scan, visit, decode };
constexpr int segment_items = 7;

struct SegmentStart {
  int items;
  KOKKOS_FUNCTION int operator()(int i) const {
    return tp::detail::lesser(i * segment_items, items);
  }
};

struct SegmentLength {
  SegmentStart start;
  KOKKOS_FUNCTION int operator()(int i) const { return start(i + 1) - start(i); }
};

template <class T, OfSegments What>
struct InSegments : Row<T> {
  using Tag = std::conditional_t<
      What == OfSegments::total, tp::Reduce<T>,
      std::conditional_t<What == OfSegments::scan, tp::Scan<T>,
                         tp::RunLength<std::conditional_t<What == OfSegments::visit, int, T>>>>;

  static InSegments make(Contest& c, const Segments& rows) {
    return {{rows, terms<T>(c), c.output<T>(c.n)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    const SegmentStart start{this->length(row)};
    const int count = tp::ceil_div(start.items, segment_items);
    [[maybe_unused]] const auto offsets = tp::generate(count + 1, start);
    const auto from = this->from(row);
    const auto to = this->to(row);
    if constexpr (What == OfSegments::total) {
      tp::segmented_reduce(s, from, to, offsets, T{});
    } else if constexpr (What == OfSegments::scan) {
      tp::segmented_inclusive_scan(s, from, to, offsets);
    } else if constexpr (What == OfSegments::visit) {
      tp::for_each_in_segments(s, offsets,
                               [&](int at, int segment, int /*rank*/) { to(at) = from(segment); });
    } else {
      (void)tp::run_length_decode(s, this->in.part(this->first(row), count),
                                  tp::generate(count, SegmentLength{start}), to);
    }
  }
  template <class L>
  KOKKOS_FUNCTION void loops(const L& l, int row) const {
    const SegmentStart start{this->length(row)};
    const int count = tp::ceil_div(start.items, segment_items);
    const T* const own = this->in.data + this->first(row);
    T* const results = this->out + this->first(row);
    const auto walk = [&](int segment, int begin) {
      T sum{};
      for (int at = begin, end = start(segment + 1); at < end; ++at) {
        sum = What < OfSegments::visit ? OwnSum{}(sum, own[at]) : own[segment];
        if (What != OfSegments::total) results[at] = sum;
      }
      if (What == OfSegments::total) results[segment] = sum;
    };
    if constexpr (What == OfSegments::decode) {
      l.scan(count, SegmentLength{start}, walk);
    } else {
      l.each(count, [&](int segment) { walk(segment, start(segment)); });
    }
  }
};
template <class T>
using RowSegmentedReduce = InSegments<T, OfSegments::total>;
template <class T>
using RowSegmentedScan = InSegments<T, OfSegments::scan>;
template <class T>
using RowForEach = InSegments<T, OfSegments::visit>;
template <class T>
using RowDecode = InSegments<T, OfSegments::decode>;

template <template <class> class Body>
struct Looped {
  template <class T, Form>
  using Of = ByLoops<Body<T>>;
};

template <template <class> class Body, bool Takes = true>
void add_both(const std::string& name, bool data) {
  const Axes axes{data, no_result, Size::row, {}, {32, gpu_tuning::enumerated_row}};
  add_if<Takes, InKernel<false, Looped<Body>::template Of>>("team/" + name, axes);
  add_if<Takes, InKernel<true, Looped<Body>::template Of>>("lanes/" + name, axes);
}

const Registration by_loops([] {
  constexpr bool once = std::is_same_v<Item, u32>;
  add_both<RowCopyFlagged>("copy_flagged", with_data);
  add_both<RowPartition>("partition_copy", with_data);
  add_both<RowFind>("find_if", with_data);
  add_both<RowLowerBound>("lower_bound", with_data);
  add_both<RowMerge>("merge", with_data);
  add_both<RowArgsort>("argsort", with_data);
  add_both<RowSortPairs>("sort_by_key", with_data);
  add_both<RowHistogram, once>("histogram", with_data);
  add_both<RowUniqueByKey>("unique_by_key_copy", any_data);
  add_both<RowEncode, once>("run_length_encode", any_data);
  add_both<RowReduceByKey>("reduce_by_key", any_data);
  add_both<RowScanByKey>("inclusive_scan_by_key", any_data);
  add_both<RowSegmentedReduce>("segmented_reduce", any_data);
  add_both<RowSegmentedScan>("segmented_inclusive_scan", any_data);
  add_both<RowForEach, once>("for_each_in_segments", any_data);
  add_both<RowDecode>("run_length_decode", any_data);
});

}  // namespace
}  // namespace perf::grid
