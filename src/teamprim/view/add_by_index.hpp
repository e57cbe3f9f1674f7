// Adds values to the rows that their indices name, without atomics on floats: a stable sort brings
// each row's values together, and a segmented sum adds them.
#pragma once

#include <teamprim/backend/common/view/run_offsets.hpp>
#include <teamprim/view/exact_segments.hpp>
#include <teamprim/view/move_ends.hpp>
#include <teamprim/view/table.hpp>

namespace teamprim::detail {

// A sequence as values with one column.
template <class In>
struct OneColumn {
  using value_type = ItemOf<In>;
  In in;
  TEAMPRIM_DETAIL_FN value_type at(Index64 i, Index64 /*column*/) const { return in[i]; }
};

template <class T>
inline constexpr bool is_one_column_v = false;
template <class In>
inline constexpr bool is_one_column_v<OneColumn<In>> = true;

// What `sum += x` leaves.
template <class T, class Item>
TEAMPRIM_DETAIL_FN T plus_assigned(const T& sum, const Item& x) {
  if constexpr (std::is_floating_point_v<T> && std::is_floating_point_v<Item>) {
    return static_cast<T>(sum + x);
  } else {
    return Sum{}(sum, static_cast<T>(x));
  }
}

// The sorted values of all columns, one column after the other, with a segment for each run of
// each.
template <class Key, class T>
struct SortedRows {
  LongSpan<Key> keys;
  RunOffsets runs;
  Table<T> out;
  Index64 rows;

  TEAMPRIM_DETAIL_FN Index64 most_runs() const { return runs.heads.size() - 1; }
  TEAMPRIM_DETAIL_FN Index64 column_of(Index64 segment) const {
    return out.width == 1 ? 0 : segment / most_runs();
  }
  TEAMPRIM_DETAIL_FN Index64 run_of(Index64 segment) const {
    return segment - column_of(segment) * most_runs();
  }
  TEAMPRIM_DETAIL_FN Index64 row_of(Index64 segment) const {
    return static_cast<Index64>(keys[runs.heads[run_of(segment)]]);
  }

  // The offsets.
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 segment) const {
    return column_of(segment) * keys.size() + runs(run_of(segment));
  }

  TEAMPRIM_DETAIL_FN bool wants(Index64 segment) const {
    return run_of(segment) < *runs.count && row_of(segment) < rows;
  }
  TEAMPRIM_DETAIL_FN T& start(Index64 segment) const {
    return out.at(row_of(segment), column_of(segment));
  }
  TEAMPRIM_DETAIL_FN void put(Index64 segment, const T& sum) const { start(segment) = sum; }
};

template <class Rows>
struct AddTotal {
  Rows rows;
  template <class T>
  TEAMPRIM_DETAIL_FN void operator()(Index64 segment, const T& total) const {
    if (rows.wants(segment)) rows.put(segment, Sum{}(rows.start(segment), total));
  }
};

template <class Key, class T>
struct AddRunTotal {
  LongSpan<Key> keys;
  LongSpan<T> totals;
  const Index64* runs;
  Table<T> out;
  Index64 rows;

  TEAMPRIM_DETAIL_FN Index64 count() const { return *runs; }
  TEAMPRIM_DETAIL_FN void operator()(Index64 run) const {
    if (const auto row = static_cast<Index64>(keys[run]); row < rows)
      out.at(row, 0) = Sum{}(out.at(row, 0), totals[run]);
  }
};

// An entry without values is not touched, so flush to zero leaves it alone too.
template <class T>
struct AddRowTotal {
  Table<T> out;

  TEAMPRIM_DETAIL_FN void operator()(Index64 row, const T& total) const {
    if (detail::bit_cast<typename FloatFormat<T>::Bits>(total) != FloatFormat<T>::sign)
      out.at(row, 0) += total;
  }
};

template <class Rows, class In>
struct AddInOrder {
  Rows rows;
  In in;

  TEAMPRIM_DETAIL_FN void operator()(Index64 segment) const {
    if (!rows.wants(segment)) return;
    auto sum = rows.start(segment);
    for (Index64 at = rows(segment), end = rows(segment + 1); at < end; ++at)
      sum = detail::plus_assigned(sum, in[at]);
    rows.put(segment, sum);
  }
};

