// The calls on rows for which Kokkos has a reduction, a scan or a sort of its own.

#include "grid/calls/in_kernel.hpp"
#if __has_include(<Kokkos_NestedSort.hpp>)
#include <Kokkos_NestedSort.hpp>
#define GRID_HAS_NESTED_SORT
#endif

namespace perf::grid {
namespace {

template <class T>
constexpr bool kokkos_adds = is_number<T> && sizeof(T) >= 4;

template <class T, Form F>
struct RowReduce : Rows<T, F> {
  using Tag = tp::Reduce<T>;
  static constexpr bool has_nested = kokkos_adds<T>;
  static RowReduce make(Contest& c, const Segments& rows) {
    return {{rows, terms<T, F>(c), c.output<T>(rows.count)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    this->out[row] = tp::reduce(s, this->from(row), T{},
                                std::conditional_t<(sizeof(T) < 4), OwnSum, OurSum<F>>{});
  }
  template <class S>
  KOKKOS_FUNCTION void nested(const Member& member, int row) const {
    T sum{};
    Kokkos::parallel_reduce(
        S::range(member, this->length(row)), [&](int i, T& part) { part += this->at(row, i); },
        sum);
    this->out[row] = sum;
  }
  KOKKOS_FUNCTION void operator()(int row) const {
    T sum{};
    for (int i = 0, count = this->length(row); i < count; ++i)
      sum = OwnSum{}(sum, this->at(row, i));
    this->out[row] = sum;
  }
};

template <class T, Form F>
struct RowScan : Rows<T, F> {
  using Tag = tp::Scan<T>;
  static constexpr bool has_nested = kokkos_adds<T>;
  static RowScan make(Contest& c, const Segments& rows) {
    return {{rows, terms<T, F>(c), c.output<T>(c.n)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    tp::inclusive_scan(s, this->from(row), this->to(row), OurSum<F>{});
  }
  template <class S>
  KOKKOS_FUNCTION void nested(const Member& member, int row) const {
    T* const sums = this->out + this->first(row);
    Kokkos::parallel_scan(S::range(member, this->length(row)), [&](int i, T& sum, bool last_pass) {
      sum += this->at(row, i);
      if (last_pass) sums[i] = sum;
    });
  }
  KOKKOS_FUNCTION void operator()(int row) const {
    const auto items = this->in.theirs() + this->first(row);
    T* const sums = this->out + this->first(row);
    T sum{};
    for (int i = 0, count = this->length(row); i < count; ++i)
      sums[i] = sum = OwnSum{}(sum, items[i]);
  }
};

template <class T, Form F, bool Unique>
struct RowSelect : Rows<T, F> {
  using Tag = tp::Select<T>;
  static constexpr bool has_nested = true;
  IsBelow<T> pred;
  int* counts;

  static RowSelect make(Contest& c, const Segments& rows) {
    return {{rows, items<T, F>(c), c.output<T>(c.n)}, lower_half<T>(), c.memory<int>(rows.count)};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    if constexpr (Unique) {
      counts[row] = tp::unique_copy(s, this->from(row), this->to(row));
    } else {
      counts[row] = tp::copy_if(s, this->from(row), this->to(row), pred);
    }
  }
  template <class In>
  KOKKOS_FUNCTION bool keeps(const In& items, int i) const {
    return Unique ? i == 0 || items[i] != items[i - 1] : pred(items[i]);
  }
  template <class S>
  KOKKOS_FUNCTION void nested(const Member& member, int row) const {
    const auto items = this->in.theirs() + this->first(row);
    T* const kept = this->out + this->first(row);
    Kokkos::parallel_scan(S::range(member, this->length(row)),
                          [&](int i, int& place, bool last_pass) {
                            if (!keeps(items, i)) return;
                            if (last_pass) kept[place] = items[i];
                            ++place;
                          });
  }
  KOKKOS_FUNCTION void operator()(int row) const {
    const auto items = this->in.theirs() + this->first(row);
    T* kept = this->out + this->first(row);
    for (int i = 0, count = this->length(row); i < count; ++i) {
      if (keeps(items, i)) *kept++ = items[i];
    }
  }
};
template <class T, Form F>
using RowCopyIf = RowSelect<T, F, false>;
template <class T, Form F>
using RowUnique = RowSelect<T, F, true>;

template <class T, Form F>
struct RowDifference : Rows<T, F> {
  using Tag = tp::Adjacent<T>;
  static constexpr bool has_nested = true;
  static RowDifference make(Contest& c, const Segments& rows) {
    return {{rows, terms<T, F>(c), c.output<T>(c.n)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    tp::adjacent_difference(s, this->from(row), this->to(row), OwnMinus{});
  }
  KOKKOS_FUNCTION void put(int first, int i) const {
    const auto items = this->in.theirs() + first;
    this->out[first + i] = i == 0 ? items[0] : OwnMinus{}(items[i], items[i - 1]);
  }
  template <class S>
  KOKKOS_FUNCTION void nested(const Member& member, int row) const {
    const int start = this->first(row);
    Kokkos::parallel_for(S::range(member, this->length(row)), [&](int i) { put(start, i); });
  }
  KOKKOS_FUNCTION void operator()(int row) const {
    for (int i = 0, start = this->first(row), count = this->length(row); i < count; ++i)
      put(start, i);
  }
};

// Kokkos's sort is not stable, so it takes only numbers.
template <class T, Form F>
struct RowSort : Rows<T, Form::view> {
  using Tag = tp::Sort<T>;
#ifdef GRID_HAS_NESTED_SORT
  static constexpr bool has_nested = is_number<T>;
  template <class S>
  KOKKOS_FUNCTION void nested(const Member& member, int row) const {
    if constexpr (std::is_same_v<S, Scope<true>>) {
      Kokkos::Experimental::sort_thread(member, this->to(row));
    } else {
      Kokkos::Experimental::sort_team(member, this->to(row));
    }
  }
#else
  static constexpr bool has_nested = false;
#endif
  static RowSort make(Contest& c, const Segments& rows) {
    const auto keys = items<T>(c);
    T* const sorted = c.in_place(keys.data, c.n);
    if constexpr (!on_gpu) library::segmented_sort<F == custom>(c, keys.data, sorted, rows);
    return {{rows, keys, sorted}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    tp::sort(s, this->to(row), OurLess<F>{});
  }
  static constexpr bool is_quadratic = true;
  KOKKOS_FUNCTION void operator()(int row) const {
    T* const keys = this->out + this->first(row);
    for (int next = 1, count = this->length(row); next < count; ++next) {
      const T key = keys[next];
      int place = next;
      for (; place > 0 && key < keys[place - 1]; --place) keys[place] = keys[place - 1];
      keys[place] = key;
    }
  }
};

// The nearest few, against a loop that inserts into a sorted list.
template <class T, Form F>
struct RowTopK : Rows<T, F, int> {
  static constexpr int k = 16;
  using Tag = tp::TopK<T, k>;
  static constexpr bool has_nested = false;
  static RowTopK make(Contest& c, const Segments& rows) {
    return {{rows, items<T, F>(c), c.output<int>(std::size_t{k} * rows.count)}};
  }
  template <class S>
  KOKKOS_FUNCTION void ours(const S& s, int row) const {
    tp::top_k(s, this->from(row), part(this->out, std::ptrdiff_t{row} * k, k));
  }
  KOKKOS_FUNCTION void operator()(int row) const {
    const auto items = this->in.theirs() + this->first(row);
    T best[k] = {};
    int places[k] = {};
    int found = 0;
    for (int i = 0, count = this->length(row); i < count; ++i) {
      const T key = items[i];
      if (found == k && !(key < best[k - 1])) continue;
      int place = found < k ? found++ : k - 1;
      for (; place > 0 && key < best[place - 1]; --place) {
        best[place] = best[place - 1];
        places[place] = places[place - 1];
      }
      best[place] = key;
      places[place] = i;
    }
    for (int i = 0; i < found; ++i) this->out[std::ptrdiff_t{row} * k + i] = places[i];
  }
};

template <bool Lanes>
void add_scope(const std::string& scope) {
  const Axes streaming{any_data, no_result, Size::row, {}, {32}};
  const Axes choosing{with_data, no_result, Size::row, {}, {32}};
  Axes sorting = choosing;
  if (!on_gpu)
    sorting.size_thresholds = {host_tuning::insertion_limit, host_tuning::counting_limit};
  add<InKernel<Lanes, RowReduce>, lazy, custom>(scope + "reduce", streaming);
  add<InKernel<Lanes, RowScan>, strided, custom>(scope + "inclusive_scan", streaming);
  add<InKernel<Lanes, RowCopyIf>, lazy>(scope + "copy_if", choosing);
  add<InKernel<Lanes, RowUnique>>(scope + "unique_copy", choosing);
  add<InKernel<Lanes, RowDifference>>(scope + "adjacent_difference", streaming);
  add<InKernel<Lanes, RowSort>, custom>(scope + "sort", sorting);
  add_if<is_number<Item>, InKernel<Lanes, RowTopK>, lazy>(scope + "top_k", choosing);
}

const Registration in_kernels([] {
  add_scope<false>("team/");
  add_scope<true>("lanes/");
});

}  // namespace
}  // namespace perf::grid