template <class Values>
struct ValueOfColumn {
  Values values;
  LongSpan<Index64> order;
  TEAMPRIM_DETAIL_FN auto operator()(Index64 at) const {
    return values.at(order[at % order.size()], at / order.size());
  }
};

template <class Runner, class Key, class T, class In, class Op>
void add_sorted(Runner& runner, const SortedRows<Key, T>& rows, const In& in, const Op& /*op*/) {
  using Rows = SortedRows<Key, T>;
  const Index64 count = rows.most_runs() * rows.out.width;
  auto offsets = detail::generated(count + 1, rows);
  const LongSegments<decltype(offsets)> segments{{offsets, in.size()}, runner.site("indices")};
  if constexpr (std::is_same_v<Op, ExactSum>) {
    sum_segments_exactly<T, typename ExactFormat<T, ItemOf<In>, T>::type>(runner, in, segments,
                                                                          rows);
  } else if constexpr (is_in_order_v<Op>) {
    runner.each("add", count, AddInOrder<Rows, In>{rows, in});
  } else {
    const auto zero =
        has_neutral_v<Sum, T> ? Fold<T, Sum>{} : Fold<T, Sum>(teamprim::identity<T>(Sum{}));
    segmented_view<ScanKind::Total>(runner, in, detail::consumed(count, AddTotal<Rows>{rows}),
                                    segments, Sum{}, zero);
  }
}

// out(row_of[i], c) += values(i, c). The rows are unsigned, and `rows` itself stands for none.
// inspect() gets the place of a key that is `rows` if any is.
template <class Runner, class RowOf, class Values, class T, class Op, class Inspect>
void add_by_sorting(Runner& runner, const RowOf& row_of, const Values& values, const Table<T>& out,
                    Index64 rows, [[maybe_unused]] const Op& op, const Inspect& inspect) {
  using Key = ItemOf<RowOf>;
  const Index64 count = row_of.size();
  if (count == 0) return;
  const Index64 most_runs = lesser(count, rows + 1);
  const auto keys = runner.template take<Key>(count);
  const int width = log2_floor(rows | 1) + 1;
  const auto sort_with = [&](const auto& payload, int low_bit = 0) {
    const auto sorted = runner.template take<ItemOf<std::decay_t<decltype(payload)>>>(count);
    runner.briefly([&] {
      sort_view<Placement::Apart>(runner, detail::pairs_of(row_of, payload),
                                  detail::pairs_of(keys, sorted),
                                  Bits{low_bit, larger(width, low_bit + 1)});
    });
    if (low_bit == 0) inspect(keys.data + (count - 1));
    return sorted;
  };
  if constexpr (is_one_column_v<Values> && std::is_same_v<Op, Sum>) {
    if constexpr (is_summable_v<T> && !Runner::has_few_threads) {
      if (gpu::suits_bucket_sums(count, rows)) {
        const auto sorted = sort_with(values.in, gpu::bucket_bits);
        return inspect(
            gpu::sum_buckets<T>(runner, keys, sorted, detail::consumed(rows, AddRowTotal<T>{out})));
      }
    }
    const auto sorted = sort_with(values.in);
    const auto heads = runner.template take<Key>(most_runs);
    const auto totals = runner.template take<T>(most_runs);
    const auto runs = runner.template take<Index64>(1);
    reduce_runs_view<T>(runner, keys, sorted, heads, totals, op, runs, Placement::Apart);
    runner.each_counted("add", most_runs, AddRunTotal<Key, T>{heads, totals, runs.data, out, rows});
  } else {
    const auto add = [&](const auto& in) {
      const RunOffsets runs = find_runs(runner, keys, most_runs, NoValues{});
      add_sorted(runner, SortedRows<Key, T>{keys, runs, out, rows}, in, op);
    };
    if constexpr (is_one_column_v<Values>) {
      add(sort_with(values.in));
    } else {
      const auto order = sort_with(detail::generated(count, Position<Index64>{}));
      add(detail::generated(count * out.width, ValueOfColumn<Values>{values, order}));
    }
  }
}

// An index as a key, or `rows` for one that names none. A check here would keep the sort's loads
// apart.
template <class Indices>
struct RowOrNone {
  using Converted = Indices;
  using Key = std::conditional_t<sizeof(ItemOf<Indices>) < 4 ||
                                     (sizeof(ItemOf<Indices>) == 4 && is_signed_v<ItemOf<Indices>>),
                                 std::uint32_t, std::uint64_t>;
  Indices indices;
  Key rows;

  TEAMPRIM_DETAIL_FN Key operator()(Index64 i) const {
    return lesser(static_cast<Key>(indices[i]), rows);
  }
};

template <class Indices>
struct CheckedRow {
  Indices indices;
  Inbounds inbounds;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    const Index64 row = inbounds(static_cast<Index64>(indices[i]));
    return row >= 0 ? row : inbounds.items;
  }
};

// Looks for a bad index only if the greatest key shows that there is one.
template <class Indices, class Key>
struct FindBadIndex : CheckedRow<Indices> {
  const Key* greatest;

  TEAMPRIM_DETAIL_FN Index64 count() const {
    return *greatest < static_cast<Key>(this->inbounds.items) ? 0 : this->indices.size();
  }
};

// Each group reads all indices, and adds to its own rows in the order of the input. That suits the
// few threads of a host.
template <class RowOf, class Values, class T>
struct AddToOwnRows {
  RowOf row_of;
  Values values;
  Table<T> out;
  Index64 rows;
  int owners;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& /*g*/, char* /*scratch*/, int owner) const {
    const AddToOwnRows own = *this;  // which the compiler knows that no store can change
    const auto share = static_cast<std::uint64_t>(ceil_div(rows, owners));
    const std::uint64_t first = share * owner;
    const std::uint64_t count =
        lesser<std::uint64_t>(share, rows - lesser<std::uint64_t>(rows, first));
    const Index64 width = is_one_column_v<Values> ? 1 : out.width;
    for (Index64 i = 0; i < own.row_of.size(); ++i) {
      const auto row = static_cast<Index64>(own.row_of[i]);
      if (row - first >= count) continue;
      for (Index64 column = 0; column < width; ++column) {
        T& sum = own.out.at(row, column);
        sum = detail::plus_assigned(sum, own.values.at(i, column));
      }
    }
  }
};

// Integers have the same sum in any order.
template <class RowOf, class Values, class T>
struct AddAtomically {
  RowOf row_of;
  Values values;
  Table<T> out;
  Index64 rows;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const auto row = static_cast<Index64>(row_of[i]);
    for (Index64 column = 0; row < rows && column < out.width; ++column)
      Kokkos::atomic_add(&out.at(row, column), static_cast<T>(values.at(i, column)));
  }
};

template <class Runner, class Indices, class Values, class T, class Op>
void add_by_index(Runner& runner, const Indices& indices, const Values& values, const Table<T>& out,
                  Index64 rows, [[maybe_unused]] const Op& op) {
  using Key = typename RowOrNone<Indices>::Key;
  // Rows that no index can name need no place in the keys.
  if constexpr (sizeof(Key) == 4) rows = lesser<Index64>(rows, Index64{1} << 31);
  const Index64 count = indices.size();
  const CheckedRow<Indices> checked{indices, {rows, runner.site("indices")}};
  using RowOf = decltype(detail::generated(count, checked));
  if constexpr (Runner::has_few_threads && !std::is_same_v<Op, ExactSum>) {
    const int owners = runner.split(count).parts;
    runner.template each_group<1>("add", owners,
                                  AddToOwnRows<RowOf, Values, T>{detail::generated(count, checked),
                                                                 values, out, rows, owners});
  } else if constexpr (is_integer_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)) {
    runner.each(
        "add", count,
        AddAtomically<RowOf, Values, T>{detail::generated(count, checked), values, out, rows});
  } else {
    if constexpr (is_one_column_v<Values> && std::is_same_v<Op, Sum> && is_summable_v<T>) {
      if (gpu::suits_row_sums(count, rows)) {
        return gpu::sum_rows<T>(runner, indices, checked.inbounds, values.in,
                                detail::consumed(rows, AddRowTotal<T>{out}));
      }
    }
    add_by_sorting(runner,
                   detail::generated(count, RowOrNone<Indices>{indices, static_cast<Key>(rows)}),
                   values, out, rows, op, [&](const Key* greatest) {
                     runner.each_counted("check", lesser<Index64>(count, 1 << 15),
                                         FindBadIndex<Indices, Key>{checked, greatest});
                   });
  }
}

}  // namespace teamprim::detail
